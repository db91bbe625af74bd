//! A builder's account of its work.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::stop::StopCheck;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct GivenUp {
    /// Patterns for which ranks were neither found nor ruled out.
    pub undecided: u64,
    /// Loops from which no way back was found to a deal that repeats within `max_battles`.
    pub unreached: u64,
}

impl AddAssign for GivenUp {
    fn add_assign(&mut self, other: Self) {
        self.undecided += other.undecided;
        self.unreached += other.unreached;
    }
}

pub struct Effort<'a, 'b> {
    pub stop: &'a mut StopCheck<'b>,
    /// In units of about the time that it takes to try one letter.
    pub work: u64,
    pub given_up: GivenUp,
}

impl<'a, 'b> Effort<'a, 'b> {
    pub fn new(stop: &'a mut StopCheck<'b>) -> Self {
        Self { stop, work: 0, given_up: GivenUp::default() }
    }

    #[inline]
    pub fn spend(&mut self, work: usize) -> Result<()> {
        self.work += work as u64;
        self.stop.spend(8 * work)
    }
}
