//! The tree of a job, and the leaves that a search of it gives back.

use super::roots::Root;
use super::rules::TreeRules;
use crate::deals::Group;
use crate::error::Result;
use crate::methods::verdict::Ending;
use crate::stop::StopCheck;

/// The tree of one job.
pub struct Tree {
    pub(super) rules: TreeRules,
    pub(super) roots: Vec<Root>,
    /// How many branches a chunk's number chooses.
    pub(super) depth: u32,
}

/// Leaves of a chunk that came to the same result.
pub struct Leaves<'a> {
    /// `Unsettled` if the members of the group may differ, and must each be played alone.
    pub ending: Ending,
    /// The battles of a game that ended, or of a cycle.
    pub battles: u64,
    /// How many groups of merged deals the leaves stand for.
    pub groups: u128,
    pub root: &'a Root,
    pub(super) rules: &'a TreeRules,
    pub(super) rows: &'a [u32],
}

impl Leaves<'_> {
    /// One of those groups.
    pub fn example(&self) -> Group {
        self.root.group(self.rules, self.rows)
    }
}

/// Takes the results of a chunk.
pub type TakeLeaves<'a> = dyn FnMut(&Leaves, &mut StopCheck) -> Result<()> + 'a;

/// One thread's search.
pub trait CountLeaves {
    /// Counts a chunk's leaves, from the path `from` on. A path says of each branch whether seat 1 takes.
    /// Once time `is_due` it may stop after any leaf, and then returns the path from which to go on.
    fn count(
        &mut self,
        chunk: u64,
        from: &[bool],
        is_due: &dyn Fn() -> bool,
        take: &mut TakeLeaves,
        stop: &mut StopCheck,
    ) -> Result<Option<Vec<bool>>>;

    /// How many leaves the search has met.
    fn leaves(&self) -> u64;
}
