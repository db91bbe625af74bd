//! The tuned methods, and which of them fit a job.

// Passes have a backend only on x86-64.
#![cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]

mod cycle_window;
mod lanes;
mod passes;
mod penalty;
mod sheets;
mod tree;
mod verdict;

pub use tree::{Leaves, Tree};
pub use verdict::{Ending, Verdict};

use crate::deals::{Batch, Deals};
use crate::error::Result;
use crate::setup::Setup;
use crate::simd::Kernel;
use crate::stop::StopCheck;

/// An algorithm that counts a chunk. No method changes a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    ComparisonTree,
    Sheets,
    Lanes,
    Passes,
    PenaltyMasks,
    General,
}

impl Method {
    /// Those that play blocks of deals, in order of preference.
    const TUNED: [Self; 4] = [Self::Sheets, Self::Lanes, Self::Passes, Self::PenaltyMasks];

    pub fn name(self) -> &'static str {
        match self {
            Self::ComparisonTree => "comparison tree",
            Self::Sheets => "sheets",
            Self::Lanes => "lanes",
            Self::Passes => "passes",
            Self::PenaltyMasks => "penalty masks",
            Self::General => "general",
        }
    }

    /// `None` if this method cannot play these games on this kernel. Finding that out is cheap.
    fn plan(self, kernel: Kernel, setup: &Setup) -> Option<Plan<'_>> {
        match self {
            Self::Sheets => sheets::plan(kernel, setup),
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
            .flat_map(|&kernel| Method::TUNED.map(|method| Self { method, kernel }))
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

/// A method for some games of two seats.
pub(crate) trait Tuned {
    /// Does the work that all splits of a block share.
    fn load(&mut self, _deals: Deals) {}

    /// Adds a verdict for each game of a batch whose deals were just loaded, in any order.
    fn play(
        &mut self,
        batch: &Batch,
        verdicts: &mut Vec<Verdict>,
        stop: &mut StopCheck,
    ) -> Result<()>;
}
