//! The comparison tree: a census of distinct cards that branches on comparisons, not on deals.
//!
//! A game depends only on how its comparisons come out. So it is played with *unnamed* cards, each
//! known only by its place in the deal, together with the partial [`order`] that the battles so far
//! have revealed. Where that order decides a battle, play goes on. Where it does not, play branches
//! both ways. At a leaf the game has ended, or is proven to loop, and the deals behind the leaf are
//! the linear [`extensions`] of its order.
//!
//! Take `a b / c`. Play branches on `a` against `c`. If `a` takes, seat 1 is out, and the leaf's
//! order says only `a > c`. That order has three linear extensions, so the one leaf counts three of
//! the six deals.
//!
//! A chunk is one of the [`roots`] and a way through the first few branches below it. Neither depends
//! on how soon a loop is proven, since a loop has no branches.

mod extensions;
mod game;
mod history;
mod leaves;
mod loops;
mod order;
mod roots;
mod rules;
mod search;
mod size;
mod steps;
mod sums;

use std::time::{Duration, Instant};

use self::leaves::CountLeaves;
pub use self::leaves::{Leaves, Tree};
use self::roots::Root;
use self::rules::TreeRules;
use self::search::Search;
use crate::chance::Stream;
use crate::deals::MAX_GAMES;
use crate::error::{Error, Result};
use crate::setup::Setup;
use crate::simd::Slices;
use crate::stop::StopCheck;

/// The binary logarithm of the leaves in an average chunk. The largest chunks have a thousand times
/// the average. Frozen.
const LEAVES_IN_A_CHUNK: u32 = 11;
/// The estimate of a huge tree can be a hundred times too high, and even an empty chunk takes time. Frozen.
const MOST_CHUNKS: usize = 1 << 28;
/// A forecast follows more branches than the cut does, and times this many short searches.
const FORECAST_SAMPLE: usize = 1024;
const FORECAST_SEARCHES: u32 = 32;

impl Tree {
    /// `None` if the tree does not fit. The whole deck must be dealt, with no card given.
    pub fn new(setup: &Setup) -> Result<Option<Self>> {
        let Some(rules) = TreeRules::of(setup) else { return Ok(None) };
        let roots = Root::all(&rules);
        let leaves = size::estimate(&rules, &roots, size::SAMPLE)?;
        if leaves > MAX_GAMES.into() {
            return Err(Error::TooLarge(format!("a tree has at most {MAX_GAMES} leaves")));
        }
        let depth = (leaves / roots.len() as u128).ilog2().saturating_sub(LEAVES_IN_A_CHUNK);
        let depth = depth.min((MOST_CHUNKS / roots.len()).ilog2());
        Ok(Some(Self { rules, roots, depth }))
    }

    pub fn chunks(&self) -> u64 {
        (self.roots.len() as u64) << self.depth
    }

    pub fn deals(&self) -> u128 {
        (1..=self.rules.cards as u128).product()
    }

    /// About how long the whole tree takes: its estimated leaves, at the speed of a `trial`.
    pub fn seconds(&self, kernel: Slices, trial: Duration, stop: &mut StopCheck) -> Result<f64> {
        let leaves = size::estimate(&self.rules, &self.roots, FORECAST_SAMPLE)?;
        let (mut search, mut stream, began) =
            (self.search(kernel), Stream::dealing(0), Instant::now());
        while began.elapsed() < trial || search.leaves() == 0 {
            let (chunk, due) =
                (stream.below(self.chunks() as usize), Instant::now() + trial / FORECAST_SEARCHES);
            search.count(chunk as u64, &[], &|| Instant::now() >= due, &mut |_, _| Ok(()), stop)?;
        }
        Ok(leaves as f64 * began.elapsed().as_secs_f64() / search.leaves() as f64)
    }

    pub fn search(&self, kernel: Slices) -> Box<dyn CountLeaves + '_> {
        match self.rules.cards {
            ..=16 => Box::new(Search::<16>::new(self, kernel)),
            _ => Box::new(Search::<32>::new(self, kernel)),
        }
    }
}
