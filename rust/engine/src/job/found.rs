//! The deals of real cards that some of a job's games stand for.

use std::sync::Arc;
use std::vec;

use super::chunks::Job;
use crate::cards::{Code, Piles};
use crate::deals::{Group, Restorations};

/// A group opens into its members, and in a penalty game each of those into its deals of real cards.
pub struct Found {
    job: Arc<Job>,
    groups: vec::IntoIter<Group>,
    members: vec::IntoIter<Vec<Code>>,
    deals: Restorations,
}

impl Found {
    pub fn new(job: Arc<Job>, groups: Vec<Group>) -> Self {
        let (members, deals) = Default::default();
        Self { job, groups: groups.into_iter(), members, deals }
    }
}

impl Iterator for Found {
    type Item = Piles;

    fn next(&mut self) -> Option<Piles> {
        loop {
            if let Some(deal) = self.deals.next() {
                return Some(self.job.setup.piles(&deal));
            } else if let Some(member) = self.members.next() {
                self.deals = self.job.classes().restore(member);
            } else {
                self.members = self.groups.next()?.members(&self.job.setup).into_iter();
            }
        }
    }
}
