//! The backend for any CPU: one lane.

use std::hint::select_unpredictable;
use std::ops::Not;

use super::{OnWords, Words};

#[inline(never)]
pub fn on_words<W: OnWords>(work: W) -> W::Output {
    work.run::<Word>()
}

#[derive(Clone, Copy)]
struct Word(u64);

operators! { Word; |a, b|
    BitAnd bitand a & b;
    BitOr bitor a | b;
    BitXor bitxor a ^ b;
    Add add a.wrapping_add(b);
    Sub sub a.wrapping_sub(b);
    Shl shl a.wrapping_shl(b as u32);
    Shr shr a.wrapping_shr(b as u32);
}

impl Not for Word {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl Words for Word {
    const LANES: usize = 1;
    type Mask = bool;

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self(word)
    }

    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        Self(words[0])
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        words[0] = self.0;
    }

    #[inline(always)]
    fn pack(self, _: u32, words: &mut [u64]) {
        words[0] = self.0;
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        Self(u64::from(self.0 as u32) * u64::from(other.0 as u32))
    }

    #[inline(always)]
    fn equals(self, other: Self) -> bool {
        self.0 == other.0
    }

    #[inline(always)]
    fn exceeds(self, other: Self) -> bool {
        self.0.cast_signed() > other.0.cast_signed()
    }

    #[inline(always)]
    fn only(self, mask: bool) -> Self {
        Self::select(mask, self, Self(0))
    }

    #[inline(always)]
    fn select(mask: bool, yes: Self, no: Self) -> Self {
        Self(select_unpredictable(mask, yes.0, no.0))
    }

    #[inline(always)]
    fn bits(mask: bool) -> u32 {
        mask.into()
    }
}
