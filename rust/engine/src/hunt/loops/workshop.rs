//! What all the builders of a hunt share.

use std::sync::Arc;

use super::letters::Alphabet;
use super::rank_table::RankTable;
use crate::cards::Code;
use crate::chance::{Stream, game_seed};
use crate::hunt::reverse::undo::TrickReader;
use crate::setup::Setup;

/// A deal's piles end to end, if one was built.
pub type Built = Option<Vec<Code>>;

pub struct Workshop {
    pub setup: Arc<Setup>,
    pub tricks: Arc<TrickReader>,
    seed: u64,
    pub(super) alphabet: Alphabet,
    pub(super) ranks: RankTable,
}

impl Workshop {
    pub fn new(setup: Arc<Setup>, tricks: Arc<TrickReader>, seed: u64) -> Self {
        let (alphabet, ranks) = (Alphabet::of(&setup, &tricks), RankTable::of(&setup, &tricks));
        Self { setup, tricks, seed, alphabet, ranks }
    }

    /// Whether swapping the piles only swaps the result.
    pub fn is_symmetric(&self) -> bool {
        self.setup.two_seats.is_some_and(|rules| rules.pickups[0] == rules.pickups[1])
    }

    pub fn stream(&self, number: u64) -> Stream {
        Stream::dealing(game_seed(self.seed, number))
    }
}
