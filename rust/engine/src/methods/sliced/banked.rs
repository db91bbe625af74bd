//! Banked winnings from equal piles: the game is one pass, and whoever then owns more pairs wins.

use bytemuck::cast_slice_mut;

use super::layout::{Flags, Layout, Line};
use super::numbers::{compare, count_two};
use super::rules::{MOST_CARDS, SlicedRules};
use crate::simd::{Bits, OnBits};

/// Ends the games of a stack that has played its pass.
pub struct Score<'a> {
    pub rules: &'a SlicedRules,
    pub layout: &'a Layout,
    pub stack: &'a mut [Line],
    pub width: usize,
}

impl OnBits for Score<'_> {
    type Output = ();

    #[inline(always)]
    fn run<W: Bits>(self) {
        let Self { rules, layout, stack, width } = self;
        let (planes, none): (&mut [W], _) = (cast_slice_mut(stack), W::all(false));
        let mut banks = [[none; MOST_CARDS.ilog2() as usize]; 2];
        for pair in 0..rules.pairs {
            let (owner, open) = (planes[layout.owners + pair], planes[layout.open + pair]);
            count_two(&mut banks[0], !(owner | open), none);
            count_two(&mut banks[1], owner, none);
        }
        let (differ, second_holds) = compare(&banks[1], &banks[0]);
        let (mut flags, in_dispute) = (Flags::read(planes), planes[layout.open + rules.pairs - 1]);
        count_two(&mut planes[layout.counters..][..width], in_dispute, none);
        flags.stop(flags.going);
        Flags { second_holds, nobody_holds: !differ, ..flags }.write(planes);
    }
}
