//! The forms that a battle of two seats can take.
//!
//! A *shape* says who laid each card of a gathered trick, and how those cards must compare. Shapes
//! are not derived from the rules: the general engine plays marked cards, and we see where they go.

use std::collections::BTreeSet;

use super::position::MAX_CARDS;
use crate::cards::{Card, Extremes};
use crate::chance::Stream;
use crate::game::{State, Unit};
use crate::rules::{AnyRules, FaceDown, Lead, Order, Pickup, Rules, Upsets};
use crate::setup::Setup;

const MAX_DISPUTES: usize = 4;

// How one card compares with another, as bits.
pub const EQUAL: u8 = 1;
pub const TAKES: u8 = 2;
pub const LOSES: u8 = 4;
pub const NOT_LOWER: u8 = 8;
pub const NOT_HIGHER: u8 = 16;

/// The card at height `upper` of a trick stands in this relation to the one at `lower`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Check {
    pub relation: u8,
    pub upper: usize,
    pub lower: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TrickShape {
    pub taker: usize,
    pub leader: usize,
    pub next_leader: usize,
    /// For each layer, last first, the heights in the trick of the two seats' cards.
    pub layers: Vec<[usize; 2]>,
    /// The comparisons that the trick must pass. Ties come first, since they fail most often.
    pub checks: Vec<Check>,
    pub length: u64,
}

/// How each code compares with each other.
pub type Relations = [[u8; MAX_CARDS]; MAX_CARDS];

pub fn relations(rules: &AnyRules, setup: &Setup) -> Box<Relations> {
    let mut relations = Box::new([[0; MAX_CARDS]; MAX_CARDS]);
    let (mut state, cards) = (State::default(), setup.ranks.cards());
    for (one, &card) in cards.iter().enumerate() {
        for (other, &against) in cards.iter().enumerate() {
            state.deal([&[card; 2][..], &[against; 2]], setup.ranks.extremes(), 0);
            state.battle(rules);
            let result = match state.taker {
                _ if one == other => EQUAL,
                Some(taker) if state.table.len() == 2 => [TAKES, LOSES][taker],
                _ => 0,
            };
            relations[one][other] = result
                | if one >= other { NOT_LOWER } else { 0 }
                | if one <= other { NOT_HIGHER } else { 0 };
        }
    }
    relations
}

/// The layers and the stake of each size of battle that the deck has room for, smallest first.
pub fn battle_sizes(rules: &Rules, setup: &Setup) -> impl Iterator<Item = (usize, u16)> {
    let mut battles = BTreeSet::from([(1, 0)]);
    // Where the stake depends on the rank, only battles that keep to one stake are learnt.
    for stake in rules.face_down.stakes(&setup.deck) {
        let layers = |disputes| 1 + disputes * (usize::from(stake) + 1);
        battles.extend((1..=MAX_DISPUTES).map(|disputes| (layers(disputes), stake)));
    }
    battles.into_iter().take_while(|&(layers, _)| 2 * layers < setup.dealt())
}

/// The shapes of battles of `layers` layers, found with marked cards that are equal only where they
/// are meant to tie.
pub fn probe(
    rules: &Rules,
    [layers, probes]: [usize; 2],
    stake: u16,
    unit: Unit,
) -> BTreeSet<TrickShape> {
    let plain = AnyRules::Battles(Rules {
        order: Order::default(),
        upsets: Upsets::default(),
        face_down: FaceDown::Same(stake),
        covered: Vec::new(),
        ..rules.clone()
    });
    let is_tie = |layer: usize| layer + 1 < layers && layer.is_multiple_of(usize::from(stake) + 1);
    let mut marks: Vec<Card> = (0..2 * (layers as Card + 1)).collect();
    let extremes = Extremes { six: 0, ace: marks.len() as Card - 1 };
    let (mut state, mut stream, mut shapes) =
        (State::default(), Stream::dealing(0), BTreeSet::new());
    for round in 0..probes {
        stream.shuffle(&mut marks);
        // Each pile has a card to spare, so that nobody runs short.
        let (one, other) = marks.split_at(layers + 1);
        let other: Vec<_> =
            (0..=layers).map(|l| if is_tie(l) { one[l] } else { other[l] }).collect();
        let leader = if rules.lead == Lead::Fixed { 0 } else { round % 2 };
        state.deal([one, &other], extremes, 0);
        state.leader = leader;
        state.battle(&plain);
        let Some(taker) = state.taker else { continue };
        if state.table.len() != 2 * layers || state.players[1 - taker].pile.len() != 1 {
            continue;
        }

        let trick = || state.players[taker].pile.iter().rev().take(2 * layers);
        let heights = |layer: usize| {
            let lowest = trick().position(|&card| card == one[layer])?;
            Some([lowest, trick().rposition(|&card| card == other[layer])?])
        };
        let Some(by_layer) = (0..layers).map(heights).collect::<Option<Vec<_>>>() else { continue };
        let check = |[a, b]: [usize; 2], relation, reverse| match a > b {
            true => Check { relation, upper: a, lower: b },
            false => Check { relation: reverse, upper: b, lower: a },
        };
        let ties = (0..layers).filter(|&layer| is_tie(layer));
        let mut checks: Vec<_> = ties.map(|layer| check(by_layer[layer], EQUAL, EQUAL)).collect();
        let last = by_layer[layers - 1];
        checks.push(check([last[taker], last[1 - taker]], TAKES, LOSES));
        let order = match rules.pickup.of(taker) {
            Pickup::HighFirst => Some(NOT_LOWER),
            Pickup::LowFirst => Some(NOT_HIGHER),
            _ => None,
        };
        if let Some(relation) = order {
            checks.extend((1..2 * layers).map(|upper| Check { relation, upper, lower: upper - 1 }));
        }
        shapes.insert(TrickShape {
            taker,
            leader,
            next_leader: state.leader,
            layers: by_layer.into_iter().rev().collect(),
            checks,
            length: unit.of(&state.counters),
        });
    }
    shapes
}
