//! Counting the comparison tree in spans that may begin and end anywhere within a chunk.
//!
//! One chunk of a large tree can take days, and nothing tells beforehand where its leaves lie. So a piece
//! of such a chunk is a *path*: the takers at the next [`PATH_BITS`] branches, read as a binary number
//! with the first branch in the highest bit. A leaf belongs to the path that goes on with zeros. The
//! search meets leaves in the order of those numbers, so it can stop at any leaf and go on from there.
//! Checkpoints record paths, so this is frozen.

use std::ops::Range;
use std::time::{Duration, Instant};

use num_bigint::BigUint;

use super::chunks::{Job, Task};
use super::worker::Worker;
use crate::error::{Error, Result, ensure};
use crate::methods::{Choice, Leaves, Tree};
use crate::simd::Slices;
use crate::sink::{Counts, Join};
use crate::stop::StopCheck;
use crate::threads::share;

/// No game of 25 cards has more branches, since there are no more pairs to compare.
pub const PATH_BITS: u64 = 300;

/// Paths, numbered through all the chunks of a shard.
pub type Span = Range<BigUint>;

/// Whole chunks, but for the paths of the first that come before `from`.
struct Stretch {
    chunks: Range<u64>,
    from: Vec<bool>,
}

impl Job {
    /// Counts `spans`, each of which ends with a chunk, for the time of the task. The task's own chunks
    /// are ignored. Returns the spans that were counted.
    pub fn run_paths(
        &self,
        task: &Task,
        spans: &[Span],
        stop: &mut StopCheck,
    ) -> Result<(Vec<Span>, Counts)> {
        let (tree, chunks) = (self.tree()?, self.chunks(task.shard));
        let stretches = spans.iter().map(|span| Stretch::of(span, chunks));
        let stretches = stretches.collect::<Result<Vec<_>>>()?;
        let all = stretches.iter().map(|it| it.chunks.end - it.chunks.start).sum();
        let due = task.time.and_then(|time| Instant::now().checked_add(time));
        let is_due = || due.is_some_and(|due| Instant::now() >= due);
        let empty = || Counts::new(2);
        let (_, parts) = share(0..all, task.threads, task.time, stop, |numbers, stop| {
            let mut search =
                tree.search(Slices::on(task.choice.kernel).unwrap_or(Slices::PORTABLE));
            let mut worker = Worker::new(&self.setup, Choice::GENERAL)?;
            let (mut done, mut counts) = (Vec::new(), empty());
            while let Some((chunk, from)) = numbers.take().and_then(|it| nth(&stretches, it)) {
                let take = &mut |leaves: &Leaves, stop: &mut StopCheck| {
                    worker.leaves(leaves, &mut counts, stop)
                };
                let in_job = task.shard.chunk(chunk, tree.chunks());
                let next = search.count(in_job, from, &is_due, take, stop)?;
                let end = next.map_or((chunk + 1, Vec::new()), |path| (chunk, path));
                done.push([(chunk, from.to_vec()), end]);
                stop.ask()?;
            }
            Ok((done, counts))
        })?;

        let (mut done, mut counts) = (Vec::new(), empty());
        for (more, part) in parts {
            done.extend(more);
            counts.join(part)?;
        }
        done.sort_unstable();
        let joined = done.chunk_by(|[_, end], [start, _]| end == start);
        let span =
            |row: &[[(u64, Vec<bool>); 2]]| number(&row[0][0])..number(&row[row.len() - 1][1]);
        Ok((joined.map(span).collect(), counts))
    }

    /// About how many seconds the whole tree takes on one core, from a trial of this length.
    pub fn tree_seconds(
        &self,
        choice: Choice,
        trial: Duration,
        stop: &mut StopCheck,
    ) -> Result<f64> {
        self.tree()?.seconds(Slices::on(choice.kernel).unwrap_or(Slices::PORTABLE), trial, stop)
    }

    fn tree(&self) -> Result<&Tree> {
        let no_tree = || Error::Invalid(format!("{} has no tree", self.cut.name()));
        self.parts.chunks.tree().ok_or_else(no_tree)
    }
}

impl Stretch {
    fn of(span: &Span, chunks: u64) -> Result<Self> {
        let chunk = |path: &BigUint| u64::try_from(path >> PATH_BITS).unwrap_or(u64::MAX);
        let (start, end) = (chunk(&span.start), chunk(&span.end));
        ensure!(start < end && end <= chunks, "no chunks {start} to {end}");
        ensure!(number(&(end, Vec::new())) == span.end, "a span of a tree must end with a chunk");
        let last = span.start.trailing_zeros().unwrap_or(PATH_BITS);
        let from = (last..PATH_BITS).rev().map(|bit| span.start.bit(bit)).collect();
        Ok(Self { chunks: start..end, from })
    }
}

/// The chunk with this number among those of the stretches, and the path at which to enter it.
fn nth(stretches: &[Stretch], mut number: u64) -> Option<(u64, &[bool])> {
    for Stretch { chunks, from } in stretches {
        match number.checked_sub(chunks.end - chunks.start) {
            Some(later) => number = later,
            None => return Some((chunks.start + number, if number == 0 { from } else { &[] })),
        }
    }
    None
}

/// The number in the shard of a chunk's path.
fn number((chunk, path): &(u64, Vec<bool>)) -> BigUint {
    let mut number = BigUint::from(*chunk) << PATH_BITS;
    (0..PATH_BITS).rev().zip(path).for_each(|(bit, &taker)| number.set_bit(bit, taker));
    number
}
