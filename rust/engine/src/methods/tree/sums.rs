//! Adding up a chunk's leaves, by their results.

use rustc_hash::FxHashMap;

use super::extensions::{Batch, count_alone};
use super::game::Leaf;
use super::order::Order;
use crate::methods::verdict::Ending;

const GUESSES: usize = 1024;
/// A leaf with very many extensions can take as long as playing this many cards, and far longer.
const LARGE_LEAF_WORK: usize = 1 << 12;

/// A result, how many extensions have it, and the order of the first leaf that did.
pub type Sum<const N: usize> = (Leaf, u128, Order<N>);

/// Each leaf is counted in the narrowest numbers that turn out to be exact.
pub struct Sums<const N: usize> {
    /// The cards whose orders are counted.
    pub unnamed: u32,
    narrow: Batch<u32, Leaf, N, 64>,
    wide: Batch<u64, Leaf, N, 16>,
    found: Found<N>,
}

struct Found<const N: usize> {
    sums: Vec<Sum<N>>,
    /// The index of each result among the sums. `guesses` is a quicker guess at the index, by the
    /// result's hash.
    places: FxHashMap<Leaf, u32>,
    guesses: Box<[u32; GUESSES]>,
}

impl<const N: usize> Sums<N> {
    pub fn new() -> Self {
        let found =
            Found { sums: Vec::new(), places: FxHashMap::default(), guesses: Box::new([0; _]) };
        Self { unnamed: 0, narrow: Batch::new(), wide: Batch::new(), found }
    }

    /// Returns any unusual work that this took, in the terms of a `StopCheck`.
    #[inline(always)]
    pub fn push(&mut self, order: &Order<N>, leaf: Leaf) -> usize {
        self.narrow.push(order, leaf);
        if self.narrow.is_full() { self.count_waiting(false) * LARGE_LEAF_WORK } else { 0 }
    }

    /// Counts the narrow batch, and with `all` the wide one too. Returns how many leaves were too large
    /// for the narrow one.
    #[inline(always)]
    pub fn count_waiting(&mut self, all: bool) -> usize {
        let Self { unnamed, narrow, wide, found } = self;
        let mut large = Vec::new();
        narrow.drain(
            *unnamed,
            #[inline(always)]
            |leaf, count, order| match count {
                Some(count) => found.add(leaf, count, order),
                None => large.push((order(), leaf)),
            },
        );
        let too_large = large.len();
        for next in large.into_iter().map(Some).chain(all.then_some(None)) {
            if let Some((order, leaf)) = &next {
                wide.push(order, *leaf);
            }
            if wide.is_full() || next.is_none() {
                wide.drain(*unnamed, |leaf, count, order| {
                    let alone = || count_alone(&order().0, *unnamed, &mut FxHashMap::default());
                    found.add(leaf, count.unwrap_or_else(alone), order);
                });
            }
        }
        too_large
    }

    pub fn take(&mut self) -> impl Iterator<Item = Sum<N>> {
        self.found.places.clear();
        self.found.sums.drain(..)
    }
}

impl<const N: usize> Found<N> {
    #[inline(always)]
    fn add(&mut self, leaf: Leaf, count: u128, order: &dyn Fn() -> Order<N>) {
        let guess = (leaf.1 as usize * 2 + leaf.0 as usize) % GUESSES;
        match self.sums.get_mut(self.guesses[guess] as usize) {
            Some((known, sum, _)) if *known == leaf && leaf.0 != Ending::Unsettled => *sum += count,
            _ => self.guesses[guess] = self.look_up_and_add(leaf, count, order),
        }
    }

    #[inline(never)]
    fn look_up_and_add(&mut self, leaf: Leaf, count: u128, order: &dyn Fn() -> Order<N>) -> u32 {
        let next = self.sums.len() as u32;
        // An unsettled leaf is played again, so it keeps its own order.
        let place = match leaf.0 {
            Ending::Unsettled => next,
            _ => *self.places.entry(leaf).or_insert(next),
        };
        match self.sums.get_mut(place as usize) {
            Some((_, sum, _)) => *sum += count,
            None => self.sums.push((leaf, count, order())),
        }
        place
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_with_one_hash_are_each_kept_once() {
        let (mut sums, order) = (Sums::<16>::new(), || Order([0; _]));
        for turn in 0..100 {
            sums.found.add((Ending::Endless, GUESSES as u64 * (1 + turn % 2)), 1, &order);
        }
        assert_eq!(Vec::from_iter(sums.take().map(|(_, count, _)| count)), [50, 50]);
    }
}
