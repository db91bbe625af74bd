//! What a hunt's tasks find. The findings of consecutive tasks add, as the counts of a census do.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::best_few::BestFew;
use super::loops::effort::GivenUp;
use super::loops::pattern::Pattern;
use crate::cards::Code;

/// The most candidates that wait to be played backwards.
const MAX_CANDIDATES: usize = 1 << 14;
/// The most positions kept for one battle, in the first backward search of a stretch and in the widest.
pub const WIDTHS: (usize, usize) = (1 << 7, 1 << 15);

/// How a deal was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Finder {
    Start,
    Shuffles,
    Climbing,
    Backwards,
    Words,
    Stacking,
    Pieces,
}

/// A deal, with its piles end to end, whose game ends at this length. An endless one has length 0.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Scored {
    pub length: u64,
    pub codes: Vec<Code>,
    pub by: Finder,
}

/// A stretch of a game, whose side branches are yet to be searched backwards at this width.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Candidate {
    /// The length of the game after the stretch's start, less a discount for each widening. The
    /// greater the promise, the likelier a record.
    pub promise: u64,
    pub width: usize,
    /// The battles before the stretch.
    pub skipped: u64,
    pub deal: Vec<Code>,
}

impl Candidate {
    pub fn new(game: &Scored) -> Self {
        Self { promise: game.length, width: WIDTHS.0, skipped: 0, deal: game.codes.clone() }
    }
}

/// A good piece of a penalty game's loop.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Piece {
    /// The most cards that seat 1 holds while the piece is played.
    pub peak: std::cmp::Reverse<usize>,
    pub kinds: Vec<u8>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Findings {
    /// The work done, in the unit of the search that did it.
    pub work: u64,
    /// How many shuffles were played, how many of those ended, and the sum of their lengths.
    pub shuffles: u64,
    pub ended: u64,
    pub lengths: u128,
    /// The longest game of each task. Between waves, only the record is kept.
    pub games: Vec<Scored>,
    /// The first endless deal.
    pub endless: Option<Scored>,
    pub candidates: BTreeSet<Candidate>,
    /// Small loops that can be stacked, by the cards in one pile, each with how many comparisons it needs.
    pub blocks: BestFew<usize, (u32, Pattern), 64>,
    /// The best good pieces, by the number of cards of each kind in a piece.
    pub pieces: BestFew<Vec<u8>, Piece, 8>,
    pub given_up: GivenUp,
}

impl Findings {
    /// Adds the findings of the tasks that come next.
    pub fn add(&mut self, later: Self) {
        self.work = self.work.saturating_add(later.work);
        self.shuffles += later.shuffles;
        self.ended += later.ended;
        self.lengths += later.lengths;
        self.games.extend(later.games);
        self.endless = self.endless.take().or(later.endless);
        self.candidates.extend(later.candidates);
        while self.candidates.len() > MAX_CANDIDATES {
            self.candidates.pop_first();
        }
        self.blocks.add(later.blocks);
        self.pieces.add(later.pieces);
        self.given_up += later.given_up;
    }

    /// The longest game of the waves that are over.
    pub fn record(&self) -> Option<&Scored> {
        self.games.first()
    }

    pub fn mean_length(&self) -> u64 {
        (self.lengths / u128::from(self.ended.max(1))) as u64
    }

    /// A copy without the candidates, which are many and which no task reads.
    pub fn for_tasks(&self) -> Self {
        let Self { games, endless, blocks, pieces, .. } = self;
        let (games, endless, blocks, pieces) =
            (games.clone(), endless.clone(), blocks.clone(), pieces.clone());
        Self { games, endless, blocks, pieces, candidates: BTreeSet::new(), ..*self }
    }
}
