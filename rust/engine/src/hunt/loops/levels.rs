//! The test that prunes a word while it is being built.
//!
//! In a loop, each card travels round an *orbit* of places. The *level* of a place is the strongest
//! rank in its orbit. If one place takes another, each card of the second's orbit is taken in its turn
//! by a card of the first's, so the first has the higher level. Places that tie, or that hand a card
//! on, have equal levels. A word is dead once these facts make a circle, and that shows long before its
//! orbits are closed.
//!
//! None of this holds if a weak rank takes a strong one.

use crate::hunt::reverse::position::MAX_CARDS;
use crate::masks::bits;

/// Places that are known to have one level.
#[derive(Clone, Copy, Default)]
struct Level {
    places: u64,
    /// The places that one fact puts at this level or lower, and those that it puts lower.
    not_above: u64,
    below: u64,
}

pub struct Levels {
    /// For each place, its *head*: the place whose entry in `levels` describes their common level.
    heads: [u8; MAX_CARDS],
    levels: [Level; MAX_CARDS],
    /// The changes to undo. Each has a head, that head's earlier entry, and the head that was
    /// merged into it, or the same head again.
    changes: Vec<(u8, Level, u8)>,
}

impl Levels {
    pub fn new() -> Self {
        Self {
            heads: std::array::from_fn(|place| place as u8),
            levels: std::array::from_fn(|place| Level { places: 1 << place, ..Level::default() }),
            changes: Vec::new(),
        }
    }

    /// A moment to [`Self::undo`] to.
    #[inline]
    pub fn mark(&self) -> usize {
        self.changes.len()
    }

    #[inline]
    pub fn undo(&mut self, mark: usize) {
        while self.changes.len() > mark {
            let Some((head, level, joined)) = self.changes.pop() else { return };
            let moved = self.levels[usize::from(head) % MAX_CARDS].places & !level.places;
            bits(moved).for_each(|place| self.heads[place] = joined);
            self.levels[usize::from(head) % MAX_CARDS] = level;
        }
    }

    /// Notes that one place is above another, or at least not below. Returns false if that closes a
    /// circle.
    #[inline]
    pub fn order(&mut self, upper: u8, lower: u8, strictly: bool) -> bool {
        let contradicts = match strictly {
            true => self.down_from(1 << lower) >> upper & 1 == 1,
            false => self.is_above(lower, upper),
        };
        if !contradicts {
            let head = self.head(upper);
            self.changes.push((head as u8, self.levels[head], head as u8));
            self.levels[head].not_above |= 1 << lower;
            self.levels[head].below |= u64::from(strictly) << lower;
        }
        !contradicts
    }

    /// Notes that two places have one level. Returns false if that closes a circle.
    #[inline]
    pub fn equate(&mut self, one: u8, other: u8) -> bool {
        let (head, joined) = (self.head(one), self.head(other));
        if head == joined {
            return true;
        } else if self.is_above(one, other) || self.is_above(other, one) {
            return false;
        }
        let Level { places, not_above, below } = self.levels[joined];
        self.changes.push((head as u8, self.levels[head], joined as u8));
        bits(places).for_each(|place| self.heads[place] = head as u8);
        let level = &mut self.levels[head];
        level.places |= places;
        level.not_above |= not_above;
        level.below |= below;
        true
    }

    #[inline]
    fn head(&self, place: u8) -> usize {
        usize::from(self.heads[usize::from(place) % MAX_CARDS]) % MAX_CARDS
    }

    /// The places that are known to be no higher than one of these.
    #[inline]
    fn down_from(&self, mut due: u64) -> u64 {
        let mut seen = 0;
        while due != 0 {
            let level = &self.levels[self.head(due.trailing_zeros() as u8)];
            seen |= level.places;
            due = (due | level.not_above) & !seen;
        }
        seen
    }

    #[inline]
    fn is_above(&self, upper: u8, lower: u8) -> bool {
        let reached = self.down_from(1 << upper);
        reached >> lower & 1 == 1 && {
            let below = |place: usize| self.levels[self.head(place as u8)].below;
            let lower_still = bits(reached).fold(0, |all, place| all | below(place));
            self.down_from(lower_still) >> lower & 1 == 1
        }
    }
}
