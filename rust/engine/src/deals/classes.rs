//! In a penalty game all cards with one penalty play alike, so a census deals only their classes.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::multiset::{advance, product, symmetries};
use crate::cards::{Code, Ranks};
use crate::rules::PenaltyRules;

/// The cards of each class, sorted. A class's first card stands for the whole class.
#[derive(Clone, Debug, Default)]
pub struct Classes(Vec<Vec<Code>>);

impl Classes {
    /// Replaces each card by the one that stands for its class.
    pub fn merge(cards: &mut Vec<Code>, ranks: &Ranks, rules: &PenaltyRules) -> Self {
        let mut classes = BTreeMap::<u16, Vec<Code>>::new();
        cards.sort_unstable();
        for code in cards.drain(..) {
            classes.entry(rules.penalty(ranks.card(code))).or_default().push(code);
        }
        cards.extend(classes.values().flat_map(|class| class.iter().map(|_| class[0])));
        Self(classes.into_values().collect())
    }

    /// How many deals of cards each deal of classes stands for.
    pub fn weight(&self) -> BigUint {
        let orders: Vec<_> = self.0.iter().flat_map(|class| 2..=class.len()).collect();
        let copies: Vec<_> = self.0.iter().flat_map(|class| symmetries(class)).collect();
        product(&orders) / product(&copies)
    }

    /// The deals of cards that a deal of classes stands for.
    pub fn restore(&self, deal: Vec<Code>) -> Restorations {
        let places = |class: &[Code]| (0..deal.len()).filter(|&at| deal[at] == class[0]).collect();
        let classes = self.0.iter().map(|class| (class.clone(), places(class))).collect();
        Restorations { classes, deal: Some(deal) }
    }
}

#[derive(Debug, Default)]
pub struct Restorations {
    /// Each class's cards in their present order, and the class's places in the deal. Cards beyond
    /// those places are set aside.
    classes: Vec<(Vec<Code>, Vec<usize>)>,
    deal: Option<Vec<Code>>,
}

impl Iterator for Restorations {
    type Item = Vec<Code>;

    fn next(&mut self) -> Option<Vec<Code>> {
        let mut deal = self.deal.take()?;
        for (cards, places) in &self.classes {
            places.iter().zip(cards).for_each(|(&place, &card)| deal[place] = card);
        }
        let has_more = self.classes.iter_mut().any(|(cards, places)| {
            // This skips the orders that differ only among cards set aside.
            cards[places.len()..].reverse();
            advance(cards)
        });
        self.deal = has_more.then(|| deal.clone());
        Some(deal)
    }
}
