//! Where each plane lies in a stack.

use std::ops::Range;

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};

use super::rules::SlicedRules;
use crate::game::Unit;
use crate::rules::Lead;
use crate::simd::Bits;

/// The most planes of a counter.
pub const COUNTER: usize = 32;
pub const TAG: usize = 16;

/// Memory that is aligned for any vector.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Line([u64; 8]);

/// The planes that say how a game stands.
#[derive(Clone, Copy)]
pub struct Flags<W> {
    pub going: W,
    /// The games that have stopped in this stage, for whatever reason.
    pub stopped: W,
    /// Of those: seat 1 holds the cards, nobody does, and a dispute was cut short.
    pub second_holds: W,
    pub nobody_holds: W,
    pub in_dispute: W,
    pub looped: W,
    pub unsettled: W,
}

const FLAGS: usize = 7;

impl<W: Bits> Flags<W> {
    /// Those of a stage that has yet to begin.
    #[inline(always)]
    pub fn new(going: W) -> Self {
        let mut planes = [W::all(false); FLAGS];
        planes[0] = going;
        Self::read(&planes)
    }

    #[inline(always)]
    pub fn stop(&mut self, games: W) {
        (self.going, self.stopped) = (self.going & !games, self.stopped | games);
    }

    #[inline(always)]
    pub fn read(planes: &[W]) -> Self {
        let [going, stopped, second_holds, nobody_holds, in_dispute, looped, unsettled] =
            *planes.first_chunk().expect("flags begin a stack");
        Self { going, stopped, second_holds, nobody_holds, in_dispute, looped, unsettled }
    }

    #[inline(always)]
    pub fn write(self, planes: &mut [W]) {
        let Self { going, stopped, second_holds, nobody_holds, in_dispute, looped, unsettled } =
            self;
        planes[..FLAGS].copy_from_slice(&[
            going,
            stopped,
            second_holds,
            nobody_holds,
            in_dispute,
            looped,
            unsettled,
        ]);
    }
}

/// The numbers of a stack's planes, in this order after its [`Flags`].
pub struct Layout {
    /// For each pair of the queue, seat 0's card and then seat 1's, lowest bit first.
    pub cards: usize,
    /// For each pair: seat 1 owns it.
    pub owners: usize,
    /// For each pair: it is still on the table.
    pub open: usize,
    /// Seat 1 leads. Before it lies a plane for each face-down layer of a dispute: number `i` says that
    /// more than `i` of them are still to come.
    pub leader: usize,
    pub tags: usize,
    /// Battles that were decided, disputes, and steps, each with room for [`COUNTER`] planes.
    pub counters: usize,
    /// How many of the counters are kept.
    pub kept: usize,
    /// The planes that make a game's state. The `open` ones between are always zero.
    pub state: [Range<usize>; 2],
    pub planes: usize,
    pub unit: Unit,
    /// The words and the games in a plane. Game `g` has bit `g / words` of word `g % words`.
    pub words: usize,
    pub games: usize,
}

impl Layout {
    pub fn new(rules: &SlicedRules, words: usize, unit: Unit) -> Self {
        let owners = FLAGS + 2 * rules.card_bits * rules.pairs;
        let (open, hidden) = (owners + rules.pairs, owners + 2 * rules.pairs);
        let leader = hidden + rules.face_down;
        let (tags, counters) = (leader + 1, leader + 1 + TAG);
        let kept = if unit == Unit::Battles { 1 } else { 3 };
        let state =
            [FLAGS..open, hidden - rules.depth..leader + usize::from(rules.lead != Lead::Fixed)];
        let (cards, planes, games) = (FLAGS, counters + kept * COUNTER, 64 * words);
        Self {
            cards,
            owners,
            open,
            leader,
            tags,
            counters,
            kept,
            state,
            planes,
            unit,
            words,
            games,
        }
    }

    /// The planes that a counter needs after so many steps, of two layers each.
    pub fn width_after(steps: usize) -> usize {
        (2 * steps + 2).ilog2() as usize + 1
    }

    /// Some planes of each counter that is kept.
    #[inline(always)]
    pub fn of_counters(&self, planes: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let starts = (0..self.kept).map(|counter| self.counters + counter * COUNTER);
        starts.map(move |start| start + planes.start..start + planes.end)
    }

    /// How many games of a stack are going.
    pub fn going(&self, stack: &[Line]) -> usize {
        cast_slice::<_, u64>(stack)[..self.words]
            .iter()
            .map(|word| word.count_ones() as usize)
            .sum()
    }

    /// Copies the state, and the battles so far.
    pub fn save(&self, stack: &[Line], saved: &mut [Line], width: usize) {
        let (from, to): (&[u64], &mut [u64]) = (cast_slice(stack), cast_slice_mut(saved));
        let (used, end) =
            ((self.counters + width) * self.words, (self.counters + COUNTER) * self.words);
        to[..used].copy_from_slice(&from[..used]);
        to[used..end].fill(0);
    }
}

/// As many stacks as are asked for.
pub struct Stacks {
    lines: Vec<Line>,
    each: usize,
}

impl Stacks {
    pub fn new(layout: &Layout) -> Self {
        Self { lines: Vec::new(), each: (layout.planes * layout.words).div_ceil(8) }
    }

    #[inline]
    pub fn two_from(&mut self, index: usize) -> [&mut [Line]; 2] {
        self.get(index + 1);
        self.lines[index * self.each..][..2 * self.each].split_at_mut(self.each).into()
    }

    #[inline]
    pub fn get(&mut self, index: usize) -> &mut [Line] {
        if self.lines.len() < (index + 1) * self.each {
            self.lines.resize((index + 1) * self.each, Line::zeroed());
        }
        &mut self.lines[index * self.each..][..self.each]
    }
}
