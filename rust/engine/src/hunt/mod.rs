//! The hunt for a long game, or an endless one, in a deck too large to enumerate.
//!
//! Both play rounds of [`shuffles`]. The hunt for the [`longest`] game then searches backwards from
//! the longest that it met, and that for an [`endless`] one gives most of its time to building
//! [`loops`]. Work is counted in deals and positions, and results are joined in ways that ignore
//! their order. So only a deadline can make two hunts with one seed differ.

mod backward;
mod endless;
mod forward;
mod longest;
mod loops;
mod pile_model;
mod position;
mod shapes;
mod shuffles;
mod undo;

use std::sync::atomic::AtomicU64;
use std::time::{Duration, Instant};

pub use self::loops::{Extent, Searched};
use self::shuffles::Shuffles;
use self::undo::TrickReader;
use crate::cards::{Card, Piles};
use crate::error::{Error, Result, ensure};
use crate::options::options;
use crate::setup::Setup;
use crate::simd::Kernel;
use crate::stop::StopCheck;

options! {
    Target { Longest, Endless }
}

/// How a deal was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Finder {
    Start,
    Shuffles,
    Climbing,
    Backwards,
    Words,
    Stacking,
    Pieces,
}

impl Finder {
    pub fn name(self) -> &'static str {
        ["start", "shuffles", "climbing", "backwards", "words", "stacking", "pieces"][self as usize]
    }
}

pub struct Hunt<'a> {
    pub setup: &'a Setup,
    /// All the cards, which are all dealt.
    pub cards: &'a [Card],
    /// Whether `cards`, as they stand, are a deal to improve on.
    pub has_start: bool,
    pub target: Target,
    pub seed: u64,
    /// How many shuffles to try, at most. They are the games of the sample with this seed.
    pub steps: u64,
    pub time: Option<Duration>,
    pub threads: usize,
    pub cap: Kernel,
    /// Is kept at the number of shuffles tried.
    pub progress: &'a AtomicU64,
}

#[derive(Default)]
pub struct HuntResult {
    pub found: Option<(Piles, Finder)>,
    /// How many shuffles were tried.
    pub steps: u64,
    pub searched: Searched,
}

impl Hunt<'_> {
    /// Fills `result` even if it is stopped.
    pub fn run(&self, result: &mut HuntResult, stop: &mut StopCheck) -> Result<()> {
        let setup = self.setup;
        ensure!(!setup.rules.has_chance(), "a hunt needs rules without chance");
        ensure!(setup.dealt() == self.cards.len(), "a hunt deals the whole deck");
        let tricks = TrickReader::of(setup);
        let mut shuffles = Shuffles::new(self, tricks.is_some())?;
        shuffles.try_start(stop)?;
        let deadline = Deadline(self.time.and_then(|time| Instant::now().checked_add(time)));
        let (tricks, searched) = (tricks.as_ref(), &mut result.searched);
        let (outcome, found) = match self.target {
            Target::Longest => (longest::run(&mut shuffles, tricks, deadline, stop), shuffles.best),
            Target::Endless => {
                (endless::run(&mut shuffles, tricks, deadline, searched, stop), shuffles.endless)
            }
        };
        result.found = found.map(|found| (setup.piles(&found.codes), found.by));
        result.steps = shuffles.steps;
        outcome
    }
}

/// When a hunt must end, if it is not bounded by its steps.
#[derive(Clone, Copy)]
struct Deadline(Option<Instant>);

impl Deadline {
    fn left(self) -> Option<Duration> {
        self.0.map(|end| end.saturating_duration_since(Instant::now()))
    }

    fn has_passed(self) -> bool {
        self.left().is_some_and(|left| left.is_zero())
    }

    /// Does work that the deadline cuts short without an error. Returns whether it was finished.
    fn within<T>(
        self,
        stop: &mut StopCheck,
        work: impl FnOnce(&mut StopCheck) -> Result<T>,
    ) -> Result<bool> {
        match work(&mut StopCheck::new(&mut || self.has_passed() || stop.ask().is_err())) {
            Err(Error::Stopped) if self.has_passed() => stop.ask().map(|()| false),
            outcome => outcome.and_then(|_| stop.ask()).map(|()| true),
        }
    }
}
