//! The weight of seat 0's hand, read straight from a block of deals.

use std::ops::Range;

use crate::deals::{Batch, Deals, Packing};

/// The bits that index a table of several packed cards. It then fits the fastest cache.
const TABLE_BITS: usize = 12;

#[derive(Clone, Debug)]
pub struct Hands {
    by_code: Vec<i64>,
    /// For each value of a few packed cards: their weight, less the weight of the same number of
    /// cards of code 0.
    table: Vec<i64>,
    /// The weight of each hand that was last asked for.
    pub weights: Vec<i64>,
}

impl Hands {
    pub fn new(by_code: Vec<i64>) -> Self {
        Self { by_code, table: Vec::new(), weights: Vec::new() }
    }

    pub fn weigh(&self, codes: &[u16]) -> i64 {
        codes.iter().map(|&code| self.by_code[usize::from(code)]).sum()
    }

    /// Weighs the hands of some games. All the deals of a merged group have the same two hands.
    pub fn weigh_all(&mut self, batch: &Batch, tags: Range<usize>) {
        let size = batch.setup.sizes[0];
        let mut weights = std::mem::take(&mut self.weights);
        weights.clear();
        match batch.deals.part(tags.clone()) {
            Deals::Rows { codes, width, .. } => {
                weights.extend(codes.chunks_exact(width).map(|row| self.weigh(&row[..size])));
            }
            Deals::Shuffles { .. } => {
                let mut codes = Vec::new();
                for tag in tags {
                    batch.codes(tag, &mut codes);
                    weights.push(self.weigh(&codes[..size]));
                }
            }
            Deals::Passes { planes, packing, tricks } => {
                let few = self.fill_table(packing);
                let below = |place: usize| (1u64 << (place * packing.bits)) - 1;
                // Seat 0 has the other pile's cards in the tricks that seat 1 takes.
                let swapped = below(tricks.layers()) & !below(tricks.start(batch.split.taken));
                let (own, shift) = (below(size) & !swapped, size * packing.bits);
                let (width, mask) = (few * packing.bits, below(few));
                weights.resize(planes[0].len(), size as i64 * self.by_code[0]);
                for from in (0..shift).step_by(width) {
                    let part = |word: u64| (word & own | word >> shift & swapped) >> from & mask;
                    let lows = weights.iter_mut().zip(planes[0]);
                    if packing.planes == 1 {
                        lows.for_each(|(sum, &low)| *sum += self.table[part(low) as usize]);
                    } else {
                        for ((sum, &low), &high) in lows.zip(planes[1]) {
                            *sum += self.table[(part(low) | part(high) << width) as usize];
                        }
                    }
                }
            }
        }
        self.weights = weights;
    }

    /// Returns how many cards an entry covers. A job has only one packing.
    fn fill_table(&mut self, packing: Packing) -> usize {
        let few = TABLE_BITS / (packing.bits * packing.planes);
        let width = few * packing.bits;
        if self.table.is_empty() {
            let entry = |index: u64| {
                let planes: [&[u64]; 2] = [&[index], &[index >> width]];
                let codes = (0..few).map(|place| usize::from(packing.code(planes, 0, place)));
                codes.filter_map(|code| Some(self.by_code.get(code)? - self.by_code[0])).sum()
            };
            self.table = (0..1 << (width * packing.planes)).map(entry).collect();
        }
        few
    }
}
