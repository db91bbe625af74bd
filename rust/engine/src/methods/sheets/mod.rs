//! Distinct cards in long games: a game in each *byte* of a vector.
//!
//! A position is one row of all the cards: seat 0's pile from the left end and seat 1's from the right,
//! with their bottoms meeting. A battle takes off both ends and puts the pair where they meet. A *sheet*
//! has a vector for each place of that row, so a step costs two blends a place, for all its games at once.
//!
//! That is several times quicker than a word for each pile. But games are dear to pack together, so
//! sheets are for decks whose games nearly all go on until they repeat: those of an odd size. With an
//! even size they took 15 to 40% longer than lanes.

mod step;

use bytemuck::{cast_slice, cast_slice_mut};
use step::{MAX_CARDS, SheetRows, SheetRules, Stage};

use super::cycle_window::{CycleWindow, MAX_STEPS};
use super::{Ending, Plan, Tuned, Verdict};
use crate::deals::{BLOCK, Batch, Deals};
use crate::error::Result;
use crate::rules::TwoSeatRules;
use crate::setup::Setup;
use crate::simd::Kernel;
use crate::simd::Lanes;
use crate::stop::StopCheck;

const SHORTEST_LAP: usize = 16;

pub(super) fn plan(kernel: Kernel, setup: &Setup) -> Option<Plan<'_>> {
    let lanes = Lanes::on(kernel)?;
    let two_seats =
        setup.two_seats.filter(|two_seats| !two_seats.has_chance() && !two_seats.can_tie)?;
    let (cards, ranks) = (setup.dealt(), setup.ranks.count());
    let fits = cards % 2 == 1 && (9..=MAX_CARDS).contains(&cards) && ranks <= 64;
    fits.then_some(Box::new(move || {
        Box::new(SheetMethod {
            lanes,
            two_seats,
            rules: SheetRules::new(&two_seats, cards, ranks),
            dealt: vec![[0; BLOCK]; cards],
            rows: Box::default(),
            tags: Vec::new(),
            cycle_window: CycleWindow::FIRST,
        })
    }))
}

struct SheetMethod {
    lanes: Lanes,
    two_seats: TwoSeatRules,
    rules: SheetRules,
    /// By place in a deal, and then by tag.
    dealt: Vec<[u8; BLOCK]>,
    /// The games that are going, and their tags.
    rows: Box<SheetRows>,
    tags: Vec<usize>,
    cycle_window: CycleWindow,
}

impl Tuned for SheetMethod {
    fn load(&mut self, deals: Deals) {
        for (place, cards) in self.dealt.iter_mut().enumerate() {
            for (tag, card) in cards.iter_mut().enumerate().take(deals.count()) {
                *card = match deals {
                    Deals::Rows { codes, width, .. } => codes[tag * width + place],
                    Deals::Passes { planes, packing, .. } => packing.code(planes, tag, place),
                } as u8;
            }
        }
    }

    fn play(
        &mut self,
        batch: &Batch,
        verdicts: &mut Vec<Verdict>,
        stop: &mut StopCheck,
    ) -> Result<()> {
        self.deal(batch);
        let (mut played, mut before_saving) =
            (0, self.cycle_window.before_saving().div_ceil(SHORTEST_LAP));
        while !self.tags.is_empty() && played < MAX_STEPS / 2 {
            let lap = (played / 128 + 1).next_multiple_of(SHORTEST_LAP);
            let saved_at = played + before_saving * lap;
            let laps = before_saving + self.cycle_window.window.max(saved_at).div_ceil(lap);
            let (count, is_odd) = (self.tags.len(), batch.setup.sizes[0] % 2 == 1);
            let (going, spare) = cast_slice_mut(&mut self.rows.going.0).split_at_mut(count);
            going.fill(u8::MAX);
            spare.fill(0);
            stop.spend(count * laps)?;
            let (rules, rows) = (&self.rules, &mut *self.rows);
            self.lanes.run(Stage { rules, rows, count, is_odd, lap, before_saving, laps });
            self.sift([played, saved_at, lap].map(|n| n as u64), batch.setup.max_battles, verdicts);
            (played, before_saving) = (played + laps * lap, 0);
        }
        verdicts.extend(self.tags.iter().map(|&tag| Verdict::bare(tag, Ending::Unsettled)));
        self.cycle_window.learn(verdicts);
        Ok(())
    }
}

impl SheetMethod {
    fn deal(&mut self, batch: &Batch) {
        let (first_pile, cards) = (batch.setup.sizes[0], self.dealt.len());
        // Every trick is one layer, and seat 1 takes those from the split on.
        let swapped = batch.split.taken..batch.tricks().layers();
        for (place, dealt) in self.dealt.iter().enumerate() {
            let (seat, layer) =
                place.checked_sub(first_pile).map_or((0, place), |layer| (1, layer));
            let is_left = (seat == 0) != swapped.contains(&layer);
            let row = &mut self.rows.cards[if is_left { layer } else { cards - 1 - layer }];
            cast_slice_mut(&mut row.0)[..BLOCK].copy_from_slice(dealt);
        }
        cast_slice_mut(&mut self.rows.first_pile.0).fill(first_pile as u8);
        self.tags.clear();
        self.tags.extend(0..batch.deals.count());
    }

    /// Gives a verdict for each game that stopped in a stage, and packs the others together.
    fn sift(
        &mut self,
        [played, saved_at, lap]: [u64; 3],
        max_battles: u64,
        verdicts: &mut Vec<Verdict>,
    ) {
        let SheetRows { cards, first_pile, going, laps, steps } = &mut *self.rows;
        let [going, laps, steps] = [going, laps, steps].map(|row| cast_slice::<_, u8>(&row.0));
        let (size, mut kept) = (self.dealt.len(), Vec::new());
        for (game, &held) in
            cast_slice::<_, u8>(&first_pile.0)[..self.tags.len()].iter().enumerate()
        {
            if going[game] != 0 {
                kept.push(game);
                continue;
            }
            let battles = played + (u64::from(laps[game]) - 1) * lap + u64::from(steps[game]);
            let tag = self.tags[game];
            verdicts.push(
                match Ending::of(&self.two_seats, [held > 0, usize::from(held) < size], false) {
                    // Each battle moves one card across, so the length is even, as a rotating lead needs.
                    Ending::Endless => {
                        Verdict::endless(tag, battles - saved_at, battles, max_battles)
                    }
                    ending => Verdict::ended(tag, ending, [battles, 0, 2 * battles], max_battles),
                },
            );
        }
        for row in cards[..size].iter_mut().chain([first_pile]) {
            let row: &mut [u8] = cast_slice_mut(&mut row.0);
            kept.iter().enumerate().for_each(|(to, &from)| row[to] = row[from]);
        }
        self.tags = kept.iter().map(|&from| self.tags[from]).collect();
    }
}
