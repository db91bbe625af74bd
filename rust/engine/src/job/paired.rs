//! Playing each deal of a job under a second set of rules as well.

use super::{Cut, Job, Worker};
use crate::cards::Code;
use crate::deals::{Deals, Split};
use crate::error::{Result, ensure};
use crate::methods::Choice;
use crate::rules::AnyRules;
use crate::setup::Setup;
use crate::simd::Kernel;
use crate::sink::Sink;
use crate::stop::StopCheck;

#[derive(Clone, Debug)]
pub(super) struct Second {
    setup: Setup,
    choice: Choice,
    /// By a rank's code under the first rules, its code under these, which may order ranks otherwise.
    codes: Vec<Code>,
}

/// One thread's workers: for the job's rules, and for the second ones if it is paired.
pub(super) struct Workers<'a> {
    first: Worker<'a>,
    second: Option<(Worker<'a>, &'a [Code])>,
    recoded: Vec<Code>,
}

impl Job {
    /// This job, but that a sink gets each block twice: under its own rules, and then under these.
    pub fn paired(&self, rules: AnyRules, cap: Kernel) -> Result<Self> {
        ensure!(matches!(self.cut, Cut::Plain1 | Cut::Sample1), "only single deals can be paired");
        ensure!(self.cut == Cut::Sample1 || !rules.has_chance(), "a census needs no chance");
        let Setup { deck, sizes, unit, max_battles, ranks, .. } = &self.setup;
        let setup = Setup::new(rules, deck, sizes.clone(), *unit, *max_battles)?;
        let (choice, codes) = (Choice::best(&setup, cap), setup.ranks.codes(ranks.cards())?);
        let second = Some(Second { setup, choice, codes });
        Ok(Self { setup: self.setup.clone(), cut: self.cut, parts: self.parts.clone(), second })
    }

    pub(super) fn workers(&self, choice: Choice) -> Result<Workers<'_>> {
        let second = match &self.second {
            Some(second) => Some((Worker::new(&second.setup, second.choice)?, &second.codes[..])),
            None => None,
        };
        Ok(Workers { first: Worker::new(&self.setup, choice)?, second, recoded: Vec::new() })
    }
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
