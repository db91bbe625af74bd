//! The loops over a batch: its first pass, its deal into the queue, and a run of steps.

use super::rules::{LaneRules, PAIRS, Style};
use super::score::Score;
use super::step::Games;
use super::table::{LaneCard, Table};
use crate::deals::{BLOCK, Tricks};
use crate::simd::{OnWords, Twice, Words};

/// The spare words let the last vector run over, and keep columns off each other's cache sets.
pub const COLUMN: usize = BLOCK + 40;

/// A word for each game.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Column(pub [u64; COLUMN]);

/// A block's packed deals, and all the tricks of their first pass as each seat would gather them.
pub struct Passed<const PLANES: usize> {
    pub rows: [Column; PLANES],
    pub tricks: [[Column; PLANES]; 2],
}

pub struct Queue {
    /// The games that are going: a column for each word that [`Games::words`] visits.
    pub words: [Column; 24],
    pub verdicts: Column,
}

static TAGS: Column = {
    let mut tags = [0; COLUMN];
    let mut tag = 0;
    while tag < BLOCK {
        tags[tag] = (tag as u64) << Score::TAG;
        tag += 1;
    }
    Column(tags)
};

/// Fills [`Passed::tricks`].
pub struct FirstPass<'a, const PLANES: usize, const STYLE: Style> {
    pub rules: &'a LaneRules<u64>,
    pub first_pile: usize,
    pub tricks: Tricks,
    pub passed: &'a mut Passed<PLANES>,
    pub count: usize,
}

impl<const PLANES: usize, const STYLE: Style> OnWords for FirstPass<'_, PLANES, STYLE> {
    type Output = ();

    #[inline(always)]
    fn run<V: Words>(self) {
        let (rules, zero) = (self.rules.splat::<V>(), V::splat(0));
        let second_pile = V::splat(self.first_pile as u64 * self.rules.bits);
        for index in (0..self.count.min(BLOCK)).step_by(V::LANES) {
            let mut row = [zero; PLANES];
            for (word, rows) in row.iter_mut().zip(&self.passed.rows) {
                *word = V::load(&rows.0[index..]);
            }
            let mut tables = [Table::<V, PLANES, STYLE>::empty(); 2];
            let (mut tricks, mut place, mut size) = ([[zero; PLANES]; 2], zero, zero);
            for layer in 0..self.tricks.layers() {
                let takers = LaneCard::at(&rules, row, place, rules.bits);
                let others = LaneCard::at(&rules, row, place + second_pile, rules.bits);
                tables[0].lay(&rules, [takers, others]);
                tables[1].lay(&rules, [others, takers]);
                place = place + rules.bits;
                if self.tricks.0 >> layer & 1 == 1 {
                    for seat in 0..2 {
                        for (all, trick) in tricks[seat].iter_mut().zip(tables[seat].gathered(seat))
                        {
                            *all = *all | trick << size;
                        }
                    }
                    (tables, size) = ([Table::empty(); 2], place + place);
                }
            }
            for (tricks, columns) in tricks.into_iter().zip(&mut self.passed.tricks) {
                for (word, column) in tricks.into_iter().zip(columns) {
                    word.store(&mut column.0[index..]);
                }
            }
        }
    }
}

/// Fills the queue with the positions after the first pass. These numbers are in cards, by seat.
pub struct FillQueue<'a, const PLANES: usize, const STYLE: Style> {
    pub rules: &'a LaneRules<u64>,
    pub passed: &'a Passed<PLANES>,
    /// Where in a row the unplayed cards start.
    pub starts: [usize; 2],
    pub unplayed: [usize; 2],
    pub won: [usize; 2],
    pub score: Score,
    pub queue: &'a mut Queue,
    pub count: usize,
}

