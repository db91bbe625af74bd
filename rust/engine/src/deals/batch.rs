//! A block of deals, in the form in which methods and sinks see it.

use super::group::{Group, Split, Tricks};
use super::packing::Packing;
use crate::cards::Code;
use crate::chance::Stream;
use crate::setup::Setup;
use std::ops::Range;

/// A block of deals.
#[derive(Clone, Copy, Debug)]
pub enum Deals<'a> {
    /// Rows of `width` codes, each starting with its piles. A census has no seeds.
    Rows { codes: &'a [Code], width: usize, seeds: &'a [u64] },
    /// The deck as each seed shuffles it. The bit-sliced methods shuffle many decks at once, so the
    /// shuffling is left to the method.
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

    /// The same deals with each code replaced by its entry in `table`. Packed deals cannot be
    /// recoded.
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

    /// The games' seeds, by tag. A census has no seeds.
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
