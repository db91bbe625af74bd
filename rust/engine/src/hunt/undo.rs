//! Reading a pile as the tricks that its owner took, and giving the last of them back.
//!
//! A *shape* says who laid each card of a gathered trick, and how those cards must compare. Shapes
//! are not derived from the rules: the general engine plays marked cards, and we see where they go.
//!
//! Backwards, a pile only loses whole tricks from its bottom. If some of its cards cannot be read as
//! a trick, its owner can never give back more than lies below them, and the line dies out within
//! two passes. To see that as soon as the cards are put on top, each pile carries the state of an
//! automaton: one bit for each card of each shape.

use std::collections::BTreeSet;

use super::position::{MAX_CARDS, Pile, Position};
use crate::cards::{Card, Extremes};
use crate::chance::Stream;
use crate::game::{Counters, State, Unit};
use crate::rules::{AnyRules, FaceDown, Lead, Order, Pickup, Rules, Upsets};
use crate::setup::Setup;

const MAX_DISPUTES: usize = 4;
/// Enough shuffles of the marked cards to meet the common orders of a sorted pickup.
const PROBES: usize = 256;

// How one card compares with another, as bits.
const EQUAL: u8 = 1;
const TAKES: u8 = 2;
const LOSES: u8 = 4;
const NOT_LOWER: u8 = 8;
const NOT_HIGHER: u8 = 16;

/// The card at height `upper` of a trick stands in this relation to the one at `lower`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Check {
    relation: u8,
    upper: usize,
    lower: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct TrickShape {
    taker: usize,
    leader: usize,
    next_leader: usize,
    /// For each layer, last first, the heights in the trick of the two seats' cards.
    layers: Vec<[usize; 2]>,
    /// Ties come first, since they fail most often.
    checks: Vec<Check>,
    length: u64,
}

/// What the next card on top must satisfy for one reading to go on.
#[derive(Clone, Debug)]
struct Expected {
    /// The trick's cards below it.
    below: usize,
    checks: Vec<Check>,
    is_last: bool,
}

/// The tricks that one seat can take.
#[derive(Clone, Debug, Default)]
struct Grammar {
    shapes: Vec<TrickShape>,
    expected: Vec<Expected>,
    /// The readings between two tricks.
    start: u128,
}

#[derive(Clone, Debug)]
pub struct TrickReader {
    /// The job's rules, with a fixed lead if the lead changes no battle.
    pub rules: AnyRules,
    relations: Box<[[u8; MAX_CARDS]; MAX_CARDS]>,
    grammars: [Grammar; 2],
    /// By code, in a penalty game.
    penalties: Vec<usize>,
    unit: Unit,
}

impl TrickReader {
    /// `None` unless two seats play a small deck whose cards come round again.
    pub fn of(setup: &Setup) -> Option<Self> {
        if setup.sizes.len() != 2 || setup.dealt() > MAX_CARDS || !setup.rules.can_repeat() {
            return None;
        }
        let mut tricks = Self {
            rules: setup.rules.clone(),
            relations: Box::new([[0; MAX_CARDS]; MAX_CARDS]),
            grammars: Default::default(),
            penalties: Vec::new(),
            unit: setup.unit,
        };
        match &setup.rules {
            AnyRules::Penalties(rules) => {
                let cards = setup.ranks.cards().iter();
                tricks.penalties = cards.map(|&card| rules.penalty(card).into()).collect();
            }
            AnyRules::Battles(rules) => {
                let lead = if setup.two_seats.is_some() { Lead::Fixed } else { rules.lead };
                let rules = Rules { lead, ..rules.clone() };
                tricks.rules = AnyRules::Battles(rules.clone());
                tricks.learn_relations(setup);
                tricks.learn_shapes(&rules, setup);
            }
        }
        Some(tricks)
    }

    fn learn_relations(&mut self, setup: &Setup) {
        let (mut state, cards) = (State::default(), setup.ranks.cards());
        for (one, &card) in cards.iter().enumerate() {
            for (other, &against) in cards.iter().enumerate() {
                state.deal([&[card; 2][..], &[against; 2]], setup.ranks.extremes(), 0);
                state.battle(&self.rules);
                let result = match state.taker {
                    _ if one == other => EQUAL,
                    Some(taker) if state.table.len() == 2 => [TAKES, LOSES][taker],
                    _ => 0,
                };
                self.relations[one][other] = result
                    | if one >= other { NOT_LOWER } else { 0 }
                    | if one <= other { NOT_HIGHER } else { 0 };
            }
        }
    }

