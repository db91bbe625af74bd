//! A seat's pile: a queue of cards that is always one slice.
//!
//! Cards leave from the top and join at the bottom, so the pile creeps along its buffer. A pile
//! that reaches the buffer's end is moved back to the start, which is rare enough to cost nothing.

use std::ops::{Deref, DerefMut};

use crate::cards::Card;

/// The spare places in a buffer: at least this many cards are played between two moves back.
const SLACK: usize = 1024;

/// A pile derefs to the slice of its cards, top first.
#[derive(Clone, Debug, Default)]
pub struct Pile {
    buffer: Vec<Card>,
    top: usize,
    end: usize,
}

impl Pile {
    /// Makes the buffer large enough for a pile of `cards` cards.
    pub(super) fn reserve(&mut self, cards: usize) {
        if self.buffer.len() < 2 * cards + SLACK {
            self.buffer.resize(2 * cards + SLACK, 0);
        }
    }

    pub(super) fn set(&mut self, cards: &[Card]) {
        self.reserve(cards.len());
        self.buffer[..cards.len()].copy_from_slice(cards);
        (self.top, self.end) = (0, cards.len());
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.end - self.top
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.end == self.top
    }

    /// Takes the top card of a pile that has one.
    #[inline(always)]
    pub(super) fn draw(&mut self) -> Card {
        self.top += 1;
        self.buffer[self.top - 1]
    }

    /// Adds places at the bottom, for the caller to fill.
    #[inline(always)]
    pub(super) fn grow(&mut self, cards: usize) -> &mut [Card] {
        self.make_room(cards);
        self.end += cards;
        &mut self.buffer[self.end - cards..self.end]
    }

    /// The pile and the free places after it, of which there are at least `room`.
    #[inline(always)]
    pub(super) fn with_room(&mut self, room: usize) -> &mut [Card] {
        self.make_room(room);
        &mut self.buffer[self.top..]
    }

    /// Makes the pile this part of what [`Self::with_room`] gave.
    #[inline(always)]
    pub(super) fn move_to(&mut self, top: usize, end: usize) {
        (self.top, self.end) = (self.top + top, self.top + end);
    }

    #[inline(always)]
    fn make_room(&mut self, cards: usize) {
        if self.end + cards > self.buffer.len() {
            self.move_back();
        }
    }

    #[cold]
    fn move_back(&mut self) {
        self.buffer.copy_within(self.top..self.end, 0);
        (self.top, self.end) = (0, self.len());
    }
}

impl Deref for Pile {
    type Target = [Card];

    #[inline(always)]
    fn deref(&self) -> &[Card] {
        &self.buffer[self.top..self.end]
    }
}

impl DerefMut for Pile {
    fn deref_mut(&mut self) -> &mut [Card] {
        &mut self.buffer[self.top..self.end]
    }
}
