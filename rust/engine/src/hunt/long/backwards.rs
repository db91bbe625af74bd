//! The search that plays the most promising candidates backwards.

use std::cmp::Reverse;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::branches::Branches;
use crate::error::{Error, Result};
use crate::hunt::findings::{Candidate, Findings};
use crate::hunt::question::Question;
use crate::hunt::search::{DoTask, Search};

/// The backward search. Its work is counted in positions.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Backwards {
    /// How many candidates were followed, and how many positions that took.
    followed: u64,
    visited: u64,
    /// A candidate for each task.
    wave: Vec<Candidate>,
}

impl Search for Backwards {
    fn has_work(&self, _: &Question, known: &Findings) -> bool {
        !known.candidates.is_empty()
    }

    fn plan(&mut self, _: &Question, known: &mut Findings, allowed: u64) {
        let usual_cost = (self.visited / self.followed.max(1)).saturating_add(1);
        let size = (allowed / usual_cost / 2).clamp(2, self.followed / 4 + 4);
        self.wave = (0..size).map_while(|_| known.candidates.pop_last()).collect();
        // The longest tasks go first, so that threads finish together.
        self.wave.sort_by_key(|candidate| Reverse(candidate.width));
    }

    fn tasks(&self, _: &Question) -> Range<u64> {
        0..self.wave.len() as u64
    }

    fn worker<'a>(&'a self, question: &'a Question, known: &'a Findings) -> Result<DoTask<'a>> {
        let tricks = question.tricks.as_deref();
        let tricks = tricks.ok_or_else(|| Error::Invalid("these games cannot be undone".into()))?;
        let mut branches = Branches::new(&question.setup, tricks, question.pile_model());
        let record = known.record().map_or(0, |record| record.length);
        Ok(Box::new(move |task, found, stop| {
            let candidate = &self.wave[task as usize];
            let outcome = branches.follow(candidate, record, known.mean_length(), stop);
            *found = branches.finish();
            outcome
        }))
    }

    fn finish(&mut self, _: &Question, known: &mut Findings, found: Findings, _: u64) {
        self.followed += std::mem::take(&mut self.wave).len() as u64;
        self.visited += found.work;
        known.add(found);
        known.games = Vec::from_iter(known.games.drain(..).max());
    }

    fn fits(&self, question: &Question) -> bool {
        self.wave.iter().all(|candidate| question.admits_candidate(candidate))
    }
}
