//! The results that a battle can have, as they are played forwards on unnamed cards.

use crate::cards::Card;
use crate::hunt::reverse::shapes::{
    EQUAL, LOSES, NOT_LOWER, TAKES, TrickShape, battle_sizes, probe,
};
use crate::hunt::reverse::undo::TrickReader;
use crate::rules::{AnyRules, Pickup, Rules, TiedAces};
use crate::setup::Setup;

/// The most ranks on a table that is sorted. A sorted pickup needs a letter for each order of the
/// table, so battles with more ranks are left out.
const MOST_SORTED_RANKS: usize = 5;
/// How many shuffles of marked cards meet every order of a table: under a sorted pickup, and under
/// any other.
const PROBES: (usize, usize) = (1 << 14, 1 << 8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Relation {
    Ties,
    Takes,
    /// The first card is not below the second in plain rank, which is what a sorted pickup goes by.
    NotLower,
}

/// A battle's cards are numbered `2 * layer + seat`.
#[derive(Clone, Debug)]
pub struct Letter {
    pub taker: usize,
    pub leader: usize,
    pub next_leader: usize,
    pub layers: usize,
    pub disputes: usize,
    /// The cards in the order that they go under the taker's pile.
    pub gathered: Vec<u8>,
    pub comparisons: Vec<(Relation, [u8; 2])>,
    /// The codes whose tie is disputed with this battle's stake, as bits.
    pub tied_ranks: u64,
}

#[derive(Clone, Debug, Default)]
pub struct Alphabet {
    /// The letters, shortest first.
    pub letters: Vec<Letter>,
}

impl Alphabet {
    pub fn of(setup: &Setup, tricks: &TrickReader) -> Self {
        let AnyRules::Battles(rules) = &tricks.rules else { return Self::default() };
        let (sorts, mut letters) = (sorts(rules), Vec::new());
        for (layers, stake) in battle_sizes(rules, setup) {
            let disputes = (layers - 1) / (usize::from(stake) + 1);
            if sorts && 2 * layers - disputes > MOST_SORTED_RANKS {
                continue;
            }
            let is_disputed = |card: Card| {
                rules.face_down.of(card) == stake
                    && !rules.covered.contains(&card)
                    && (rules.tied_aces == TiedAces::Dispute || card != setup.ranks.extremes().ace)
            };
            let cards = setup.ranks.cards().iter().rev();
            let tied_ranks = cards.fold(0, |mask, &card| mask << 1 | u64::from(is_disputed(card)));
            let probes = if sorts { PROBES.0 } else { PROBES.1 };
            let shapes = probe(rules, [layers, probes], stake, setup.unit);
            letters.extend(shapes.iter().map(|shape| Letter::of(shape, disputes, tied_ranks)));
        }
        Self { letters }
    }

    pub fn most_disputes(&self) -> usize {
        self.letters.iter().map(|letter| letter.disputes).max().unwrap_or(0)
    }

    /// How many seats can lead.
    pub fn leaders(&self) -> usize {
        1 + usize::from(self.letters.iter().any(|letter| letter.leader == 1))
    }
}

pub fn sorts(rules: &Rules) -> bool {
    rules.pickup.contains(Pickup::HighFirst) || rules.pickup.contains(Pickup::LowFirst)
}

impl Letter {
    fn of(shape: &TrickShape, disputes: usize, tied_ranks: u64) -> Self {
        let layers = shape.layers.len();
        let mut by_height = vec![0; 2 * layers];
        for (card, &height) in shape.layers.iter().rev().flatten().enumerate() {
            by_height[height] = card as u8;
        }
        let comparisons = shape.checks.iter().map(|check| {
            let [upper, lower] = [by_height[check.upper], by_height[check.lower]];
            match check.relation {
                EQUAL => (Relation::Ties, [upper, lower]),
                TAKES => (Relation::Takes, [upper, lower]),
                LOSES => (Relation::Takes, [lower, upper]),
                NOT_LOWER => (Relation::NotLower, [upper, lower]),
                _ => (Relation::NotLower, [lower, upper]),
            }
        });
        let (comparisons, TrickShape { taker, leader, next_leader, .. }) =
            (comparisons.collect(), shape.clone());
        let gathered = by_height.into_iter().rev().collect();
        Self { taker, leader, next_leader, layers, disputes, gathered, comparisons, tied_ranks }
    }
}