    /// Takes in deeper and deeper disputes, for as long as the automaton has room.
    fn learn_shapes(&mut self, rules: &Rules, setup: &Setup) {
        let mut battles = BTreeSet::from([(1, 0)]);
        // Where the stake depends on the rank, only battles that keep to one stake are learnt.
        for stake in rules.face_down.stakes(&setup.deck) {
            let layers = |disputes| 1 + disputes * (usize::from(stake) + 1);
            battles.extend((1..=MAX_DISPUTES).map(|disputes| (layers(disputes), stake)));
        }
        for (layers, stake) in battles {
            if 2 * layers >= setup.dealt() {
                return;
            }
            let shapes = probe(rules, layers, stake, self.unit);
            for (taker, grammar) in self.grammars.iter().enumerate() {
                let count = shapes.iter().filter(|shape| shape.taker == taker).count();
                if grammar.expected.len() + count * 2 * layers > u128::BITS as usize {
                    return;
                }
            }
            shapes.into_iter().for_each(|shape| self.grammars[shape.taker].add(shape));
        }
    }

    /// A seat's pile from its codes, bottom first.
    pub fn pile(&self, seat: usize, codes: impl Iterator<Item = u8>) -> Pile {
        let mut pile = Pile::EMPTY;
        // The piles of a penalty game are not read, and so never stop being legible.
        pile.readings = self.grammars[seat].start | u128::from(!self.penalties.is_empty());
        for code in codes {
            match self.penalties.is_empty() {
                true => self.put_on_top(seat, &mut pile, code),
                false => pile.put_on_top(code),
            }
        }
        pile
    }

    /// Proposes the positions a battle earlier, each with whether it is certain. A battle of two
    /// cards is, since the general engine has played every such battle.
    #[inline]
    pub fn undo(&self, position: &Position, mut propose: impl FnMut(&Position, bool)) {
        if let AnyRules::Penalties(rules) = &self.rules {
            return self.undo_payment(position, rules.answer, propose);
        }
        for (pile, grammar) in position.piles.iter().zip(&self.grammars) {
            for shape in &grammar.shapes {
                let cards = 2 * shape.layers.len();
                if cards > pile.len()
                    || shape.next_leader != position.leader
                    || !self.passes(pile, 0, &shape.checks)
                {
                    continue;
                }
                let mut earlier = *position;
                earlier.piles[shape.taker].drop_bottom(cards);
                for heights in &shape.layers {
                    for (seat, onto) in earlier.piles.iter_mut().enumerate() {
                        self.put_on_top(seat, onto, pile.at(heights[seat]));
                    }
                }
                earlier.leader = shape.leader;
                earlier.length += shape.length;
                propose(&earlier, cards == 2);
            }
        }
    }

    /// The leader took the last table, which lies in the order laid. It may start anywhere.
    fn undo_payment(
        &self,
        position: &Position,
        answer: bool,
        mut propose: impl FnMut(&Position, bool),
    ) {
        let (taker, pile) = (position.leader, &position.piles[position.leader]);
        let penalty = |height| self.penalties[usize::from(pile.at(height))];
        let Some(paid) = (1..pile.len()).find(|&height| penalty(height) == height) else { return };
        'tables: for cards in paid + 1..=pile.len() {
            // Bit `height` is set if the seat that did not lead laid that card.
            let (mut layers, mut seat, mut owed) = (0u64, 0, 0);
            for height in (1..cards).rev() {
                layers |= seat << height;
                if owed == 0 || (answer && penalty(height) > 0) {
                    (seat, owed) = (1 - seat, penalty(height));
                } else if owed == 1 {
                    continue 'tables;
                } else {
                    owed -= 1;
                }
            }
            if owed != 1 || (answer && penalty(0) > 0) {
                continue;
            }
            layers |= seat;
            let mut earlier = *position;
            earlier.leader = 1 ^ taker ^ seat as usize;
            earlier.piles[taker].drop_bottom(cards);
            for height in 0..cards {
                let seat = earlier.leader ^ (layers >> height & 1) as usize;
                earlier.piles[seat].put_on_top(pile.at(height));
            }
            let battle = Counters { battles: 1, cards_played: cards as u64, ..Counters::default() };
            earlier.length += self.unit.of(&battle);
            propose(&earlier, false);
        }
    }

    #[inline]
    fn passes(&self, pile: &Pile, base: usize, checks: &[Check]) -> bool {
        let code = |height| usize::from(pile.at(base + height)) % MAX_CARDS;
        checks.iter().all(|c| self.relations[code(c.upper)][code(c.lower)] & c.relation != 0)
    }

    #[inline]
    fn put_on_top(&self, seat: usize, pile: &mut Pile, code: u8) {
        let (grammar, height) = (&self.grammars[seat], pile.len());
        pile.put_on_top(code);
        let mut readings = std::mem::take(&mut pile.readings);
        while readings != 0 {
            let reading = readings.trailing_zeros();
            readings &= readings - 1;
            let Expected { below, ref checks, is_last } = grammar.expected[reading as usize];
            if below > height || !self.passes(pile, height - below, checks) {
                continue;
            }
            if is_last {
                pile.readings |= grammar.start;
                pile.legible = height as u8 + 1;
            } else {
                pile.readings |= 2 << reading;
            }
        }
    }
}

