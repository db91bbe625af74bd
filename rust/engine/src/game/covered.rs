//! The covered ranks, as the bits of a word.

use crate::cards::Card;

/// The cards of a pile that are looked at for one turn. A turn that lays them all is left to
/// `battle.rs`.
pub const TURN: usize = 4;

#[derive(Clone, Copy)]
pub struct Covered(u64);

impl Covered {
    /// `None` if some rank is covered and two of the game's ranks may share a bit.
    #[inline(always)]
    pub fn of(ranks: &[Card], has_small_ranks: bool) -> Option<Self> {
        let small = ranks.iter().filter(|&&rank| is_small(rank));
        let bits = small.fold(0, |bits, rank| bits | 1 << (rank % 64));
        (has_small_ranks || ranks.is_empty()).then_some(Self(bits))
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub fn has(self, card: Card) -> bool {
        self.0 >> (card % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn is_among<const M: usize>(self, cards: [Card; M]) -> bool {
        !self.is_empty() && cards.iter().fold(0, |bits, card| bits | 1 << (card % 64)) & self.0 != 0
    }

    /// How many of these cards a face-up turn lays, or `None` if the turn needs them all.
    #[inline(always)]
    pub fn turn(self, cards: &[Card; TURN]) -> Option<usize> {
        // One cover is common, and must not be left to the processor's guess.
        let covers = usize::from(self.has(cards[0]));
        match self.has(cards[covers]) {
            false => Some(1 + covers),
            true => (!self.has(cards[2])).then_some(3),
        }
    }
}

/// Whether a rank has a bit to itself, as the joker and the ranks below 63 do.
#[inline(always)]
pub fn is_small(card: Card) -> bool {
    card.wrapping_add(1) < 64
}
