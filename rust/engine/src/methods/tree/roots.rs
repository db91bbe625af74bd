//! Where the search starts: after the merged first pass, with any named cards in their places.
//!
//! **The list of roots is frozen.** A card is known by its place in the deal, seat 0's pile first.

use super::rules::TreeRules;
use crate::deals::{Group, Split, Tricks};

/// The indices of the six and the ace among the named cards.
const SIX: usize = 0;
const ACE: usize = 1;

#[derive(Clone, Debug)]
pub struct Root {
    /// The places of [`TreeRules::named`].
    pub named: Vec<usize>,
    /// A bit for each of the other places.
    pub unnamed: u32,
    /// How many battles are merged. Seat 0 takes the first `split.taken` of them.
    pub battles: usize,
    pub split: Split,
    /// Whether the root is its own mirror image. Seat 0 is then made to take the next battle.
    pub is_halved: bool,
}

impl Root {
    pub fn all(rules: &TreeRules) -> Vec<Self> {
        let battles = if rules.merges() { rules.first_pass() } else { 0 };
        let places = 0..rules.cards;
        let namings: Vec<Vec<usize>> = match rules.named.len() {
            0 => vec![vec![]],
            1 => places.map(|six| vec![six]).collect(),
            _ => (places.clone())
                .flat_map(|six| {
                    places.clone().filter(move |&ace| ace != six).map(move |ace| vec![six, ace])
                })
                .collect(),
        };
        let (mut roots, mut weight) = (Vec::new(), 1);
        for taken in 0..=battles {
            for named in &namings {
                // Swapping the piles swaps the two lists of tricks, too.
                let swapped = |&place: &usize| {
                    (1 - place / battles) * battles + (place + battles - taken) % battles
                };
                let image =
                    rules.mirror.then(|| (battles - taken, named.iter().map(swapped).collect()));
                let own = (taken, named.clone());
                let root = Self {
                    unnamed: named
                        .iter()
                        .fold((1 << rules.cards) - 1, |all, place| all ^ 1 << place),
                    named: named.clone(),
                    battles,
                    split: Split { taken, weight, turns: 1 + u8::from(rules.mirror) },
                    is_halved: image.as_ref() == Some(&own),
                };
                if image.is_none_or(|image| own >= image) && root.is_possible(rules) {
                    roots.push(root);
                }
            }
            weight = weight * (battles - taken) as u128 / (taken + 1) as u128;
        }
        roots
    }

    /// The taker's card and the other, for each merged battle.
    pub fn tricks(&self, rules: &TreeRules) -> impl Iterator<Item = [usize; 2]> {
        (0..self.battles).map(|layer| match layer < self.split.taken {
            true => [layer, rules.sizes[0] + layer],
            false => [rules.sizes[0] + layer, layer],
        })
    }

    /// Whether one card takes another, if either is named.
    pub fn named_takes(&self, rules: &TreeRules, [one, other]: [usize; 2]) -> Option<bool> {
        let name = |place| self.named.iter().position(|&named| named == place);
        match (name(one), name(other)) {
            (None, None) => None,
            (Some(SIX), None) | (None, Some(ACE)) | (Some(ACE), Some(SIX)) => Some(rules.six_takes),
            _ => Some(!rules.six_takes),
        }
    }

    /// Whether these two meet against the ranks' own order.
    pub fn is_upset(&self, cards: [usize; 2]) -> bool {
        !self.named.is_empty() && self.named.iter().all(|place| cards.contains(place))
    }

    fn is_possible(&self, rules: &TreeRules) -> bool {
        self.tricks(rules).all(|trick| self.named_takes(rules, trick) != Some(false))
    }

    /// A group of real deals that obeys an order, given as its rows.
    pub fn group(&self, rules: &TreeRules, rows: &[u32]) -> Group {
        let mut places: Vec<_> =
            (0..rules.cards).filter(|place| self.unnamed >> place & 1 == 1).collect();
        places.sort_by_key(|&place| (rows[place] & self.unnamed).count_ones());
        let mut codes = vec![0; rules.cards];
        for (&place, &code) in
            places.iter().zip(&rules.chain).chain(self.named.iter().zip(&rules.named))
        {
            codes[place] = code;
        }
        Group { codes, tricks: Tricks((1 << self.battles) - 1), split: self.split }
    }
}
