//! A builder of loops works in stages of growing size. This file turns a builder into a search of
//! the hunt.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::effort::Effort;
use super::workshop::{Built, Workshop};
use crate::error::{Error, Result};
use crate::hunt::findings::{Finder, Findings, Scored};
use crate::hunt::question::Question;
use crate::hunt::search::{Covered, DoTask, Search};

/// A stage is done in this many waves, between which other searches have their turns.
const WAVES: u64 = 32;
const SMALLEST_WAVE: u64 = 64;

/// Does a task of a stage. Parts for later stages go to the findings.
pub type Build<'a> = Box<dyn Fn(u64, &mut Findings, &mut Effort) -> Result<Built> + 'a>;

pub trait Builder {
    const FINDER: Finder;

    /// This builder's share of the work, beside the other builders' shares.
    fn share(&self) -> u64;

    /// The tasks of this stage, or 0 after the last.
    fn tasks(&self, workshop: &Workshop) -> u64;

    fn stage<'a>(&'a self, workshop: &'a Workshop, known: &'a Findings) -> Build<'a>;

    fn next_stage(&mut self, known: &Findings);

    /// Says what the stages before this one covered.
    fn describe(&self, workshop: &Workshop, covered: &mut Covered);

    /// Whether a builder from a file or another process can go on in this workshop.
    fn fits(&self, workshop: &Workshop) -> bool;
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct InWaves<B> {
    builder: B,
    /// The first task of the next wave.
    next: u64,
}

impl<B> From<B> for InWaves<B> {
    fn from(builder: B) -> Self {
        Self { builder, next: 0 }
    }
}

impl<B: Builder> InWaves<B> {
    fn tasks_of_stage(&self, question: &Question) -> u64 {
        question.workshop.as_ref().map_or(0, |workshop| self.builder.tasks(workshop))
    }
}

impl<B: Builder> Search for InWaves<B> {
    fn share(&self) -> u64 {
        self.builder.share()
    }

    fn has_work(&self, question: &Question, _: &Findings) -> bool {
        self.tasks_of_stage(question) > 0
    }

    fn tasks(&self, question: &Question) -> Range<u64> {
        let tasks = self.tasks_of_stage(question);
        self.next..tasks.min(self.next + (tasks / WAVES).max(SMALLEST_WAVE))
    }

    fn worker<'a>(&'a self, question: &'a Question, known: &'a Findings) -> Result<DoTask<'a>> {
        let workshop = question.workshop.as_ref();
        let workshop = workshop.ok_or_else(|| Error::Invalid("no loop can be built".into()))?;
        let build = self.builder.stage(workshop, known);
        Ok(Box::new(move |task, found, stop| {
            let mut effort = Effort::new(stop);
            let deal = build(task, found, &mut effort)?;
            found.endless = deal.map(|codes| Scored { length: 0, codes, by: B::FINDER });
            (found.work, found.given_up) = (effort.work, effort.given_up);
            Ok(())
        }))
    }

    fn finish(&mut self, question: &Question, known: &mut Findings, found: Findings, reached: u64) {
        known.add(found);
        self.next = reached;
        if reached == self.tasks_of_stage(question) {
            self.builder.next_stage(known);
            self.next = 0;
        }
    }

    fn describe(&self, question: &Question, covered: &mut Covered) {
        question.workshop.iter().for_each(|workshop| self.builder.describe(workshop, covered));
    }

    fn fits(&self, question: &Question) -> bool {
        question.workshop.as_ref().is_some_and(|workshop| self.builder.fits(workshop))
            && self.next < self.tasks_of_stage(question).max(1)
    }
}
