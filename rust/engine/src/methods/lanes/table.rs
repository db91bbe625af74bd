//! The cards on the table, kept as each seat would gather them if it took now.

use super::rules::{ANY, HIGH_FIRST, LaneRules, Order, PAIRS, Style};
use crate::rules::{Gather, Pickup};
use crate::simd::Words;

/// One seat's card of a layer. If the seat lays none, its parts and width are zero.
#[derive(Clone, Copy)]
pub struct LaneCard<V, const PLANES: usize> {
    pub parts: [V; PLANES],
    pub code: V,
    pub width: V,
}

impl<V: Words, const PLANES: usize> LaneCard<V, PLANES> {
    /// The card at this place of a pile.
    #[inline(always)]
    pub fn at(rules: &LaneRules<V>, pile: [V; PLANES], place: V, width: V) -> Self {
        let mut parts = pile;
        for part in &mut parts {
            *part = (*part >> place) & rules.card;
        }
        let code = if PLANES == 1 { parts[0] } else { parts[0] | parts[PLANES - 1] << rules.bits };
        Self { parts, code, width }
    }
}

#[derive(Clone, Copy)]
pub struct Table<V, const PLANES: usize, const STYLE: Style> {
    by_taker: [[V; PLANES]; 2],
    pub size: V,
    /// The part of `size` that seat 0 laid.
    from_first: V,
    /// In each rank's field, how many lower cards there are.
    lower: V,
}

impl<V: Words, const PLANES: usize, const STYLE: Style> Table<V, PLANES, STYLE> {
    const SAME_FOR_BOTH: bool = STYLE == PAIRS || STYLE == HIGH_FIRST;

    #[inline(always)]
    pub fn empty() -> Self {
        let zero = V::splat(0);
        Self { by_taker: [[zero; PLANES]; 2], size: zero, from_first: zero, lower: zero }
    }

    /// Visits the words that last from one step to the next.
    #[inline(always)]
    pub fn words(&mut self, mut visit: impl FnMut(&mut V)) {
        if STYLE == PAIRS {
            return;
        }
        for taker in 0..if Self::SAME_FOR_BOTH { 1 } else { 2 } {
            for plane in 0..PLANES {
                visit(&mut self.by_taker[taker][plane]);
            }
        }
        visit(&mut self.size);
        if STYLE == HIGH_FIRST || STYLE == ANY {
            visit(&mut self.lower);
        }
        if STYLE == ANY {
            visit(&mut self.from_first);
        }
    }

    #[inline(always)]
    pub fn gathered(&self, taker: usize) -> [V; PLANES] {
        self.by_taker[if Self::SAME_FOR_BOTH { 0 } else { taker }]
    }

    #[inline(always)]
    pub fn lay(&mut self, rules: &LaneRules<V>, [a, b]: [LaneCard<V, PLANES>; 2]) {
        if STYLE == PAIRS {
            let offset = rules.bits.only(rules.look_up(rules.swaps, [a.code, b.code]));
            for plane in 0..PLANES {
                self.by_taker[0][plane] =
                    a.parts[plane] << offset | b.parts[plane] << (offset ^ rules.bits);
            }
            self.size = rules.bits + rules.bits;
            return;
        }
        self.gather(rules, 0, a, b);
        self.gather(rules, 1, a, b);
        let is_sorted = |taker| !matches!(rules.order::<STYLE>(taker), Order::Gathered(_));
        if is_sorted(0) || is_sorted(1) {
            self.sort_in(rules, a, self.size);
            self.sort_in(rules, b, self.size + a.width);
        }
        self.size = self.size + (a.width + b.width);
        self.from_first = self.from_first + a.width;
    }

    #[inline(always)]
    fn gather(
        &mut self,
        rules: &LaneRules<V>,
        taker: usize,
        a: LaneCard<V, PLANES>,
        b: LaneCard<V, PLANES>,
    ) {
        let Order::Gathered(gather) = rules.order::<STYLE>(taker) else { return };
        let [mut a_offset, mut b_offset] = rules.offsets[taker];
        if STYLE == ANY {
            (a_offset, b_offset) = (a_offset & b.width, b_offset & a.width);
        }
        let (first, second, first_size) =
            match (rules.two_seats.pickups[taker] == Pickup::TakerFirst) == (taker == 0) {
                true => (a, b, self.from_first),
                false => (b, a, self.size - self.from_first),
            };
        for plane in 0..PLANES {
            let cards = self.by_taker[taker][plane];
            let layer = a.parts[plane] << a_offset | b.parts[plane] << b_offset;
            self.by_taker[taker][plane] = match gather {
                Gather::Layers => cards | layer << self.size,
                Gather::LayersReversed => cards << (a.width + b.width) | layer,
                Gather::Players => {
                    let cards = cards | second.parts[plane] << self.size;
                    insert(cards, first_size, first.parts[plane], first.width)
                }
                Gather::PlayersReversed => {
                    let cards = insert(cards, first_size, second.parts[plane], second.width);
                    cards << first.width | first.parts[plane]
                }
            };
        }
    }

    #[inline(always)]
    fn sort_in(&mut self, rules: &LaneRules<V>, card: LaneCard<V, PLANES>, size: V) {
        let field = card.code << rules.field_log;
        let lower = ((self.lower >> field) & rules.field).times(rules.bits);
        let mut ones = rules.later_fields << field;
        if STYLE == ANY {
            ones = ones.only(card.width.equals(rules.bits));
        }
        self.lower = self.lower + ones;
        for taker in 0..if Self::SAME_FOR_BOTH { 1 } else { 2 } {
            let place = match rules.order::<STYLE>(taker) {
                Order::HighFirst => size - lower,
                Order::LowFirst => lower,
                Order::Gathered(_) => continue,
            };
            for plane in 0..PLANES {
                let cards = &mut self.by_taker[taker][plane];
                *cards = insert(*cards, place, card.parts[plane], card.width);
            }
        }
    }
}

#[inline(always)]
fn insert<V: Words>(cards: V, place: V, card: V, width: V) -> V {
    let later = cards >> place;
    cards + (((later << width | card) - later) << place)
}
