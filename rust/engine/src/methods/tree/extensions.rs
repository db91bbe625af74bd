//! Counting the linear extensions of many orders at once.
//!
//! An extension lists the cards from the weakest up, so each of its beginnings is a *down-set*: it
//! holds all that its cards take. The extensions are the paths from the empty set to the whole deck that
//! add a card at a time, and they are counted size by size.
//!
//! Neighbouring leaves have nearly the same down-sets. So one walk serves a batch of them, with a lane
//! for each, and the cost of finding the sets is shared.

use std::array::from_fn;
use std::ops::BitOr;

use rustc_hash::FxHashMap;

use super::order::Order;
use super::steps::{Step, Steps};

/// A batch gives up if it has more down-sets of one size, which bounds its memory.
const MOST_SETS: usize = 1 << 13;

/// An integer in which paths are counted.
pub trait Count: Copy + Eq + From<bool> + Into<u128> + BitOr<Output = Self> {
    /// A count that has overflowed. Every sum that includes it is `TOO_MANY` too.
    const TOO_MANY: Self;

    /// `self + other` if `keep` is true, and otherwise `self`.
    fn plus(self, other: Self, keep: bool) -> Self;
}

macro_rules! count_in {
    ($($word:ty),+) => {$(
        impl Count for $word {
            const TOO_MANY: Self = Self::MAX / 2;

            // `saturating_add` would compile to masked stores, which are slow on AMD's AVX2.
            #[inline(always)]
            fn plus(self, other: Self, keep: bool) -> Self {
                (self + (other & Self::from(keep).wrapping_neg())).min(Self::TOO_MANY)
            }
        }
    )+};
}
count_in!(u32, u64);

#[derive(Clone, Copy)]
#[repr(align(64))]
struct PerLeaf<T, const LANES: usize>([T; LANES]);

/// The down-sets of one size, and the paths to each. A set may stand here twice, with its paths shared
/// out, which changes no total.
struct Level<C, const LANES: usize> {
    /// The down-sets, as masks of cards. Entries beyond the length of `paths` are spare room.
    sets: Vec<u32>,
    paths: Vec<PerLeaf<C, LANES>>,
}

/// Orders that wait to be counted, each with a label.
pub struct Batch<C, T, const N: usize, const LANES: usize> {
    /// For each card, its row in each order.
    rows: [PerLeaf<u32, LANES>; N],
    /// What all the orders agree on.
    common: Order<N>,
    labels: Vec<T>,
    levels: [Level<C, LANES>; 2],
    steps: Steps<N>,
}

impl<C: Count, T: Copy, const N: usize, const LANES: usize> Batch<C, T, N, LANES> {
    pub fn new() -> Self {
        Self {
            rows: [PerLeaf([0; LANES]); N],
            common: Order([!0; N]),
            labels: Vec::new(),
            levels: from_fn(|_| Level { sets: vec![0], paths: Vec::new() }),
            steps: Steps::new(),
        }
    }

    pub fn is_full(&self) -> bool {
        self.labels.len() == LANES
    }

    #[inline(always)]
    pub fn push(&mut self, order: &Order<N>, label: T) {
        let lane = self.labels.len() % LANES;
        self.labels.push(label);
        for card in 0..N {
            self.rows[card].0[lane] = order.0[card];
        }
        for card in 0..N {
            self.common.0[card] &= order.0[card];
        }
    }

    /// Empties the batch. `take` gets each label, its count if that was found, and a way to its order.
    #[inline(always)]
    pub fn drain(
        &mut self,
        unnamed: u32,
        mut take: impl FnMut(T, Option<u128>, &dyn Fn() -> Order<N>),
    ) {
        if self.labels.is_empty() {
            return;
        }
        self.steps.obey(&self.common);
        let first = &mut self.levels[0];
        first.sets[0] = !unnamed;
        first.paths.clear();
        first.paths.push(PerLeaf(from_fn(|lane| C::from(lane < self.labels.len()))));
        let cards = unnamed.count_ones() as usize;
        let mut size = 0;
        while size < cards && self.add_a_card(size) {
            size += 1;
        }
        // The last level has a single set, the whole deck, and has it only once.
        for (lane, &label) in self.labels.iter().enumerate() {
            let order = || Order(from_fn(|card| self.rows[card].0[lane % LANES]));
            let count = self.levels[size % 2].paths[0].0[lane % LANES];
            let is_exact = size == cards && count != C::TOO_MANY;
            take(label, is_exact.then_some(count.into()), &order);
        }
        self.labels.clear();
        self.common = Order([!0; N]);
    }

