//! Playing each deal of a job under a second set of rules as well.

use super::worker::Worker;
use crate::cards::Code;
use crate::deals::{Deals, Split};
use crate::error::Result;
use crate::methods::Choice;
use crate::setup::Setup;
use crate::sink::Sink;
use crate::stop::StopCheck;

#[derive(Clone, Debug)]
pub(super) struct Second {
    pub(super) setup: Setup,
    pub(super) choice: Choice,
    /// By a rank's code under the first rules, its code under the second rules, which may order
    /// ranks otherwise.
    pub(super) codes: Vec<Code>,
}

/// One thread's workers: for the job's rules, and for the second ones if it is paired.
pub(super) struct Workers<'a> {
    pub(super) first: Worker<'a>,
    pub(super) second: Option<(Worker<'a>, &'a [Code])>,
    pub(super) recoded: Vec<Code>,
}

impl Workers<'_> {
    pub(super) fn play(
        &mut self,
        deals: Deals,
        splits: &[Split],
        sink: &mut dyn Sink,
        stop: &mut StopCheck,
    ) -> Result<()> {
        let Some((second, table)) = &mut self.second else {
            return self.first.play(deals, splits, sink, stop);
        };
        // The sink matches games by their tags, so neither worker may split a block.
        let block = self.first.block().min(second.block());
        for first in (0..deals.count()).step_by(block) {
            let part = deals.part(first..deals.count().min(first + block));
            self.first.play(part, splits, sink, stop)?;
            second.play(part.recoded(table, &mut self.recoded), splits, sink, stop)?;
        }
        Ok(())
    }
}
