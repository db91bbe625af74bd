//! The ways to add a card to the down-sets of one size.
//!
//! These *steps* are listed before any path is counted, so that the loop over the steps has no
//! branch to guess.

use std::array::from_fn;
use std::hint::select_unpredictable;

use super::order::Order;

/// Set number `from`, with one more `card`, is the `larger` set, whose number is `to`.
#[derive(Clone, Copy, Default)]
pub struct Step {
    pub from: u32,
    pub card: u32,
    pub larger: u32,
    pub to: u32,
}

pub struct Steps<const N: usize> {
    /// For each byte of a set of cards: the cards that take some card of that byte.
    takers: [[u32; 256]; 4],
    steps: Vec<Step>,
    /// By a set's hash: the last set with that hash, and the set's number in a count through all
    /// sizes.
    latest: Vec<(u32, u32)>,
    numbered: u32,
}

impl<const N: usize> Steps<N> {
    pub fn new() -> Self {
        Self { takers: [[0; _]; _], steps: Vec::new(), latest: Vec::new(), numbered: 0 }
    }

    /// From now on, a card is added only after all that it takes in this order.
    #[inline(always)]
    pub fn obey(&mut self, order: &Order<N>) {
        let mut columns = [0; N];
        for (card, row) in order.0.iter().enumerate() {
            for (other, column) in columns.iter_mut().enumerate() {
                *column |= ((row & !(1 << card)) >> other & 1) << card;
            }
        }
        for (takers, columns) in self.takers.iter_mut().zip(columns.as_chunks::<8>().0) {
            let (low, high) = (unions(&columns[..4]), unions(&columns[4..]));
            for (sixteen, high) in takers.as_chunks_mut::<16>().0.iter_mut().zip(high) {
                // Without the hint, AVX-512 would vectorise the outer loop, by scattering.
                let high = std::hint::black_box(high);
                *sixteen = from_fn(|set| low[set] | high);
            }
        }
    }

    /// Lists the steps from those of the `sets` whose flag says to go on. The sets that the steps
    /// reach are written to the start of `larger`, perhaps twice, and the second result is their
    /// number.
    #[inline(always)]
    pub fn list(
        &mut self,
        sets: impl ExactSizeIterator<Item = (u32, bool)>,
        larger: &mut Vec<u32>,
    ) -> (&[Step], usize) {
        if self.steps.len() < sets.len() * N {
            self.steps.resize(sets.len() * N, Step::default());
        }
        let mut count = 0;
        for (from, (set, goes_on)) in sets.enumerate() {
            let mut cards = !set & u32::from(goes_on).wrapping_neg();
            for (takers, left_out) in self.takers[..N / 8].iter().zip((!set).to_le_bytes()) {
                cards &= !takers[usize::from(left_out)];
            }
            let room = &mut self.steps[count..][..N];
            count += cards.count_ones() as usize;
            // Steps past the last are written too, and then written over.
            for four in room.as_chunks_mut::<4>().0 {
                for step in four {
                    (step.from, step.card) = (from as u32, cards.trailing_zeros());
                    step.larger = set | cards & cards.wrapping_neg();
                    cards &= cards.wrapping_sub(1);
                }
                if cards == 0 {
                    break;
                }
            }
        }
        let sets = self.number(count, larger);
        (&self.steps[..count], sets)
    }

    /// Fills in `to` for the first `steps` steps, and returns the number of sets that they reach.
    #[inline(always)]
    fn number(&mut self, steps: usize, sets: &mut Vec<u32>) -> usize {
        let hash_bits = (steps + 1).ilog2().min(13) + 5;
        if self.latest.len() < 1 << hash_bits || self.numbered > u32::MAX / 2 {
            (self.latest, self.numbered) = (vec![(0, 0); 1 << hash_bits], 0);
        }
        if sets.len() < steps {
            sets.resize(steps, 0);
        }
        let (latest, sets, first) = (&mut self.latest[..], &mut sets[..], self.numbered);
        let mut count = 0;
        for Step { larger, to, .. } in &mut self.steps[..steps] {
            let latest =
                &mut latest[(larger.wrapping_mul(0x9E37_79B1) >> (32 - hash_bits)) as usize];
            let is_new = (latest.0 != *larger) | (latest.1 < first);
            *to = select_unpredictable(is_new, count, latest.1.wrapping_sub(first));
            (sets[count as usize], *latest) = (*larger, (*larger, first + *to));
            count += u32::from(is_new);
        }
        self.numbered += count;
        count as usize
    }
}

/// The union of each choice among four masks.
#[inline(always)]
fn unions(masks: &[u32]) -> [u32; 16] {
    let chosen = |choice: u32, bit: usize| masks[bit] & (choice >> bit & 1).wrapping_neg();
    from_fn(|choice| (0..4).fold(0, |union, bit| union | chosen(choice as u32, bit)))
}
