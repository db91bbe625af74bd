//! When to look for cycles, learnt from the games so far. It changes no result.

use crate::methods::{Ending, Verdict};

/// A game that is still going after so many steps is left to the general engine. Its counters, and twice
/// its cycle's length, then fit a score.
pub const MAX_STEPS: usize = 30_000;

#[derive(Clone, Copy, Debug)]
pub struct CycleWindow {
    /// The battles for which a saved position is kept, at least.
    pub window: usize,
}

impl CycleWindow {
    pub const FIRST: Self = Self { window: 48 };

    /// The steps before a position is first saved. Games take about as long to reach a cycle as to go
    /// round it.
    pub fn before_saving(self) -> usize {
        self.window * 3 / 4
    }

    /// Widens the window to the short cycles among a few verdicts.
    pub fn learn(&mut self, verdicts: &[Verdict]) {
        let endless = verdicts.iter().step_by(128).filter(|v| v.ending() == Ending::Endless);
        let lengths = endless.map(|verdict| verdict.counters().battles as usize);
        self.window = lengths.filter(|&length| length <= 256).fold(self.window, usize::max);
    }
}
