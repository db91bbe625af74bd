//! Chances as whole numbers, and the bounds that a solution is made of.

use crate::error::{Error, Result};

/// A chance as a part of [`CERTAIN`], which leaves room to multiply by a number of cards.
pub(super) type Chance = u128;
pub(super) const CERTAIN: Chance = 1 << 110;

/// Lower bounds, in parts of [`WHOLE`](super::WHOLE), and what is needed to bound them from above.
#[derive(Clone, Debug, Default)]
pub struct Odds {
    pub wins: Vec<u128>,
    pub losses: Vec<u128>,
    pub draws: u128,
    pub endless: u128,
    /// The battles of the games that end, each weighted by its chance. The truth is greater by at most
    /// `missing_battles`, and `longest_wait` times the chance that the outcomes leave missing.
    pub battles: u128,
    pub missing_battles: u128,
    pub longest_wait: u64,
    pub can_end: bool,
    pub positions: usize,
    pub endless_positions: usize,
}

pub(super) fn within(count: usize, limit: usize, what: &str) -> Result<()> {
    if count <= limit { Ok(()) } else { Err(Error::TooLarge(format!("more than {limit} {what}"))) }
}