    /// Returns whether the next level has room.
    #[inline(always)]
    fn add_a_card(&mut self, size: usize) -> bool {
        let Self { rows, levels: [even, odd], steps, .. } = self;
        let (from, to) = if size.is_multiple_of(2) { (even, odd) } else { (odd, even) };
        let none = C::from(false);
        let is_reached = |paths: &[C; LANES]| paths.iter().fold(none, |all, &it| all | it) != none;
        let sets = from.sets.iter().zip(&from.paths).map(|(&set, it)| (set, is_reached(&it.0)));
        let (steps, sets) = steps.list(sets, &mut to.sets);
        if sets > MOST_SETS {
            return false;
        }
        to.paths.clear();
        to.paths.resize(sets, PerLeaf([none; LANES]));
        let (sums, paths) = (&mut to.paths[..], &from.paths[..]);
        for &Step { from, card, larger, to } in steps {
            sums[to as usize].add(&paths[from as usize], &rows[card as usize % N], larger);
        }
        true
    }
}

impl<C: Count, const LANES: usize> PerLeaf<C, LANES> {
    /// Adds the `paths` of the leaves whose row lies within the `set`.
    #[inline(always)]
    fn add(&mut self, paths: &Self, rows: &PerLeaf<u32, LANES>, set: u32) {
        for lane in 0..LANES {
            self.0[lane] = self.0[lane].plus(paths.0[lane], rows.0[lane] & !set == 0);
        }
    }
}

/// Counts the extensions of one order among some of its `cards`, with no limit on their number.
///
/// This suits the loose orders that a batch gives up on: cards that no chain of comparisons joins
/// are counted apart, and then shuffled together.
pub fn count_alone(rows: &[u32], cards: u32, known: &mut FxHashMap<u32, u128>) -> u128 {
    if cards.count_ones() <= 1 {
        return 1;
    } else if let Some(&count) = known.get(&cards) {
        return count;
    }
    let members = || (0..rows.len()).filter(|card| cards >> card & 1 == 1);
    let (mut joined, mut before) = (cards & cards.wrapping_neg(), 0);
    while joined != before {
        before = joined;
        for row in members().map(|card| rows[card] & cards) {
            joined |= if row & joined != 0 { row } else { 0 };
        }
    }
    let count = if joined == cards {
        let weakest = members().filter(|&card| rows[card] & cards == 1 << card);
        weakest.map(|card| count_alone(rows, cards ^ 1 << card, known)).sum()
    } else {
        let all = u128::from(cards.count_ones());
        let shuffles = (0..joined.count_ones().into())
            .fold(1, |ways, drawn: u128| ways * (all - drawn) / (drawn + 1));
        shuffles * count_alone(rows, joined, known) * count_alone(rows, cards ^ joined, known)
    };
    known.insert(cards, count);
    count
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::Stream;

    #[test]
    fn batches_agree_with_orders_counted_alone() {
        let (mut stream, mut exact, mut too_large) = (Stream::dealing(1), 0, 0);
        for cards in 1..=20usize {
            let all = (1 << cards) - 1;
            let mut batch = Batch::<u32, u128, 32, 8>::new();
            for comparisons in (cards..4 * cards).step_by(cards.div_ceil(2)) {
                let mut order = Order(std::array::from_fn(|card| 1 << card));
                for _ in 0..comparisons {
                    let [a, b] = [0; 2].map(|_| stream.below(cards));
                    order = order.with(a.max(b), a.min(b), all);
                }
                batch.push(&order, count_alone(&order.0, all, &mut FxHashMap::default()));
            }
            batch.drain(all, |alone, count, _| {
                assert!(count.is_none_or(|count| count == alone));
                *(if count.is_some() { &mut exact } else { &mut too_large }) += 1;
            });
        }
        assert!(exact > 50 && too_large > 5, "{exact} and {too_large}");
        let unordered: [u32; 25] = std::array::from_fn(|card| 1 << card);
        assert_eq!(
            count_alone(&unordered, (1 << 25) - 1, &mut FxHashMap::default()),
            (1..=25).product()
        );
    }
}
