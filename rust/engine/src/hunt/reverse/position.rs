//! A position of two seats, in a form that is cheap to copy and to play backwards.

use crate::cards::Code;
use crate::game::State;
use crate::setup::Setup;

/// The largest deck that is played backwards.
pub const MAX_CARDS: usize = 64;

/// A ring of codes, which loses cards at the bottom and gains them on top.
#[derive(Clone, Copy, Debug)]
pub struct Pile {
    ring: [u8; MAX_CARDS],
    bottom: u8,
    len: u8,
    /// The unfinished tricks that the top cards may belong to: see [`super::undo`].
    pub readings: u128,
    /// How many cards, from the bottom, read as whole tricks.
    pub legible: u8,
}

impl Pile {
    pub const EMPTY: Self =
        Self { ring: [0; MAX_CARDS], bottom: 0, len: 0, readings: 0, legible: 0 };

    #[inline]
    pub fn len(&self) -> usize {
        self.len.into()
    }

    /// The card at this height, from 0 at the bottom.
    #[inline]
    pub fn at(&self, height: usize) -> u8 {
        self.ring[(usize::from(self.bottom) + height) % MAX_CARDS]
    }

    /// Top first.
    pub fn codes(&self) -> impl Iterator<Item = Code> {
        (0..self.len()).rev().map(|height| self.at(height).into())
    }

    #[inline]
    pub fn put_on_top(&mut self, code: u8) {
        self.ring[(usize::from(self.bottom) + self.len()) % MAX_CARDS] = code;
        self.len += 1;
    }

    #[inline]
    pub fn drop_bottom(&mut self, cards: usize) {
        self.bottom = self.bottom.wrapping_add(cards as u8);
        self.len -= cards as u8;
        self.legible = self.legible.saturating_sub(cards as u8);
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Position {
    pub piles: [Pile; 2],
    pub leader: usize,
    /// The length of the game from here.
    pub length: u64,
}

impl Position {
    /// Sets a game up here. Neither pile is empty.
    pub fn deal_into(&self, setup: &Setup, state: &mut State) {
        let mut cards = [0; MAX_CARDS];
        let codes = self.piles.iter().flat_map(Pile::codes);
        cards.iter_mut().zip(codes).for_each(|(card, code)| *card = setup.ranks.card(code));
        let (one, other) = cards.split_at(self.piles[0].len());
        state.deal([one, &other[..self.piles[1].len()]], setup.ranks.extremes(), 0);
        state.leader = self.leader;
    }

    pub fn is_same(&self, other: &Self) -> bool {
        let same = |(a, b): (&Pile, &Pile)| a.len == b.len && a.codes().eq(b.codes());
        self.leader == other.leader && self.piles.iter().zip(&other.piles).all(same)
    }
}
