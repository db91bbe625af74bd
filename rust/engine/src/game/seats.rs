//! Sets of seats, as bits.

use std::ops::{BitAnd, BitOr, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Seats(u64);

impl Seats {
    pub const NONE: Self = Self(0);

    /// Seats 0 to `seats - 1`, for at most 63 seats.
    #[inline]
    pub const fn all(seats: usize) -> Self {
        Self((1 << seats) - 1)
    }

    #[inline]
    pub fn only(seat: usize) -> Self {
        Self(1 << seat)
    }

    #[inline]
    pub fn only_if(condition: bool, seat: usize) -> Self {
        Self(u64::from(condition) << seat)
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    #[inline]
    pub fn contains(self, seat: usize) -> bool {
        self.0 >> seat & 1 == 1
    }

    /// The first of these seats clockwise from `seat`, which may be one past the last.
    #[inline]
    pub fn first_from(self, seat: usize) -> usize {
        (self.0.rotate_right(seat as u32).trailing_zeros() as usize + seat) % 64
    }

    #[inline]
    pub fn ascending(self) -> impl Iterator<Item = usize> + Clone {
        self.clockwise_from(0)
    }

    #[inline]
    pub fn clockwise_from(self, seat: usize) -> impl Iterator<Item = usize> + Clone {
        let mut left = self.0.rotate_right(seat as u32);
        std::iter::from_fn(move || {
            let step = (left != 0).then(|| left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some((step + seat) % 64)
        })
    }
}

impl FromIterator<usize> for Seats {
    #[inline]
    fn from_iter<I: IntoIterator<Item = usize>>(seats: I) -> Self {
        seats.into_iter().fold(Self::NONE, |all, seat| all | Self::only(seat))
    }
}

impl BitOr for Seats {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Seats {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Seats {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// A value for each of a few seats. Unlike `array::from_fn` this function is always inlined, so the
/// values can stay in registers.
#[inline(always)]
pub fn each<T: Copy, const N: usize>(mut value: impl FnMut(usize) -> T) -> [T; N] {
    let mut values = [value(0); N];
    for (seat, slot) in values.iter_mut().enumerate().skip(1) {
        *slot = value(seat);
    }
    values
}
