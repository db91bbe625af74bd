//! Cards, and the small codes that stand for a deck's ranks.

use crate::error::{Error, Result};
use crate::options::options;

pub type Card = u16;
/// A rank's number among those of its deck, from 0 for the "six".
pub type Code = u16;
pub type Piles = Vec<Vec<Card>>;

pub const MAX_CARDS: usize = 65_535;
pub const MAX_SEATS: usize = 64;

options! {
    Joker { Lowest, Highest }
}

impl Joker {
    /// A card's place in the order of plain ranks. The joker is the largest number, so adding one
    /// wraps it round to the bottom.
    #[inline]
    pub fn height(self, card: Card) -> u16 {
        card.wrapping_add(u16::from(self == Self::Lowest))
    }
}

/// A deck's lowest and highest ranks, which may be the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extremes {
    pub six: Card,
    pub ace: Card,
}

impl Extremes {
    pub fn of(cards: &[Card], joker: Joker) -> Self {
        let cards = cards.iter().copied();
        Self {
            six: cards.clone().min_by_key(|&card| joker.height(card)).unwrap_or(0),
            ace: cards.max_by_key(|&card| joker.height(card)).unwrap_or(0),
        }
    }
}

/// A deck's distinct ranks, lowest first.
#[derive(Clone, Debug)]
pub struct Ranks {
    cards: Vec<Card>,
    joker: Joker,
}

impl Ranks {
    pub fn of(cards: &[Card], joker: Joker) -> Self {
        let mut cards = cards.to_vec();
        cards.sort_unstable_by_key(|&card| joker.height(card));
        cards.dedup();
        Self { cards, joker }
    }

    pub fn cards(&self) -> &[Card] {
        &self.cards
    }

    pub fn count(&self) -> usize {
        self.cards.len()
    }

    pub fn extremes(&self) -> Extremes {
        Extremes::of(&self.cards, self.joker)
    }

    #[inline]
    pub fn card(&self, code: Code) -> Card {
        self.cards[usize::from(code)]
    }

    pub fn code(&self, card: Card) -> Result<Code> {
        self.cards
            .binary_search_by_key(&self.joker.height(card), |&card| self.joker.height(card))
            .map(|code| code as Code)
            .map_err(|_| Error::Invalid(format!("the deck has no card of rank {card}")))
    }

    pub fn codes(&self, cards: &[Card]) -> Result<Vec<Code>> {
        cards.iter().map(|&card| self.code(card)).collect()
    }
}

/// Parts a row of cards into piles, seat 0 first.
pub fn into_piles<'a, T>(mut cards: &'a [T], sizes: &'a [usize]) -> impl Iterator<Item = &'a [T]> {
    sizes.iter().map(move |&size| {
        let (pile, rest) = cards.split_at(size);
        cards = rest;
        pile
    })
}
