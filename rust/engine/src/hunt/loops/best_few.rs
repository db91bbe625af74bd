//! The best few parts of each kind, from which a builder joins its loops.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, PoisonError};

/// Tasks offer parts in any order, and see them only in a later stage. So threads change no result.
pub struct BestFew<K, P> {
    /// The least `most` parts of each kind, as of the last [`Self::update`].
    pub kept: BTreeMap<K, BTreeSet<P>>,
    offered: Mutex<BTreeMap<K, BTreeSet<P>>>,
    most: usize,
}

impl<K: Ord + Clone, P: Ord + Clone> BestFew<K, P> {
    pub fn new(most: usize) -> Self {
        Self { kept: BTreeMap::new(), offered: Mutex::default(), most }
    }

    pub fn offer(&self, kind: K, part: P) {
        let mut offered = self.offered.lock().unwrap_or_else(PoisonError::into_inner);
        let parts = offered.entry(kind).or_default();
        parts.insert(part);
        if parts.len() > self.most {
            parts.pop_last();
        }
    }

    /// Takes in what was offered. Returns whether that changed what is kept.
    pub fn update(&mut self) -> bool {
        let offered = self.offered.get_mut().unwrap_or_else(PoisonError::into_inner);
        let has_changed = *offered != self.kept;
        self.kept.clone_from(offered);
        has_changed
    }
}
