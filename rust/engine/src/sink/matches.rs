//! The sink behind `find_deals`: the groups whose games match, opened into deals only when asked.

use super::traits::{Join, Played, Sink};
use crate::deals::{Batch, Group};
use crate::error::Result;
use crate::game::Outcome;
use crate::methods::Verdict;
use crate::stop::StopCheck;

/// A thread that holds this many cards begins no other chunk.
const ENOUGH_CARDS: usize = 1 << 18;

#[derive(Clone, Copy, Debug, Default)]
pub struct Wanted {
    pub outcome: Option<Outcome>,
    /// Only a game that ended has a length.
    pub min_length: Option<u64>,
}

#[derive(Debug, Default)]
pub struct Matches {
    wanted: Wanted,
    groups: Vec<(u64, Group)>,
    chunk: u64,
}

impl Matches {
    pub fn new(wanted: Wanted) -> Self {
        Self { wanted, ..Self::default() }
    }

    #[inline]
    fn consider(&mut self, batch: &Batch, tag: usize, outcome: Outcome, length: u64) {
        let ended = matches!(outcome, Outcome::Win | Outcome::Draw);
        if self.wanted.min_length.is_none_or(|least| length >= least && ended)
            && self.wanted.outcome.is_none_or(|wanted| outcome == wanted)
        {
            self.groups.push((self.chunk, batch.group(tag)));
        }
    }

    /// The groups, in an order that threads do not change.
    pub fn into_groups(mut self) -> Vec<Group> {
        self.groups.sort_unstable();
        self.groups.into_iter().map(|(_, group)| group).collect()
    }
}

impl Sink for Matches {
    fn begin(&mut self, chunk: u64) {
        self.chunk = chunk;
    }

    fn verdicts(&mut self, batch: &Batch, verdicts: &[Verdict]) {
        for verdict in verdicts {
            let length = verdict.length(batch.setup.unit);
            self.consider(batch, verdict.tag(), verdict.outcome(batch.setup.sizes.len()), length);
        }
    }

    fn game(&mut self, batch: &Batch, tag: usize, played: Played, _: &mut StopCheck) -> Result<()> {
        let length = played.fate.length(batch.setup.unit).unwrap_or(0);
        self.consider(batch, tag, played.fate.outcome(), length);
        Ok(())
    }

    fn is_full(&self) -> bool {
        let width = self.groups.first().map_or(0, |(_, group)| group.codes.len());
        self.groups.len() * width >= ENOUGH_CARDS
    }
}

impl Join for Matches {
    fn join(&mut self, mut other: Self) -> Result<()> {
        self.groups.append(&mut other.groups);
        Ok(())
    }
}
