//! The tuned methods, and which of them fit a job.

// Passes have a backend only on x86-64.
#![cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]

mod lanes;
mod passes;
mod penalty;
mod sliced;
mod tree;
mod verdict;

pub use tree::{Leaves, Tree};
pub use verdict::{Ending, Verdict};

use crate::deals::{BLOCK, Batch, Deals};
use crate::error::Result;
use crate::setup::Setup;
use crate::simd::Kernel;
use crate::stop::StopCheck;

/// A method that plays a game at a time leaves a longer one to the general engine, which can be stopped.
const MOST_BATTLES: u64 = 1 << 22;

/// An algorithm that counts a chunk. No method changes a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    ComparisonTree,
    BitSliced,
    Lanes,
    Passes,
    PenaltyMasks,
    General,
}

impl Method {
    /// Those that play blocks of deals, in order of preference.
    fn tuned(setup: &Setup) -> [Self; 4] {
        // Each game draws from its own streams, which bit slices cannot do for many at once.
        match setup.rules.has_chance() {
            true => [Self::Passes, Self::BitSliced, Self::Lanes, Self::PenaltyMasks],
            false => [Self::BitSliced, Self::Lanes, Self::Passes, Self::PenaltyMasks],
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::ComparisonTree => "comparison tree",
            Self::BitSliced => "bit-sliced",
            Self::Lanes => "lanes",
            Self::Passes => "passes",
            Self::PenaltyMasks => "penalty masks",
            Self::General => "general",
        }
    }

    /// `None` if this method cannot play these games on this kernel. Finding that out is cheap.
    fn plan(self, kernel: Kernel, setup: &Setup) -> Option<Plan<'_>> {
        match self {
            Self::BitSliced => sliced::plan(kernel, setup),
            Self::Lanes => lanes::plan(kernel, setup),
            Self::Passes => passes::plan(kernel, setup),
            Self::PenaltyMasks => penalty::plan(kernel, setup),
            Self::ComparisonTree | Self::General => None,
        }
    }
}

/// Builds a method's tables and buffers, for one thread.
type Plan<'a> = Box<dyn FnOnce() -> Box<dyn Tuned> + 'a>;

/// A method, and the kernel that it runs on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    pub method: Method,
    pub kernel: Kernel,
}

impl Choice {
    pub const GENERAL: Self = Self { method: Method::General, kernel: Kernel::General };

    /// Every way to play these games on `cap` or a slower kernel, the best first.
    pub fn all(setup: &Setup, cap: Kernel) -> impl Iterator<Item = Self> {
        Kernel::ALL[cap as usize..]
            .iter()
            .flat_map(|&kernel| Method::tuned(setup).map(|method| Self { method, kernel }))
            .filter(|_| setup.strategies.is_none())
            .filter(|choice| choice.method.plan(choice.kernel, setup).is_some())
            .chain([Self::GENERAL])
    }

    pub fn best(setup: &Setup, cap: Kernel) -> Self {
        Self::all(setup, cap).next().unwrap_or(Self::GENERAL)
    }

    /// `None` for the general engine.
    pub(crate) fn build(self, setup: &Setup) -> Option<Box<dyn Tuned>> {
        self.method.plan(self.kernel, setup).map(|build| build())
    }
}

/// Results, each with its length in the job's unit or its cycle's, and how many games came to it.
pub(crate) type Histogram = Vec<(Ending, u64, u32)>;

/// A method for some games of two seats.
pub(crate) trait Tuned {
    /// The most deals that it takes at once.
    fn block(&self) -> usize {
        BLOCK
    }

    /// Does the work that all splits of a block share.
    fn load(&mut self, _deals: Deals) {}

    /// Writes the verdicts of a batch whose deals were just loaded, by tag. They come unsettled.
    fn play(&mut self, batch: &Batch, verdicts: &mut [Verdict], stop: &mut StopCheck)
    -> Result<()>;

    /// Like `play`, for a method that is quicker if it need not say which game came to what. Returns
    /// whether the histogram is whole.
    fn count(&mut self, _: &Batch, _: &mut Histogram, _: &mut StopCheck) -> Result<bool> {
        Ok(false)
    }
}
