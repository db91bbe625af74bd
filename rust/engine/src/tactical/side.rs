//! The tactical game as one seat sees it.

use crate::cards::{Card, Extremes};
use crate::game::State;
use crate::options::options;
use crate::rules::AnyRules;

options! {
    Objective { Margin, Win }
}

impl Objective {
    #[inline]
    pub(super) fn score(self, margin: i32) -> i32 {
        if self == Self::Win { margin.signum() } else { margin }
    }
}

/// An order of a hand, as indices into [`Side::ranks`].
pub(super) type Order = Vec<u8>;

/// The game as one seat sees it.
pub(super) struct Side {
    pub(super) rules: AnyRules,
    pub(super) extremes: Extremes,
    pub(super) objective: Objective,
    pub(super) seat: usize,
    /// Turns seat 0's lead in cards into this seat's margin.
    pub(super) sign: i32,
    pub(super) size: usize,
    pub(super) ranks: Vec<Card>,
    pub(super) copies: Vec<u8>,
}

impl Side {
    pub(super) fn sorted(&self) -> Order {
        (0..).zip(&self.copies).flat_map(|(rank, &copies)| vec![rank; copies.into()]).collect()
    }

    pub(super) fn cards(&self, order: &[u8]) -> Vec<Card> {
        order.iter().map(|&rank| self.ranks[usize::from(rank)]).collect()
    }

    /// The inverse of `cards`, for cards of the hand.
    pub(super) fn order(&self, cards: &[Card]) -> Order {
        cards.iter().map(|card| self.ranks.partition_point(|rank| rank < card) as u8).collect()
    }

    pub(super) fn deal(&self, state: &mut State, own: &[Card], other: &[Card]) {
        let mut piles = [own, other];
        piles.swap(0, self.seat);
        state.deal(piles, self.extremes, 0);
    }

    /// Plays a whole game, and returns the margin.
    pub(super) fn play(&self, state: &mut State, own: &[Card], other: &[Card]) -> i32 {
        self.deal(state, own, other);
        while !state.over {
            state.battle(&self.rules);
        }
        self.sign * lead_of(state)
    }
}

/// Seat 0's cards less seat 1's. Cards in hand count only once the game is over.
pub(super) fn lead_of(state: &State) -> i32 {
    let [one, other] = [0, 1].map(|seat| {
        let player = &state.players[seat];
        (player.bank + if state.over { player.held() } else { 0 }) as i32
    });
    one - other
}
