//! The queue of cards, for nearly any rules and up to eight seats.
//!
//! The whole deck is one [`row`], in the order in which the cards were last laid, and each card has its
//! owner. A seat's pile is its own cards, in order, and the table is the end of the row. The deal
//! `5 2 / 3 / 4` is the row 5₀ 2₀ 3₁ 4₂. When each seat has laid a card it is 2₀ | 5₀ 3₁ 4₂, with the
//! table after the bar. Seat 0 takes, which only changes owners: 2₀ 5₀ 3₀ 4₀.
//!
//! To lay a card is one sweep along the row, and each game may do so for another seat, or for none. So
//! ties among some seats, seats that are out, covers and payments are all only masks of [`seats`]. A
//! [`step`] lays a layer of a [`battle`], or one card of a [`penalty`] game.

mod battle;
mod games;
mod gather;
mod judge;
mod penalty;
mod places;
mod planes;
mod row;
mod rules;
mod seats;
mod step;

use bytemuck::cast_slice_mut;

use self::places::Places;
use self::planes::Planes;
use self::rules::{CardRules, Kind};
use self::step::Steps;
use super::deal::Load;
use super::layout::{Layout, Line, Start};
use super::queue::{Pace, Play, Queue};
use super::stages::Stages;
use crate::cards::Code;
use crate::deals::Batch;
use crate::methods::tuned::Plan;
use crate::setup::Setup;
use crate::simd::Slices;

pub fn plan(kernel: Slices, setup: &Setup) -> Option<Plan<'_>> {
    let rules = CardRules::of(setup)?;
    Some(Box::new(move || {
        let planes = Planes::new(&rules, kernel.words(), setup.unit);
        Box::new(Stages::new(kernel, CardQueue { kernel, rules, planes, recoded: Vec::new() }))
    }))
}

struct CardQueue {
    kernel: Slices,
    rules: CardRules,
    planes: Planes,
    /// Room for deals whose cards are written as their penalties.
    recoded: Vec<Code>,
}

/// Runs some work that is compiled for 2, 4 or 8 seats.
macro_rules! for_seats {
    ($queue:expr, $work:ident, $job:expr) => {{
        let CardQueue { kernel, rules, planes, .. } = $queue;
        match rules.owner_bits {
            1 => kernel.run($work::<2, 1>(rules, planes, $job)),
            2 => kernel.run($work::<4, 2>(rules, planes, $job)),
            _ => kernel.run($work::<8, 3>(rules, planes, $job)),
        }
    }};
}

impl Queue for CardQueue {
    fn layout(&self) -> &Layout {
        &self.planes.layout
    }

    fn pace(&self) -> Pace {
        let CardRules { cards, card_bits, owner_bits, max_battles, lag, .. } = self.rules;
        let is_penalty_game = matches!(self.rules.kind, Kind::Penalties(_));
        Pace {
            first_stage: cards * if is_penalty_game { 16 } else { 4 },
            is_one_pass: false,
            packing_cost: if is_penalty_game { 8 } else { 4 },
            fewest_games: cards * (card_bits + owner_bits) / 12,
            max_battles,
            lag,
            needs_tags: false,
        }
    }

    fn deal(&mut self, batch: &Batch, first: usize, stack: &mut [Line]) -> Start {
        let Self { kernel, rules, planes, recoded } = self;
        let layout = &planes.layout;
        let mut slots = Vec::from_iter(0..rules.cards);
        let tricks = batch.tricks();
        for layer in tricks.start(batch.split.taken)..tricks.layers() {
            slots.swap(layer, rules.sizes[0] + layer);
        }
        let mut deals = batch.deals.part(first..batch.deals.count().min(first + layout.games));
        if let Kind::Penalties(penalties) = &rules.kind {
            deals = deals.recoded(&penalties.by_code, recoded);
        }
        kernel.run(Load { layout, bits: rules.card_bits, slots: &slots, deals, first, stack });

        let owners =
            (0..).zip(&rules.sizes).flat_map(|(seat, &size)| std::iter::repeat_n(seat, size));
        let bits =
            owners.flat_map(|seat: u64| (0..rules.owner_bits).map(move |bit| seat >> bit & 1));
        let words = &mut cast_slice_mut::<_, u64>(stack)[planes.owners * layout.words..];
        words
            .chunks_mut(layout.words)
            .zip(bits)
            .for_each(|(plane, bit)| plane.fill(bit.wrapping_neg()));
        Start::Deal
    }

    fn play(&self, play: Play) {
        for_seats!(self, Steps, play);
    }

    fn end_stage(&self, stack: &mut [Line], _: usize) {
        for_seats!(self, Places, stack);
    }
}
