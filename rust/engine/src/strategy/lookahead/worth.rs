//! What a rollout's end is worth to the player.

use crate::cards::{Card, Code, Extremes, Ranks};
use crate::game::taker_of_two;
use crate::rules::{Goal, Rules};

/// A card is worth the cards that it becomes in `BATTLES` battles, each against a card of the deck
/// drawn at random: the model of `docs/card-values.md`.
const BATTLES: usize = 6;
/// The most cards that a card meets in the model. Of a larger deck, evenly spaced cards are chosen.
const MOST_MET: usize = 128;
/// The worth of an average card. Worths are whole numbers, so that sums are exact.
const UNIT: f64 = 1024.0;

#[derive(Default)]
pub struct Worth {
    by_code: Vec<u64>,
    /// The score of a win, which is the whole deck's worth.
    whole: u64,
    sheds: bool,
}

impl Worth {
    pub fn new(rules: &Rules, extremes: Extremes, ranks: &Ranks, deck: &[Card]) -> Self {
        let mut codes = Vec::from_iter(deck.iter().filter_map(|&card| ranks.find(card)));
        codes.sort_unstable();
        let met = Vec::from_iter(codes.iter().step_by(codes.len().div_ceil(MOST_MET).max(1)));
        let mut worth = vec![1.0; ranks.count()];
        for _ in 0..BATTLES {
            let after = |(own, &card): (usize, &Card)| {
                let gain = |&&other: &&Code| match taker_of_two(
                    rules,
                    extremes,
                    [card, ranks.card(other)],
                ) {
                    Some(0) => worth[own] + worth[usize::from(other)],
                    Some(_) => 0.0,
                    None => worth[own],
                };
                met.iter().map(gain).sum::<f64>() / met.len() as f64
            };
            worth = ranks.cards().iter().enumerate().map(after).collect();
        }
        let by_code = Vec::from_iter(worth.iter().map(|worth| (UNIT * worth) as u64 + 1));
        let whole = codes.iter().map(|&code| by_code[usize::from(code)]).sum();
        Self { by_code, whole, sheds: rules.goal == Goal::Shed }
    }

    /// The score of holding these cards in a game that goes on.
    #[inline(always)]
    pub fn of_pile(&self, codes: impl Iterator<Item = Code>) -> u64 {
        let worth: u64 = codes.map(|code| self.by_code[usize::from(code)]).sum();
        if self.sheds { self.whole - worth } else { worth }
    }

    /// The score of a game that has ended with `below` of the `others` placed below the player, and
    /// `level` of them beside him.
    pub fn of_place(&self, below: usize, level: usize, others: usize) -> u64 {
        self.whole * (2 * below + level) as u64 / (2 * others) as u64
    }
}
