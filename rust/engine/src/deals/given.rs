//! The cards that seats are sure to hold, and the rest of the deck.

use crate::cards::{Card, Code, MAX_CARDS};
use crate::error::{Result, ensure};
use crate::setup::Setup;

/// A deck parted into the cards that each seat is given and the rest, all sorted by card.
#[derive(Clone, Debug)]
pub struct Pack {
    pub given: Vec<Vec<Code>>,
    pub rest: Vec<Code>,
    /// Whether the given cards are instead whole piles, which are never shuffled.
    pub is_dealt: bool,
}

impl Pack {
    pub fn new(setup: &Setup, deck: &[Card], given: &[Vec<Card>]) -> Result<Self> {
        let sorted = |cards: &[Card]| {
            let mut cards = cards.to_vec();
            cards.sort_unstable();
            cards
        };
        ensure!(deck.len() <= MAX_CARDS, "a deck has at most {MAX_CARDS} cards");
        let fits = given.iter().zip(&setup.sizes).all(|(cards, &size)| cards.len() <= size);
        ensure!(given.len() == setup.sizes.len() && fits, "the given cards do not fit the piles");
        ensure!(setup.dealt() <= deck.len(), "the piles hold more cards than the deck");
        let named = sorted(&given.concat());
        let (taken, rest): (Vec<_>, Vec<_>) =
            sorted(deck).into_iter().partition(|card| named.binary_search(card).is_ok());
        ensure!(taken == named, "a given rank must be given in all its copies");
        let given = given.iter().map(|cards| setup.ranks.codes(&sorted(cards)));
        Ok(Self {
            given: given.collect::<Result<_>>()?,
            rest: setup.ranks.codes(&rest)?,
            is_dealt: false,
        })
    }

    pub fn dealt(setup: &Setup, piles: &[Vec<Card>]) -> Result<Self> {
        ensure!(piles.iter().map(Vec::len).eq(setup.sizes.iter().copied()), "the piles do not fit");
        let given = piles.iter().map(|pile| setup.ranks.codes(pile)).collect::<Result<_>>()?;
        Ok(Self { given, rest: Vec::new(), is_dealt: true })
    }

    pub fn has_given(&self) -> bool {
        self.given.iter().any(|cards| !cards.is_empty())
    }
}
