//! The best few parts of each kind, from which a builder joins its loops.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

/// What is kept does not depend on the order in which parts are offered.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BestFew<K, P: Ord, const MOST: usize> {
    /// The kinds in ascending order, each with its least `MOST` parts.
    pub kinds: Vec<(K, BTreeSet<P>)>,
    /// How many calls of [`Self::add`] have changed what is kept.
    pub changes: u64,
}

impl<K, P: Ord, const MOST: usize> Default for BestFew<K, P, MOST> {
    fn default() -> Self {
        Self { kinds: Vec::new(), changes: 0 }
    }
}

impl<K: Ord + Clone, P: Ord, const MOST: usize> BestFew<K, P, MOST> {
    /// Returns whether the part is new, and good enough to keep.
    pub fn offer(&mut self, kind: &K, part: P) -> bool {
        let place =
            self.kinds.binary_search_by_key(&kind, |(kind, _)| kind).unwrap_or_else(|gap| {
                self.kinds.insert(gap, (kind.clone(), BTreeSet::new()));
                gap
            });
        let parts = &mut self.kinds[place].1;
        let is_kept = (parts.len() < MOST || parts.last() > Some(&part)) && parts.insert(part);
        if parts.len() > MOST {
            parts.pop_last();
        }
        is_kept
    }

    pub fn add(&mut self, other: Self) {
        let mut has_changed = false;
        for (kind, parts) in other.kinds {
            parts.into_iter().for_each(|part| has_changed |= self.offer(&kind, part));
        }
        self.changes = self.changes.wrapping_add(has_changed.into());
    }

    /// Whether every kind has parts, and `fits` accepts each part.
    pub fn all(&self, fits: impl Fn(&K, &P) -> bool) -> bool {
        (self.kinds.iter())
            .all(|(kind, parts)| !parts.is_empty() && parts.iter().all(|part| fits(kind, part)))
    }
}
