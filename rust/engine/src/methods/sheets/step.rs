//! A stage of steps on sheets. Every byte that is compared stays below 128, and no sum leaves its byte.

use crate::deals::BLOCK;
use crate::rules::Takes;
use crate::rules::TwoSeatRules;
use crate::simd::{OnWords, Twice, Words};

pub const MAX_CARDS: usize = 21;

const ONES: u64 = u64::MAX / 0xFF;

/// A byte for each game. The spare words keep rows off each other's cache sets.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row(pub [u64; BLOCK / 8 + 8]);

impl Default for Row {
    fn default() -> Self {
        Self([0; _])
    }
}

#[derive(Default)]
pub struct SheetRows {
    pub cards: [Row; MAX_CARDS],
    /// The size of seat 0's pile.
    pub first_pile: Row,
    /// All ones for a game that is going.
    pub going: Row,
    /// After a stage: the laps that a game began, and its steps in the last.
    pub laps: Row,
    pub steps: Row,
}

/// The rules, each the same in every byte.
pub struct SheetRules {
    cards: usize,
    highest_safe: u64,
    weakest: u64,
    /// By taker: seat 1's card ends up on the left by a constant, and by seat 0's being the higher.
    crosses: [[u64; 2]; 2],
}

impl SheetRules {
    pub fn new(two_seats: &TwoSeatRules, cards: usize, ranks: usize) -> Self {
        let all = |yes: bool| if yes { u64::MAX } else { 0 };
        Self {
            cards,
            highest_safe: ONES * (two_seats.lowest_upset(ranks) as u64 - 1),
            weakest: all(two_seats.takes == Takes::Weakest),
            crosses: [0, 1].map(|taker| {
                let [below, above] =
                    [false, true].map(|above| two_seats.gathers_first(taker, above) != taker);
                [all(below), all(below != above)]
            }),
        }
    }
}

/// Plays up to `laps` laps of each game, and saves the positions after the `before_saving` ones.
pub struct Stage<'a> {
    pub rules: &'a SheetRules,
    pub rows: &'a mut SheetRows,
    pub count: usize,
    /// Whether the size of seat 0's pile is odd. Each battle changes that in every game alike.
    pub is_odd: bool,
    /// Steps are counted in laps of this even length, so that both counts fit a byte.
    pub lap: usize,
    pub before_saving: usize,
    pub laps: usize,
}

impl OnWords for Stage<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Words>(self) {
        if V::LANES == 1 { self.on::<V>() } else { self.on::<Twice<V>>() }
    }
}

impl Stage<'_> {
    #[inline(always)]
    fn on<V: Words>(self) {
        let (rules, rows, zero, ones) = (self.rules, self.rows, V::splat(0), V::splat(ONES));
        let cards = rules.cards.min(MAX_CARDS);
        for index in (0..self.count.div_ceil(8)).step_by(V::LANES) {
            let mut places = [zero; MAX_CARDS + 3];
            for (place, row) in places[1..].iter_mut().zip(&rows.cards[..cards]) {
                *place = V::load(&row.0[index..]);
            }
            let first_pile = V::load(&rows.first_pile.0[index..]);
            let going = V::load(&rows.going.0[index..]);
            let mut sheet = Sheet { places: &mut places, first_pile, going, steps: zero };
            let (mut saved, mut saved_pile, mut laps) = (*sheet.places, first_pile, zero);

            for lap in 0..self.laps {
                if V::bits(!sheet.going.equals(zero)) == 0 {
                    break;
                }
                if lap == self.before_saving {
                    (saved, saved_pile) = (*sheet.places, sheet.first_pile);
                }
                (laps, sheet.steps) = (laps + (sheet.going & ones), sheet.steps & !sheet.going);
                for _ in 0..self.lap / 2 {
                    sheet.step(rules, self.is_odd);
                    sheet.step(rules, !self.is_odd);
                    if lap >= self.before_saving {
                        let mut differences = sheet.first_pile ^ saved_pile;
                        // The last card follows from the others.
                        for (&card, &saved) in sheet.places[1..cards].iter().zip(&saved[1..]) {
                            differences = differences | (card ^ saved);
                        }
                        sheet.going = sheet.going & differences.bytes_above(zero);
                    }
                }
            }

            for (place, row) in sheet.places[1..].iter().zip(&mut rows.cards[..cards]) {
                place.store(&mut row.0[index..]);
            }
            sheet.first_pile.store(&mut rows.first_pile.0[index..]);
            sheet.going.store(&mut rows.going.0[index..]);
            laps.store(&mut rows.laps.0[index..]);
            sheet.steps.store(&mut rows.steps.0[index..]);
        }
    }
}

/// A game that has stopped keeps the size of its piles and its steps. Its cards turn to garbage.
struct Sheet<'a, V> {
    /// The row of cards, from 1, with spare places at both ends.
    places: &'a mut [V; MAX_CARDS + 3],
    first_pile: V,
    going: V,
    steps: V,
}

impl<V: Words> Sheet<'_, V> {
    #[inline(always)]
    fn step(&mut self, rules: &SheetRules, is_odd: bool) {
        let (cards, zero, ones) = (rules.cards.min(MAX_CARDS), V::splat(0), V::splat(ONES));
        let (a, b) = (self.places[1], self.places[cards]);
        let above = a.bytes_above(b);
        let has_six = ones.bytes_above(a) | ones.bytes_above(b);
        let upset = has_six & (a | b).bytes_above(V::splat(rules.highest_safe));
        let first_takes = above ^ upset ^ V::splat(rules.weakest);
        let [[first, first_if], [second, second_if]] = rules.crosses;
        let crosses = V::blend(
            first_takes,
            V::splat(first) ^ (V::splat(first_if) & above),
            V::splat(second) ^ (V::splat(second_if) & above),
        );
        let pair = [V::blend(crosses, b, a), V::blend(crosses, a, b)];

        // The pair lands on places `size` and `size + 1`, for the size of seat 0's pile. What lies to
        // its left moves left, and what lies to its right moves right.
        let (mut reaches, mut before) = (!zero, zero);
        let (mut size, mut sizes) = (usize::from(is_odd), V::splat(ONES * u64::from(is_odd)));
        while size <= cards {
            let passes = self.first_pile.bytes_above(sizes);
            let [left, right, after] =
                [self.places[size], self.places[size + 1], self.places[size + 2]];
            self.places[size] = V::blend(passes, right, V::blend(reaches, pair[0], before));
            self.places[size + 1] = V::blend(passes, after, V::blend(reaches, pair[1], left));
            (reaches, before) = (passes, right);
            (size, sizes) = (size + 2, sizes + V::splat(2 * ONES));
        }

        let (one, gained) = (self.going & ones, self.going & first_takes & V::splat(2 * ONES));
        (self.first_pile, self.steps) = (self.first_pile + gained - one, self.steps + one);
        let all = V::splat(ONES * cards as u64);
        self.going =
            self.going & self.first_pile.bytes_above(zero) & all.bytes_above(self.first_pile);
    }
}