impl Grammar {
    fn add(&mut self, shape: TrickShape) {
        let cards = 2 * shape.layers.len();
        self.start |= 1 << self.expected.len();
        self.expected.extend((0..cards).map(|below| Expected {
            below,
            checks: shape.checks.iter().copied().filter(|check| check.upper == below).collect(),
            is_last: below + 1 == cards,
        }));
        self.shapes.push(shape);
    }
}

/// The shapes of battles with so many layers. Only the cards that are meant to tie are equal.
fn probe(rules: &Rules, layers: usize, stake: u16, unit: Unit) -> BTreeSet<TrickShape> {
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
    for round in 0..PROBES {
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

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;
    use std::num::NonZeroU16;

    use super::*;
    use crate::rules::{Gather, PenaltyRules, Pickups};

    /// Plays games, and expects each battle of at most one dispute among its result's predecessors.
    fn undoes_real_battles(rules: AnyRules) {
        let mut cards: Vec<Card> = (0..24).map(|card| card / 4).collect();
        let setup = Setup::new(rules, &cards, vec![12, 12], Unit::Cards, 1000).unwrap();
        let tricks = TrickReader::of(&setup).unwrap();
        let position = |state: &State| Position {
            piles: [0, 1].map(|seat| {
                tricks.pile(seat, state.players[seat].pile.iter().rev().map(|&card| card as u8))
            }),
            leader: state.leader,
            length: 0,
        };
        let (mut state, mut undone) = (State::default(), 0);
        for seed in 0..50 {
            Stream::dealing(seed).shuffle(&mut cards);
            state.deal(cards.chunks(12), setup.ranks.extremes(), 0);
            while !state.over && state.counters.battles < 100 {
                let (before, disputes) = (position(&state), state.counters.disputes);
                state.battle(&tricks.rules);
                if state.over || state.counters.disputes > disputes + 1 {
                    continue;
                }
                let mut length = None;
                tricks.undo(&position(&state), |earlier, _| {
                    length = length.or(earlier.is_same(&before).then_some(earlier.length));
                });
                assert_eq!(length, Some(state.table.len() as u64), "{:?}", setup.rules);
                undone += 1;
            }
        }
        assert!(undone > 100);
    }

    #[test]
    fn battles_are_undone() {
        for &pickup in Pickup::ALL.iter().filter(|&&pickup| pickup != Pickup::Random) {
            let is_sorted = matches!(pickup, Pickup::HighFirst | Pickup::LowFirst);
            for (&gather, &lead) in Gather::ALL.iter().zip(Lead::ALL.iter().cycle()) {
                for face_down in (0..if is_sorted { 1 } else { 4 }).map(FaceDown::Same) {
                    let pickup = Pickups::Same(pickup);
                    let rules = Rules { pickup, gather, lead, face_down, ..Rules::default() };
                    undoes_real_battles(AnyRules::Battles(rules));
                }
            }
        }
    }

    #[test]
    fn battles_under_rules_that_name_ranks_are_undone() {
        undoes_real_battles(AnyRules::Battles(Rules {
            upsets: vec![[1, 4], [2, 3]].try_into().unwrap(),
            face_down: FaceDown::ByRank((0..6).map(|rank| (rank, rank % 3)).collect()),
            ..Rules::default()
        }));
    }

    #[test]
    fn payments_are_undone() {
        let penalties = BTreeMap::from([(4, NonZeroU16::MIN), (5, NonZeroU16::new(3).unwrap())]);
        for answer in [false, true] {
            undoes_real_battles(AnyRules::Penalties(PenaltyRules::new(&penalties, answer)));
        }
    }
}
