//! The rules as the constants of a step.

use crate::deals::Packing;
use crate::game::Unit;
use crate::methods::Ending;
use crate::rules::TwoSeatRules;
use crate::rules::{Gather, LowestBeats, Pickup, Short};
use crate::setup::Setup;
use crate::simd::Words;

/// A step is compiled for each *style* of table, so that the common ones pay for no other.
pub type Style = u8;
/// No two cards tie, so the table is always one pair.
pub const PAIRS: Style = 0;
pub const LAYERS: Style = 1;
pub const LAYERS_REVERSED: Style = 2;
pub const HIGH_FIRST: Style = 3;
/// Any pickups, and any way to run short, looked up at each step.
pub const ANY: Style = 4;

/// How a taker orders the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Gathered(Gather),
    HighFirst,
    LowFirst,
}

/// Sizes and places in a pile are in bits. `V` is `u64` until [`LaneRules::splat`].
#[derive(Clone, Copy, Debug)]
pub struct LaneRules<V> {
    pub two_seats: TwoSeatRules,
    pub orders: [Order; 2],
    /// Whether disputes and cards are counted, besides battles.
    pub counts_all: bool,
    pub bits: V,
    pub card: V,
    pub face_down: V,
    /// Shifted left by 32 plus seat 0's code minus seat 1's, these are negative if seat 0 takes, and if
    /// seat 1's card is gathered first.
    pub takes: V,
    pub swaps: V,
    /// By taker and seat: where in a gathered layer that seat's card goes.
    pub offsets: [[V; 2]; 2],
    /// A sorted table keeps a field for each rank: the log of its width, its mask, and a one in every
    /// field but the first.
    pub field_log: V,
    pub field: V,
    pub later_fields: V,
    /// Four bits for each way to stop: 1 if seat 0 holds cards, 2 if seat 1 does, 4 in a dispute.
    pub endings: V,
    pub max_battles: V,
}

impl LaneRules<u64> {
    pub fn new(setup: &Setup, two_seats: TwoSeatRules, packing: Packing) -> Option<(Self, Style)> {
        let (ranks, bits) = (setup.ranks.count(), packing.bits as u64);
        let orders = two_seats.pickups.map(|pickup| match pickup {
            Pickup::HighFirst => Order::HighFirst,
            Pickup::LowFirst => Order::LowFirst,
            _ => Order::Gathered(two_seats.gather),
        });
        let sorts = orders.iter().any(|order| !matches!(order, Order::Gathered(_)));
        let six_is_high = two_seats.lowest_beats == LowestBeats::All;
        let style = match orders {
            _ if !(two_seats.can_tie || sorts && six_is_high) => PAIRS,
            _ if matches!(two_seats.short, Short::LastCard | Short::Shortens) => ANY,
            [first, second] if first != second => ANY,
            [Order::Gathered(Gather::Layers), _] => LAYERS,
            [Order::Gathered(Gather::LayersReversed), _] => LAYERS_REVERSED,
            [Order::HighFirst, _] => HIGH_FIRST,
            _ => ANY,
        };
        let width = if ranks <= 8 { 8 } else { 4 };
        if sorts && style != PAIRS && (ranks * width > 64 || setup.dealt() > 1 << width) {
            return None;
        }

        let (mut takes, mut swaps) = (0, 0);
        for (a, b) in
            (0..ranks).flat_map(|a| (0..ranks).map(move |b| (a, b))).filter(|(a, b)| a != b)
        {
            let key = |code: usize| if six_is_high { (code + 31) % 32 } else { code };
            let (place, beats) = (31 + key(b) - key(a), two_seats.beats(a, b, ranks));
            takes |= u64::from(beats) << place;
            swaps |= (two_seats.gathers_first(usize::from(!beats), a > b) as u64) << place;
        }
        let ending = |way: u64| Ending::of(&two_seats, [way & 1 != 0, way & 2 != 0], way & 4 != 0);
        let rules = Self {
            two_seats,
            orders,
            counts_all: setup.unit != Unit::Battles,
            bits,
            card: (1 << bits) - 1,
            face_down: two_seats.face_down.into(),
            takes,
            swaps,
            offsets: [0, 1]
                .map(|taker| [[0, bits], [bits, 0]][two_seats.gathers_first(taker, true)]),
            field_log: width.ilog2().into(),
            field: (1 << width) - 1,
            later_fields: (u64::MAX / ((1 << width) - 1)) << width,
            endings: (0..8).map(|way| (ending(way) as u64) << (4 * way)).sum(),
            max_battles: setup.max_battles,
        };
        Some((rules, style))
    }

    #[inline(always)]
    pub fn splat<V: Words>(&self) -> LaneRules<V> {
        let [[a, b], [c, d]] = self.offsets;
        LaneRules {
            two_seats: self.two_seats,
            orders: self.orders,
            counts_all: self.counts_all,
            bits: V::splat(self.bits),
            card: V::splat(self.card),
            face_down: V::splat(self.face_down),
            takes: V::splat(self.takes),
            swaps: V::splat(self.swaps),
            offsets: [[V::splat(a), V::splat(b)], [V::splat(c), V::splat(d)]],
            field_log: V::splat(self.field_log),
            field: V::splat(self.field),
            later_fields: V::splat(self.later_fields),
            endings: V::splat(self.endings),
            max_battles: V::splat(self.max_battles),
        }
    }
}

impl<V: Words> LaneRules<V> {
    #[inline(always)]
    pub fn order<const STYLE: Style>(&self, taker: usize) -> Order {
        match STYLE {
            LAYERS => Order::Gathered(Gather::Layers),
            LAYERS_REVERSED => Order::Gathered(Gather::LayersReversed),
            HIGH_FIRST => Order::HighFirst,
            _ => self.orders[taker],
        }
    }

    /// Reads `takes` or `swaps` for two codes.
    #[inline(always)]
    pub fn look_up(&self, table: V, [mut a, mut b]: [V; 2]) -> V::Mask {
        if self.two_seats.lowest_beats == LowestBeats::All {
            // The six moves to the top, and then the difference tells all again.
            let last = V::splat(31);
            (a, b) = ((a + last) & last, (b + last) & last);
        }
        V::splat(0).exceeds(table << (a - b + V::splat(32)))
    }
}
