//! Banked winnings from equal piles: the game is one pass, and whoever then owns more pairs wins.

use bytemuck::cast_slice_mut;

use super::planes::Planes;
use super::rules::{MOST_CARDS, PairRules};
use crate::methods::sliced::layout::{Flags, Line};
use crate::methods::sliced::numbers::{compare, count_one};
use crate::simd::{Bits, OnBits};

/// Ends the games of a stack that has played its pass.
pub struct Score<'a> {
    pub rules: &'a PairRules,
    pub planes: &'a Planes,
    pub stack: &'a mut [Line],
    pub width: usize,
}

impl OnBits for Score<'_> {
    type Output = ();

    #[inline(always)]
    fn run<W: Bits>(self) {
        let Self { rules, planes: at, stack, width } = self;
        let (planes, none): (&mut [W], _) = (cast_slice_mut(stack), W::all(false));
        let mut banks = [[none; MOST_CARDS.ilog2() as usize]; 2];
        for pair in 0..rules.pairs {
            let (owner, open) = (planes[at.owners + pair], planes[at.open + pair]);
            count_one(&mut banks[0], !(owner | open));
            count_one(&mut banks[1], owner);
        }
        let (differ, second_holds) = compare(&banks[1], &banks[0]);
        let (mut flags, in_dispute) = (Flags::read(planes), planes[at.open + rules.pairs - 1]);
        count_one(&mut planes[at.layout.counters..][..width], in_dispute);
        flags.stop(flags.going);
        Flags { second_wins: second_holds ^ W::all(rules.sheds), draws: !differ, ..flags }
            .write(planes);
    }
}
