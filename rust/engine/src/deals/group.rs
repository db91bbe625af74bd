//! The deals that one merged game stands for.

use std::ops::Range;

use super::first_pass::FirstPass;
use crate::cards::Code;
use crate::setup::Setup;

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

/// The battles that close in a first pass. Bit `i` is set if one ends with layer `i`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tricks(pub u32);

impl Tricks {
    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The layers of all the tricks together.
    pub fn layers(self) -> usize {
        (u32::BITS - self.0.leading_zeros()) as usize
    }

    /// The layers before this trick.
    pub fn start(self, trick: usize) -> usize {
        self.spans().take(trick).last().map_or(0, |span| span.end)
    }

    pub fn spans(self) -> impl Iterator<Item = Range<usize>> {
        let mut start = 0;
        (0..self.layers())
            .filter(move |layer| self.0 >> layer & 1 == 1)
            .map(move |last| std::mem::replace(&mut start, last + 1)..last + 1)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Group {
    /// The group's deal in which seat 0 takes all its tricks first.
    pub codes: Vec<Code>,
    pub tricks: Tricks,
    pub split: Split,
}

impl Group {
    /// Each way to interleave the seats' tricks, in each turn of the table.
    pub fn members(&self, setup: &Setup) -> Vec<Vec<Code>> {
        let pile = setup.sizes[0];
        let interleavings = match (self.tricks.count() > 0).then(|| FirstPass::of(setup)).flatten()
        {
            Some(pass) => pass.interleavings(&self.codes),
            None => self.interleavings_of_two(pile),
        };
        let turned = |deal: &[Code], by: usize| [&deal[by * pile..], &deal[..by * pile]].concat();
        let turns = (0..self.split.turns.into()).rev();
        interleavings
            .iter()
            .flat_map(|deal| turns.clone().map(move |by| turned(deal, by)))
            .collect()
    }

    fn interleavings_of_two(&self, first_pile: usize) -> Vec<Vec<Code>> {
        let spans: Vec<_> = self.tricks.spans().collect();
        let mut members = Vec::new();
        for takers in 0..1u32 << spans.len() {
            if takers.count_ones() as usize != spans.len() - self.split.taken {
                continue;
            }
            let mut member = self.codes.clone();
            let mut next = [0, self.split.taken];
            let layers = (0..spans.len()).flat_map(|battle| {
                let trick = &mut next[(takers >> battle & 1) as usize];
                *trick += 1;
                spans[*trick - 1].clone()
            });
            for (to, from) in layers.enumerate() {
                member[to] = self.codes[from];
                member[first_pile + to] = self.codes[first_pile + from];
            }
            members.push(member);
        }
        members
    }
}
