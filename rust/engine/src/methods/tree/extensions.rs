//! Counting the linear extensions of many orders at once.
//!
//! An extension lists the cards from the weakest up, so each of its beginnings is a *down-set*: it
//! holds all that its cards take. The extensions are the paths from the empty set to the whole deck that
//! add a card at a time, and they are counted size by size.
//!
//! Neighbouring leaves have nearly the same down-sets. So one walk serves a batch of them, with a lane
//! for each, and the cost of finding the sets is shared.

use std::ops::Add;

use rustc_hash::FxHashMap;

use super::order::Order;

/// A batch gives up if it has more down-sets of one size, which bounds its memory.
const MOST_SETS: usize = 1 << 13;

/// A float in which paths are counted. Unlike an integer, it shows when it has grown too large.
pub trait Count: Copy + Default + Add<Output = Self> {
    const ONE: Self;

    fn only(self, keep: bool) -> Self;
    /// Bits that are all zero only if the number is.
    fn bits(self) -> u32;
    /// `None` if it may have been rounded. No down-set has more paths than the whole deck, so a small
    /// total was exact all the way.
    fn exact(self) -> Option<u128>;
}

macro_rules! count_in {
    ($($float:ty, $word:ty;)+) => {$(
        impl Count for $float {
            const ONE: Self = 1.0;

            #[inline(always)]
            fn only(self, keep: bool) -> Self {
                Self::from_bits(self.to_bits() & <$word>::from(keep).wrapping_neg())
            }

            #[inline(always)]
            fn bits(self) -> u32 {
                (self.to_bits() >> (<$word>::BITS - 32)) as u32
            }

            #[inline(always)]
            fn exact(self) -> Option<u128> {
                (self < (1u64 << Self::MANTISSA_DIGITS) as Self).then_some((self as $word).into())
            }
        }
    )+};
}
count_in! { f32, u32; f64, u64; }

#[derive(Clone, Copy)]
#[repr(align(64))]
struct PerLeaf<T, const LANES: usize>([T; LANES]);

/// The down-sets of one size, and the paths to each. A set may stand here twice, with its paths shared
/// out, which changes no total.
struct Level<C, const LANES: usize> {
    sets: Vec<u32>,
    paths: Vec<PerLeaf<C, LANES>>,
    len: usize,
}

/// Orders that wait to be counted, each with a label.
pub struct Batch<C, T, const N: usize, const LANES: usize> {
    /// For each card, its row in each order.
    rows: [PerLeaf<u32, LANES>; N],
    /// What all the orders agree on.
    common: Order<N>,
    labels: Vec<T>,
    levels: [Level<C, LANES>; 2],
    /// By a set's hash: where it was last put.
    places: Vec<u32>,
}

impl<C: Count, T: Copy, const N: usize, const LANES: usize> Batch<C, T, N, LANES> {
    pub fn new() -> Self {
        let level = || Level { sets: vec![0], paths: vec![PerLeaf([C::ONE; LANES])], len: 0 };
        Self {
            rows: [PerLeaf([0; LANES]); N],
            common: Order([!0; N]),
            labels: Vec::new(),
            levels: [level(), level()],
            places: Vec::new(),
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
        let first = &mut self.levels[0];
        (first.sets[0], first.len) = (!unnamed, 1);
        for (lane, paths) in first.paths[0].0.iter_mut().enumerate() {
            *paths = C::ONE.only(lane < self.labels.len());
        }
        let cards = unnamed.count_ones() as usize;
        let mut size = 0;
        while size < cards && self.levels[size % 2].len <= MOST_SETS {
            self.add_a_card(size);
            size += 1;
        }
        // Only the whole deck is left, and it is never there twice.
        for (lane, &label) in self.labels.iter().enumerate() {
            let order = || Order(std::array::from_fn(|card| self.rows[card].0[lane % LANES]));
            let count = self.levels[size % 2].paths[0].0[lane % LANES].exact();
            take(label, count.filter(|_| size == cards), &order);
        }
        self.labels.clear();
        self.common = Order([!0; N]);
    }

    #[inline(always)]
    fn add_a_card(&mut self, size: usize) {
        let Self { rows, common, levels: [even, odd], places, .. } = self;
        let (from, to) = if size.is_multiple_of(2) { (even, odd) } else { (odd, even) };
        let hash_bits = from.len.ilog2() + 7;
        if places.len() < 1 << hash_bits {
            places.resize(1 << hash_bits, 0);
        }
        let mut len = 0;
        for (&set, paths) in from.sets[..from.len].iter().zip(&from.paths) {
            if to.sets.len() <= len + N {
                to.sets.resize(2 * (len + N), 0);
                to.paths.resize(2 * (len + N), *paths);
            }
            let mut cards = 0;
            for card in 0..N {
                cards |= if common.0[card] & !set == 1 << card { 1u32 << card } else { 0 };
            }
            while cards != 0 {
                let card = cards.trailing_zeros() as usize % N;
                cards &= cards - 1;
                let larger = set | 1 << card;
                let place =
                    &mut places[(larger.wrapping_mul(0x9E37_79B1) >> (32 - hash_bits)) as usize];
                let seen = (*place as usize).min(len);
                let is_new = (seen == len) | (to.sets[seen] != larger);
                let index = std::hint::select_unpredictable(is_new, len, seen);
                let (sums, mut reached) = (&mut to.paths[index].0, 0);
                for (lane, sum) in sums.iter_mut().enumerate() {
                    let more = paths.0[lane].only(rows[card].0[lane] & !larger == 0);
                    reached |= more.bits();
                    *sum = sum.only(!is_new) + more;
                }
                (to.sets[index], *place) = (larger, index as u32);
                len += usize::from(is_new & (reached != 0));
            }
        }
        to.len = len;
    }
}

/// The extensions of one order among some of its `cards`, however many they are.
///
/// It suits the loose orders that a batch gives up on: cards that no chain of comparisons joins are
/// counted apart, and then shuffled together.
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
        let (mut stream, mut exact, mut rounded) = (Stream::dealing(1), 0, 0);
        for cards in 1..=20usize {
            let all = (1 << cards) - 1;
            let mut batch = Batch::<f32, u128, 32, 8>::new();
            for comparisons in (cards..4 * cards).step_by(cards.div_ceil(2)) {
                let mut order = Order(std::array::from_fn(|card| 1 << card));
                for _ in 0..comparisons {
                    let [a, b] = [0; 2].map(|_| stream.below(cards as u64) as usize);
                    order = order.with(a.max(b), a.min(b), all);
                }
                batch.push(&order, count_alone(&order.0, all, &mut FxHashMap::default()));
            }
            batch.drain(all, |alone, count, _| {
                assert!(count.is_none_or(|count| count == alone));
                *(if count.is_some() { &mut exact } else { &mut rounded }) += 1;
            });
        }
        assert!(exact > 50 && rounded > 5, "{exact} and {rounded}");
        let unordered: [u32; 25] = std::array::from_fn(|card| 1 << card);
        assert_eq!(
            count_alone(&unordered, (1 << 25) - 1, &mut FxHashMap::default()),
            (1..=25).product()
        );
    }
}
