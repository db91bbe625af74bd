//! Where deals come from, and the form in which methods and sinks see them.

mod arrangements;
mod classes;
mod fillings;
mod first_pass;
mod group;
mod mergeable;
mod merged;
mod multiset;
mod packing;
mod sample;
mod turned;

pub use arrangements::Arrangements;
pub use classes::{Classes, Restorations};
pub use group::{Group, Tricks};
pub use merged::Merged;
pub use multiset::advance;
pub use packing::Packing;
pub use sample::{Dealt, Sample};
pub use turned::Turned;

use std::ops::Range;

use crate::cards::{Card, Code, MAX_CARDS};
use crate::chance::Stream;
use crate::error::{Result, ensure};
use crate::setup::Setup;

/// The most games in a small block, which any method takes. A game's *tag* is its number in its block.
pub const BLOCK: usize = 1024;
/// The most games that a job may have to play. Twenty distinct cards fit, even unmerged.
pub const MAX_GAMES: u64 = 1 << 62;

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

/// How many games of a deck of this size make a chunk, when each is played alone.
pub fn games_per_chunk(cards: usize) -> u64 {
    1 << ((1 << 22) / (cards as u64).pow(2).max(64)).max(1).ilog2()
}

/// A block of deals.
#[derive(Clone, Copy, Debug)]
pub enum Deals<'a> {
    /// Rows of `width` codes, each starting with its piles. A census has no seeds.
    Rows { codes: &'a [Code], width: usize, seeds: &'a [u64] },
    /// The deck as each seed shuffles it. The bit-sliced method does that best itself.
    Shuffles { deck: &'a [Code], seeds: &'a [u64] },
    /// Packed deals whose first pass is merged. Of two seats, seat 0 takes every trick of it, and a
    /// [`Split`] gives some away. With more seats, only the number of `tricks` means anything.
    Passes { planes: [&'a [u64]; 2], packing: Packing, tricks: Tricks },
}

impl<'a> Deals<'a> {
    pub fn part(self, rows: Range<usize>) -> Self {
        match self {
            Self::Rows { codes, width, seeds } => {
                let codes = &codes[rows.start * width..rows.end * width];
                Self::Rows { codes, width, seeds: seeds.get(rows).unwrap_or_default() }
            }
            Self::Shuffles { deck, seeds } => Self::Shuffles { deck, seeds: &seeds[rows] },
            Self::Passes { planes, packing, tricks } => {
                let planes = planes.map(|plane| plane.get(rows.clone()).unwrap_or_default());
                Self::Passes { planes, packing, tricks }
            }
        }
    }

    /// The same deals with each code replaced by its entry in `table`. They must not be packed.
    pub fn recoded(self, table: &[Code], room: &'a mut Vec<Code>) -> Self {
        let mut recoded = |codes: &[Code]| {
            room.clear();
            room.extend(codes.iter().map(|&code| table[usize::from(code)]));
        };
        match self {
            Self::Rows { codes, width, seeds } => {
                recoded(codes);
                Self::Rows { codes: room, width, seeds }
            }
            Self::Shuffles { deck, seeds } => {
                recoded(deck);
                Self::Shuffles { deck: room, seeds }
            }
            Self::Passes { .. } => unreachable!("penalty games and paired jobs are never merged"),
        }
    }

    /// By tag. A census has none.
    pub fn seeds(self) -> &'a [u64] {
        match self {
            Self::Rows { seeds, .. } | Self::Shuffles { seeds, .. } => seeds,
            Self::Passes { .. } => &[],
        }
    }

    pub fn tricks(self) -> Tricks {
        if let Self::Passes { tricks, .. } = self { tricks } else { Tricks::default() }
    }

    pub fn count(&self) -> usize {
        match self {
            Self::Rows { codes, width, .. } => codes.len() / width,
            Self::Shuffles { seeds, .. } => seeds.len(),
            Self::Passes { planes, .. } => planes[0].len(),
        }
    }
}

/// One way to read a block's deals, and how many deals each then stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Split {
    /// How many tricks of the first pass seat 0 takes. Seat 1 takes the later ones.
    pub taken: usize,
    pub weight: u128,
    /// Each deal also stands for those with the piles passed on by 1 to `turns - 1` seats.
    pub turns: u8,
}

impl Split {
    pub const fn whole(weight: u128) -> Self {
        Self { taken: 0, weight, turns: 1 }
    }

    pub fn deals(&self) -> u128 {
        self.weight * u128::from(self.turns)
    }

    /// For two seats: whether each deal also stands for its mirror image, with the piles swapped.
    pub fn is_mirrored(&self) -> bool {
        self.turns > 1
    }
}

/// Takes deals from a source, to be played under each of the splits.
pub type Emit<'a> = dyn FnMut(Deals, &[Split]) -> Result<()> + 'a;

/// Deals in numbered chunks.
pub trait Source {
    fn chunks(&self) -> u64;

    fn chunk(&self, chunk: u64, emit: &mut Emit) -> Result<()>;
}

/// Games of one weight, each known by its tag.
#[derive(Clone, Copy, Debug)]
pub struct Batch<'a> {
    pub setup: &'a Setup,
    pub deals: Deals<'a>,
    pub split: Split,
}

impl Batch<'_> {
    /// Writes a game's piles, end to end.
    pub fn codes(&self, tag: usize, out: &mut Vec<Code>) {
        let dealt = self.setup.dealt();
        out.clear();
        match self.deals {
            Deals::Rows { codes, width, .. } => out.extend(&codes[tag * width..][..dealt]),
            Deals::Shuffles { deck, seeds } => {
                out.extend(deck);
                Stream::dealing(seeds[tag]).shuffle(out);
            }
            Deals::Passes { planes, packing, tricks } => {
                out.extend((0..dealt).map(|place| packing.code(planes, tag, place)));
                for layer in tricks.start(self.split.taken)..tricks.layers() {
                    out.swap(layer, self.setup.sizes[0] + layer);
                }
            }
        }
    }

    pub fn seed(&self, tag: usize) -> Option<u64> {
        self.deals.seeds().get(tag).copied()
    }

    pub fn tricks(&self) -> Tricks {
        self.deals.tricks()
    }

    /// The deals that a game stands for.
    pub fn group(&self, tag: usize) -> Group {
        let mut codes = Vec::new();
        self.codes(tag, &mut codes);
        Group { codes, tricks: self.tricks(), split: self.split }
    }
}

/// How many rows of this width make a large block, of which the bit-sliced method wastes little.
pub fn rows_per_large_block(width: usize) -> usize {
    rows_per_block(width).max(if width <= 128 { 1 << 14 } else { 1 })
}

/// How many rows of this width make a small block.
pub fn rows_per_block(width: usize) -> usize {
    (BLOCK * 64 / width).clamp(1, BLOCK)
}
