//! Two vectors as one, so that a step's chain of latencies has another to overlap with.

use std::ops::Not;

use super::{Mask, Words};

#[derive(Clone, Copy)]
pub struct Twice<V>([V; 2]);

operators! { Twice<V: Mask>; |a, b|
    BitAnd bitand [a[0] & b[0], a[1] & b[1]];
    BitOr bitor [a[0] | b[0], a[1] | b[1]];
}

impl<M: Mask> Not for Twice<M> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self([!self.0[0], !self.0[1]])
    }
}

operators! { Twice<V: Words>; |a, b|
    BitXor bitxor [a[0] ^ b[0], a[1] ^ b[1]];
    Add add [a[0] + b[0], a[1] + b[1]];
    Sub sub [a[0] - b[0], a[1] - b[1]];
    Shl shl [a[0] << b[0], a[1] << b[1]];
    Shr shr [a[0] >> b[0], a[1] >> b[1]];
}

impl<V: Words> Words for Twice<V> {
    const LANES: usize = 2 * V::LANES;
    type Mask = Twice<V::Mask>;

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self([V::splat(word); 2])
    }

    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        Self([V::load(words), V::load(&words[V::LANES..])])
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        self.0[0].store(words);
        self.0[1].store(&mut words[V::LANES..]);
    }

    #[inline(always)]
    fn pack(self, lanes: u32, words: &mut [u64]) {
        let first = lanes % (1 << V::LANES);
        self.0[0].pack(first, words);
        self.0[1].pack(lanes >> V::LANES, &mut words[first.count_ones() as usize..]);
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        Self([self.0[0].times(other.0[0]), self.0[1].times(other.0[1])])
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self::Mask {
        Twice([self.0[0].equals(other.0[0]), self.0[1].equals(other.0[1])])
    }

    #[inline(always)]
    fn exceeds(self, other: Self) -> Self::Mask {
        Twice([self.0[0].exceeds(other.0[0]), self.0[1].exceeds(other.0[1])])
    }

    #[inline(always)]
    fn only(self, mask: Self::Mask) -> Self {
        Self([self.0[0].only(mask.0[0]), self.0[1].only(mask.0[1])])
    }

    #[inline(always)]
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self {
        Self([V::select(mask.0[0], yes.0[0], no.0[0]), V::select(mask.0[1], yes.0[1], no.0[1])])
    }

    #[inline(always)]
    fn bits(mask: Self::Mask) -> u32 {
        V::bits(mask.0[0]) | V::bits(mask.0[1]) << V::LANES
    }
}
