//! What every sink does.

use super::counts::Counts;
use crate::deals::Batch;
use crate::error::Result;
use crate::game::{Deal, Engine, Fate};
use crate::methods::Verdict;
use crate::stop::StopCheck;

/// A game that the general engine has just settled, and can be asked more about.
pub struct Played<'a, 'b> {
    pub deal: Deal<'a>,
    pub fate: Fate,
    pub engine: &'a mut Engine<'b>,
}

/// Takes each game exactly once: as a tuned method's verdict, or from the general engine.
pub trait Sink {
    /// Whether games that do not end must come from the general engine.
    fn needs_state(&self) -> bool {
        false
    }

    /// The games that follow are those of this chunk. Chunks' numbers only rise.
    fn begin(&mut self, _chunk: u64) {}

    fn verdicts(&mut self, batch: &Batch, verdicts: &[Verdict]);

    fn game(
        &mut self,
        batch: &Batch,
        tag: usize,
        played: Played,
        stop: &mut StopCheck,
    ) -> Result<()>;

    /// A sink that needs no more than counts can take many games at once.
    fn as_counts(&mut self) -> Option<&mut Counts> {
        None
    }

    /// Whether the task should end early, to bound the sink's memory.
    fn is_full(&self) -> bool {
        false
    }
}

/// A sink of which each thread has its own.
pub trait Join: Sink + Send + Sized {
    /// Takes in another thread's games.
    fn join(&mut self, other: Self) -> Result<()>;
}
