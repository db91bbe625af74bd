//! Stopping long work soon, at no cost to the hot loops.

use crate::error::{Error, Result};

/// The work between two questions, in cards played: a few milliseconds on the general engine.
pub const INTERVAL: usize = 1 << 18;

/// Asks the caller, every so often, whether to stop.
pub struct StopCheck<'a> {
    should_stop: &'a mut dyn FnMut() -> bool,
    spent: usize,
}

impl<'a> StopCheck<'a> {
    pub fn new(should_stop: &'a mut dyn FnMut() -> bool) -> Self {
        Self { should_stop, spent: 0 }
    }

    /// Notes work that took about as long as playing `cards` cards.
    #[inline]
    pub fn spend(&mut self, cards: usize) -> Result<()> {
        self.spent += cards;
        if self.spent < INTERVAL { Ok(()) } else { self.ask() }
    }

    #[cold]
    pub fn ask(&mut self) -> Result<()> {
        self.spent = 0;
        if (self.should_stop)() { Err(Error::Stopped) } else { Ok(()) }
    }
}
