//! The sink behind `difference`: how each deal's game changes from one set of rules to another.

use rustc_hash::FxHashMap;

use super::{Join, Played, Sink};
use crate::deals::Batch;
use crate::error::{Result, ensure};
use crate::methods::{Ending, Verdict};
use crate::stop::StopCheck;

#[derive(Clone, Copy, Debug)]
struct Seen {
    winner: Option<usize>,
    /// Only a game that ended has one.
    length: Option<u64>,
}

/// Takes each block twice, as a [paired job](crate::job::Job::paired) plays it.
#[derive(Clone, Debug, Default)]
pub struct Differences {
    pub deals: u128,
    pub winner_changes: u128,
    /// Of deals that end under both: weights by the second length less the first.
    pub lengths: FxHashMap<i64, u128>,
    /// By tag, the games that have been played only under the first rules.
    waiting: Vec<Option<Seen>>,
}

impl Differences {
    #[inline]
    fn add(&mut self, tag: usize, seen: Seen, weight: u128) {
        if self.waiting.len() <= tag {
            self.waiting.resize(tag + 1, None);
        }
        let Some(first) = self.waiting[tag].take() else {
            self.waiting[tag] = Some(seen);
            return;
        };
        self.deals += weight;
        self.winner_changes += if first.winner == seen.winner { 0 } else { weight };
        if let Some((first, second)) = first.length.zip(seen.length) {
            *self.lengths.entry(second.wrapping_sub(first) as i64).or_default() += weight;
        }
    }
}

impl Sink for Differences {
    fn verdicts(&mut self, batch: &Batch, verdicts: &[Verdict]) {
        for verdict in verdicts {
            let ending = verdict.ending_number();
            let winner = (ending < Ending::Draw as usize).then_some(ending);
            let has_ended = ending <= Ending::Draw as usize;
            let length = has_ended.then(|| verdict.length(batch.setup.unit));
            self.add(verdict.tag(), Seen { winner, length }, batch.split.weight);
        }
    }

    fn game(&mut self, batch: &Batch, tag: usize, played: Played, _: &mut StopCheck) -> Result<()> {
        let seen =
            Seen { winner: played.fate.winner(), length: played.fate.length(batch.setup.unit) };
        self.add(tag, seen, batch.split.weight);
        Ok(())
    }
}

impl Join for Differences {
    fn join(&mut self, other: Self) -> Result<()> {
        ensure!(other.waiting.iter().all(Option::is_none), "a difference needs a paired job");
        self.deals += other.deals;
        self.winner_changes += other.winner_changes;
        other.lengths.into_iter().for_each(|(by, n)| *self.lengths.entry(by).or_default() += n);
        Ok(())
    }
}
