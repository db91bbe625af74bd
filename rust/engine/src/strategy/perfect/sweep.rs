//! Settling the open positions of one layer from the values of the other layers.

use std::ops::Range;

use super::choices::Choice;
use super::hands::{Hands, Matrix};
use super::puzzle::OPEN;

/// The most positions in a block. A block then fits the cache, and each thread gets many blocks.
const BLOCK: usize = 1 << 15;

/// A part of a choice's matrix that still has open positions.
pub struct Block {
    pub choice: usize,
    /// Orders of what is left of the shorter pile, and of the longer.
    rows: Range<usize>,
    columns: Range<usize>,
}

/// A choice, with the positions that it leads to.
pub struct Step<'a> {
    pub choice: &'a Choice,
    /// The seat whose orders are the columns of the choice's own layer.
    pub longer: usize,
    pub next_values: &'a [u8],
    pub next_matrix: Matrix,
    /// By order of what is left of the taker's pile: its first order with the table under it.
    pub continuations: &'a [u32],
}

impl Block {
    pub fn all(choices: &[Choice], hands: &Hands, longer: usize) -> Vec<Self> {
        let parts =
            |count: usize, size| (0..count).step_by(size).map(move |at| at..count.min(at + size));
        let mut blocks = Vec::new();
        for (choice, Choice { rests, .. }) in choices.iter().enumerate() {
            let [rows, columns] = [1 - longer, longer].map(|seat| hands.orders(rests[seat]));
            for rows in parts(rows, (BLOCK / columns).max(1)) {
                let block = |columns| Self { choice, rows: rows.clone(), columns };
                blocks.extend(parts(columns, BLOCK).map(block));
            }
        }
        blocks
    }

    pub fn size(&self) -> usize {
        self.rows.len() * self.columns.len()
    }

    /// Where each row of the block lies in one of the choice's matrices.
    pub fn rows_in(&self, matrix: Matrix, longer: usize) -> impl Iterator<Item = Range<usize>> {
        let starts =
            self.rows.clone().map(move |row| matrix.start + row * matrix.strides[1 - longer]);
        starts.map(|start| start + self.columns.start..start + self.columns.end)
    }

    /// Settles the open `cells` that can be settled. `cells` has the block's values row by row, and
    /// `won` the value to write for each winner. Returns the number settled.
    pub fn settle(&self, step: &Step, cells: &mut [u8], won: [u8; 2], best: &mut Vec<u8>) -> usize {
        match step.choice.taker {
            0 => self.settle_by(u8::max, step, cells, won, best),
            _ => self.settle_by(u8::min, step, cells, won, best),
        }
    }

    #[inline(always)]
    fn settle_by(
        &self,
        better: impl Fn(u8, u8) -> u8 + Copy,
        step: &Step,
        cells: &mut [u8],
        won: [u8; 2],
        best: &mut Vec<u8>,
    ) -> usize {
        let Step {
            choice: Choice { taker, orders, .. },
            longer,
            next_values,
            next_matrix,
            continuations,
        } = *step;
        let [by_taker, by_other] = [*taker, 1 - taker].map(|seat| next_matrix.strides[seat]);
        let first = |own: usize, other: usize| {
            next_matrix.start
                + (continuations[own] as usize + orders.start) * by_taker
                + other * by_other
        };
        let settled = |best: u8| {
            if best > OPEN {
                won[0]
            } else if best < OPEN {
                won[1]
            } else {
                OPEN
            }
        };
        let before = count_open(cells);
        for (row, cells) in self.rows.clone().zip(cells.chunks_mut(self.columns.len())) {
            if *taker != longer && by_other == 1 && cells.len() >= 16 {
                // Each order of the table leads to a row that lines up with this one.
                if count_open(cells) == 0 {
                    continue;
                }
                let next =
                    |order| &next_values[first(row, self.columns.start) + order * by_taker..];
                best.clear();
                best.extend_from_slice(&next(0)[..cells.len()]);
                for order in 1..orders.len() {
                    best.iter_mut()
                        .zip(next(order))
                        .for_each(|(best, &it)| *best = better(*best, it));
                }
                for (cell, &best) in cells.iter_mut().zip(&*best) {
                    *cell = if *cell == OPEN { settled(best) } else { *cell };
                }
                continue;
            }
            each_open(cells, |index| {
                let column = self.columns.start + index;
                let at = if *taker == longer { first(column, row) } else { first(row, column) };
                let next = &next_values[at..];
                settled(match (orders.len(), by_taker) {
                    (1, _) => next[0],
                    (2, _) => better(next[0], next[by_taker]),
                    (count, 1) => next[..count].iter().copied().fold(next[0], better),
                    (count, _) => {
                        next.iter().step_by(by_taker).take(count).copied().fold(next[0], better)
                    }
                })
            });
        }
        before - count_open(cells)
    }
}

pub fn count_open(cells: &[u8]) -> usize {
    // Sums of single bytes take a whole vector at a time.
    let count = |chunk: &[u8]| chunk.iter().map(|&cell| u8::from(cell == OPEN)).sum::<u8>();
    cells.chunks(128).map(|chunk| usize::from(count(chunk))).sum()
}

/// Replaces each open cell by a value made from its index.
#[inline(always)]
fn each_open(cells: &mut [u8], mut value: impl FnMut(usize) -> u8) {
    let open = wide::u8x32::splat(OPEN);
    let (chunks, rest) = cells.as_chunks_mut::<32>();
    for (number, chunk) in chunks.iter_mut().enumerate() {
        let mask = wide::u8x32::from(*chunk).simd_eq(open).to_bitmask();
        for index in crate::masks::bits(mask.into()) {
            chunk[index % 32] = value(32 * number + index);
        }
    }
    for (index, cell) in (32 * chunks.len()..).zip(rest).filter(|(_, cell)| **cell == OPEN) {
        *cell = value(index);
    }
}
