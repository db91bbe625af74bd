//! The fields of the rules that name ranks.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::cards::{ByRank, Card, Code, Ranks};
use crate::error::{Error, Result, ensure};

/// A ranking of one's own, read from its ranks, weakest first. Without any, ranks keep their order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Vec<Card>")]
pub struct Order {
    pub(super) places: ByRank,
}

impl TryFrom<Vec<Card>> for Order {
    type Error = Error;

    fn try_from(cards: Vec<Card>) -> Result<Self> {
        let places: ByRank = cards.iter().copied().zip(0..=u16::MAX).collect();
        for (place, &card) in cards.iter().enumerate() {
            let is_once = places.get(card).map(usize::from) == Some(place);
            ensure!(is_once, "order names the rank {card} twice");
        }
        Ok(Self { places })
    }
}

/// Pairs of ranks whose first is the stronger when just those two show.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Vec<[Card; 2]>")]
pub struct Upsets(Vec<[Card; 2]>);

impl TryFrom<Vec<[Card; 2]>> for Upsets {
    type Error = Error;

    fn try_from(mut pairs: Vec<[Card; 2]>) -> Result<Self> {
        pairs.sort_unstable();
        let upsets = Self(pairs);
        for &[one, other] in upsets.pairs() {
            ensure!(!upsets.has(other, one), "upsets has {one} and {other} both ways round");
        }
        Ok(upsets)
    }
}

impl Upsets {
    #[inline]
    pub fn pairs(&self) -> &[[Card; 2]] {
        &self.0
    }

    /// The stronger of two ranks, if they are a pair.
    pub fn stronger(&self, one: Card, other: Card) -> Option<Card> {
        self.has(one, other).then_some(one).or_else(|| self.has(other, one).then_some(other))
    }

    fn has(&self, stronger: Card, weaker: Card) -> bool {
        self.0.binary_search(&[stronger, weaker]).is_ok()
    }

    /// The pairs that a deck has both ranks of, as codes.
    pub fn among(&self, ranks: &Ranks) -> impl Iterator<Item = [Code; 2]> {
        self.0.iter().filter_map(|&[one, other]| Some([ranks.find(one)?, ranks.find(other)?]))
    }
}

/// The face-down layers of a dispute.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "WrittenFaceDown")]
pub enum FaceDown {
    Same(u16),
    /// By the tied rank.
    ByRank(ByRank),
}

/// As JSON has it, whose keys are text.
#[derive(Deserialize)]
#[serde(untagged)]
enum WrittenFaceDown {
    Same(u16),
    ByRank(BTreeMap<String, u16>),
}

impl TryFrom<WrittenFaceDown> for FaceDown {
    type Error = std::num::ParseIntError;

    fn try_from(written: WrittenFaceDown) -> std::result::Result<Self, Self::Error> {
        match written {
            WrittenFaceDown::Same(layers) => Ok(Self::Same(layers)),
            WrittenFaceDown::ByRank(by_name) => {
                let by_rank = by_name.iter().map(|(rank, &layers)| Ok((rank.parse()?, layers)));
                by_rank.collect::<std::result::Result<_, _>>().map(Self::ByRank)
            }
        }
    }
}

impl FaceDown {
    #[inline]
    pub fn of(&self, tied: Card) -> u16 {
        match self {
            Self::Same(layers) => *layers,
            Self::ByRank(layers) => layers.get(tied).unwrap_or(0),
        }
    }

    /// Each number of layers that a dispute can have in a game of this deck, least first.
    pub fn stakes(&self, deck: &[Card]) -> Vec<u16> {
        let mut cards = deck.to_vec();
        cards.sort_unstable();
        let ties = cards.windows(2).filter(|pair| pair[0] == pair[1]);
        let mut stakes = Vec::from_iter(ties.map(|pair| self.of(pair[0])));
        stakes.sort_unstable();
        stakes.dedup();
        stakes
    }

    /// The layers of every dispute in a game of this deck, unless they differ. 0 if it has no ties.
    pub fn common(&self, deck: &[Card]) -> Option<u16> {
        match self.stakes(deck)[..] {
            [] => Some(0),
            [layers] => Some(layers),
            _ => None,
        }
    }
}
