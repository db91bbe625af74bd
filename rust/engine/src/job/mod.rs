//! A census or a sample, as a numbered list of chunks that depends only on the question and the cut.

mod cut;
mod found;
mod group;
mod many;
mod shard;
mod worker;

use std::ops::Range;
use std::time::Duration;

use num_bigint::BigUint;

use self::cut::Parts;
pub use self::cut::{Cut, Scope};
pub use self::found::Found;
use self::group::ChunkGroup;
pub use self::many::{Many, Results};
pub use self::shard::Shard;
pub use self::worker::Worker;
use crate::cards::Card;
use crate::deals::{Classes, Pack};
use crate::error::{Result, ensure};
use crate::methods::Choice;
use crate::setup::Setup;
use crate::simd::Kernel;
use crate::sink::Join;
use crate::stop::StopCheck;
use crate::threads::share;

/// Some of a shard's chunks, and the means to count them.
#[derive(Clone, Debug)]
pub struct Task {
    pub shard: Shard,
    /// Their numbers in the shard.
    pub chunks: Range<u64>,
    /// No chunk but the first is begun after this long.
    pub time: Option<Duration>,
    pub threads: usize,
    /// One of [`Job::choices`].
    pub choice: Choice,
}

pub struct Job {
    pub setup: Setup,
    pub cut: Cut,
    parts: Parts,
}

impl Job {
    /// `None` if the cut does not fit.
    pub fn new(setup: Setup, given: &[Vec<Card>], scope: Scope, cut: Cut) -> Result<Option<Self>> {
        let is_sample = matches!(scope, Scope::Sample { .. });
        ensure!(is_sample || !setup.rules.has_chance(), "a census needs rules without chance");
        let pack = Pack::new(&setup, &setup.deck, given)?;
        Ok(cut.apply(&setup, pack, scope)?.map(|parts| Self { setup, cut, parts }))
    }

    pub fn deals(&self) -> BigUint {
        &self.parts.weight * &self.parts.scale[0] / &self.parts.scale[1]
    }

    /// How many deals a sink's weight stands for.
    pub fn scaled(&self, weight: u128) -> BigUint {
        &self.parts.scale[0] * weight / &self.parts.scale[1]
    }

    /// The deals of the deck's own cards that a deal which a sink saw stands for.
    pub fn classes(&self) -> &Classes {
        &self.parts.classes
    }

    pub fn chunks(&self, shard: Shard) -> u64 {
        shard.chunks(self.parts.chunks.count())
    }

    /// Every way to count this job on `cap` or a slower kernel, the best first. There is at least one.
    pub fn choices(&self, cap: Kernel) -> Vec<Choice> {
        self.parts.chunks.choices(&self.setup, cap)
    }

    /// Counts a task into a sink for each thread. Returns the first chunk that was not begun, and the
    /// joined sink.
    pub fn run<S: Join>(
        &self,
        task: &Task,
        sink: impl Fn() -> S + Sync,
        stop: &mut StopCheck,
    ) -> Result<(u64, S)> {
        let (Range { start, end }, chunks) = (task.chunks.clone(), &self.parts.chunks);
        ensure!(start <= end && end <= self.chunks(task.shard), "no chunks {start} to {end}");
        let (reached, sinks) =
            share(start..end, task.threads, task.time, stop, |numbers, stop| {
                let (mut count, mut sink) = (chunks.counter(&self.setup, task.choice)?, sink());
                let mut group = ChunkGroup::new(chunks.together(task.choice));
                while let Some(taken) =
                    group.take(numbers, |number| task.shard.chunk(number, chunks.count()))
                {
                    count(taken, &mut sink, stop)?;
                    stop.ask()?;
                    if sink.is_full() {
                        numbers.close();
                    }
                }
                Ok(sink)
            })?;
        let joined =
            sinks.into_iter().try_fold(sink(), |mut all, one| all.join(one).map(|()| all))?;
        Ok((reached, joined))
    }
}
