//! What is known of which card takes which.

use std::array::from_fn;

use super::roots::Root;
use super::rules::TreeRules;

/// A row for each card, with a bit for itself and for each card that it is known to take.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub struct Order<const N: usize>(pub [u32; N]);

impl<const N: usize> Order<N> {
    /// What is known at a root.
    pub fn at(root: &Root, rules: &TreeRules) -> Self {
        let mut order = Self(from_fn(|card| 1 << card));
        for (&named, other) in
            root.named.iter().flat_map(|it| (0..rules.cards).map(move |other| (it, other)))
        {
            match root.named_takes(rules, [named, other]) {
                _ if named == other => {}
                Some(true) => order.0[named] |= 1 << other,
                _ => order.0[other] |= 1 << named,
            }
        }
        let tricks = root.tricks(rules).filter(|&trick| root.named_takes(rules, trick).is_none());
        tricks.fold(order, |order, [taker, other]| order.with(taker, other, root.unnamed))
    }

    #[inline(always)]
    pub fn takes(&self, one: usize, other: usize) -> usize {
        (self.0[one % N] >> (other % 32) & 1) as usize
    }

    /// This order, once one unnamed card is known to take another.
    #[inline(always)]
    pub fn with(&self, taker: usize, other: usize, unnamed: u32) -> Self {
        let (bit, taken) = (1 << (taker % 32), self.0[other % N] & unnamed);
        let mut rows = self.0;
        for row in &mut rows {
            *row |= taken & u32::from(*row & bit != 0).wrapping_neg();
        }
        Self(rows)
    }
}