impl<const PLANES: usize, const STYLE: Style> OnWords for FillQueue<'_, PLANES, STYLE> {
    type Output = ();

    #[inline(always)]
    fn run<V: Words>(self) {
        let bits = |cards: usize| cards as u64 * self.rules.bits;
        let ones = |cards: usize| !u64::MAX.unbounded_shl(bits(cards) as u32);
        for index in (0..self.count.min(BLOCK)).step_by(V::LANES) {
            let mut games = Games::<V, PLANES, STYLE>::empty();
            for seat in 0..2 {
                let (unplayed, won) = (self.unplayed[seat], self.won[seat]);
                for plane in 0..PLANES {
                    let row = V::load(&self.passed.rows[plane].0[index..]);
                    let tricks = V::load(&self.passed.tricks[seat][plane].0[index..]);
                    let top = (row >> V::splat(bits(self.starts[seat]))) & V::splat(ones(unplayed));
                    let under =
                        (tricks >> V::splat(bits(seat * self.won[0]))) & V::splat(ones(won));
                    games.piles[seat][plane] = top | under << V::splat(bits(unplayed));
                }
                games.sizes[seat] = V::splat(bits(unplayed + won));
            }
            games.score = V::load(&TAGS.0[index..]) | V::splat(self.score.0);
            let mut column = 0;
            games.words(
                false,
                #[inline(always)]
                |word| {
                    word.store(&mut self.queue.words[column].0[index..]);
                    column += 1;
                },
            );
        }
    }
}

/// Plays some steps of each game in the queue, and returns how many are still going.
pub struct Run<'a, const PLANES: usize, const STYLE: Style> {
    pub rules: &'a LaneRules<u64>,
    pub queue: &'a mut Queue,
    pub going: usize,
    pub stopped: usize,
    pub steps: usize,
    pub seeks_cycles: bool,
    /// Whether the queue holds saved positions yet.
    pub has_saved: bool,
    pub window: u64,
}

impl<const PLANES: usize, const STYLE: Style> OnWords for Run<'_, PLANES, STYLE> {
    type Output = usize;

    #[inline(always)]
    fn run<V: Words>(self) -> usize {
        // Two vectors overlap their latencies, where there are registers enough for both.
        let has_room = match V::LANES {
            1 => false,
            4 => PLANES == 1 && STYLE == PAIRS,
            _ => PLANES == 1 || STYLE == PAIRS,
        };
        match (has_room, self.seeks_cycles) {
            (true, true) => self.on::<Twice<V>, true>(),
            (true, false) => self.on::<Twice<V>, false>(),
            (false, true) => self.on::<V, true>(),
            (false, false) => self.on::<V, false>(),
        }
    }
}

impl<const PLANES: usize, const STYLE: Style> Run<'_, PLANES, STYLE> {
    #[inline(always)]
    fn on<V: Words, const SEEKS_CYCLES: bool>(self) -> usize {
        let (rules, Queue { words, verdicts }) = (self.rules.splat::<V>(), self.queue);
        let (count, mut kept, mut stopped) = (self.going.min(BLOCK), 0, self.stopped);
        for index in (0..count).step_by(V::LANES) {
            let mut games = Games::<V, PLANES, STYLE>::empty();
            let mut column = 0;
            games.words(
                SEEKS_CYCLES && self.has_saved,
                #[inline(always)]
                |word| {
                    *word = V::load(&words[column].0[index..]);
                    column += 1;
                },
            );
            if SEEKS_CYCLES {
                games.save(V::splat(self.window));
            }
            let mut going = games.can_go_on(&rules);
            // Without ties each battle moves one card across, so no cycle has an odd length.
            let in_twos = SEEKS_CYCLES && STYLE == PAIRS;
            for _ in 0..self.steps >> usize::from(in_twos) {
                if V::LANES == 1 && V::bits(going) == 0 {
                    break;
                }
                if in_twos {
                    going = going & games.step::<false>(&rules, going);
                }
                going = games.step::<SEEKS_CYCLES>(&rules, going);
            }

            let present = (1 << (count - index).min(V::LANES)) - 1;
            let (goes_on, stops) = (V::bits(going) & present, !V::bits(going) & present);
            games.verdicts::<SEEKS_CYCLES>(&rules).pack(stops, &mut verdicts.0[stopped % BLOCK..]);
            let mut column = 0;
            games.words(
                SEEKS_CYCLES,
                #[inline(always)]
                |word| {
                    word.pack(goes_on, &mut words[column].0[kept % BLOCK..]);
                    column += 1;
                },
            );
            let count = if V::LANES == 1 { goes_on } else { goes_on.count_ones() } as usize;
            kept += count;
            stopped += V::LANES - count;
        }
        kept
    }
}
