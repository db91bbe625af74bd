//! Taking several chunks at once, as long as that leaves a thread quick to finish.

use std::time::{Duration, Instant};

use crate::threads::Numbers;

/// A bundle that took less than this is followed by a larger one.
const QUICK: Duration = Duration::from_millis(60);

pub struct Bundle {
    /// Each chunk's number in the shard, and in the job.
    chunks: Vec<[u64; 2]>,
    most: usize,
    taken_at: Instant,
}

impl Bundle {
    pub fn new(most: usize) -> Self {
        Self { chunks: Vec::new(), most, taken_at: Instant::now() }
    }

    /// The next chunks, if there are any. `in_job` gives a chunk's number in the job.
    pub fn take(&mut self, numbers: &Numbers, in_job: impl Fn(u64) -> u64) -> Option<&[[u64; 2]]> {
        let growth = if self.most > 1 && self.taken_at.elapsed() < QUICK { 4 } else { 1 };
        let size = (growth * self.chunks.len()).clamp(1, self.most);
        self.chunks.clear();
        self.chunks
            .extend((0..size).map_while(|_| numbers.take()).map(|number| [number, in_job(number)]));
        self.taken_at = Instant::now();
        (!self.chunks.is_empty()).then_some(&self.chunks)
    }
}
