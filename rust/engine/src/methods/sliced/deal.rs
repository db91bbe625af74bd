//! Making a stack from deals. A fresh deal is a queue too: each pile, cut into pairs.

use std::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut};

use super::layout::{Flags, Layout, Line, TAG};
use super::numbers::transpose;
use super::rules::{Gathering, SlicedRules};
use super::shuffle::shuffle;
use crate::cards::Code;
use crate::chance::Stream;
use crate::deals::Deals;
use crate::simd::{Bits, OnBits};

/// Fills a stack with the deals from number `first` on.
pub struct Load<'a> {
    pub rules: &'a SlicedRules,
    pub layout: &'a Layout,
    pub deals: Deals<'a>,
    pub first: usize,
    pub stack: &'a mut [Line],
}

impl OnBits for Load<'_> {
    type Output = ();

    #[inline(always)]
    fn run<W: Bits>(self) {
        let Self { rules, layout, deals, first, stack } = self;
        let (planes, bits): (&mut [W], _) = (cast_slice_mut(stack), rules.card_bits);
        let (games, dealt) = ((deals.count() - first).min(layout.games), 2 * rules.pairs);
        let card = |place: usize| layout.cards + bits * rules.slot_of(place);

        // Each game's cards are put in words, and 64 of those are then turned into planes.
        let mut square = [W::all(false); 64];
        match deals {
            Deals::Passes { planes: parts, packing, .. } => {
                planes[layout.cards..layout.owners].fill(W::all(false));
                for (part, words) in parts.into_iter().enumerate().take(packing.planes) {
                    cast_slice_mut(&mut square)[..games].copy_from_slice(&words[first..][..games]);
                    transpose(&mut square);
                    let (lowest, end) = (part * packing.bits, bits.min((part + 1) * packing.bits));
                    for place in 0..dealt {
                        for bit in lowest..end {
                            planes[card(place) + bit] = square[place * packing.bits + bit - lowest];
                        }
                    }
                }
            }
            Deals::Shuffles { deck, seeds } => {
                let (seeds, queue) = (&seeds[first..][..games], &mut planes[layout.cards..]);
                match bits {
                    2 => deal_shuffles::<W, 2>(rules, deck, seeds, queue),
                    3 => deal_shuffles::<W, 3>(rules, deck, seeds, queue),
                    4 => deal_shuffles::<W, 4>(rules, deck, seeds, queue),
                    5 => deal_shuffles::<W, 5>(rules, deck, seeds, queue),
                    _ => deal_shuffles::<W, 7>(rules, deck, seeds, queue),
                }
            }
            Deals::Rows { codes, width, .. } => {
                // Four codes are read as a word, and several such words are interleaved.
                let fours = |word: usize| {
                    (16 / bits * word..dealt.div_ceil(4))
                        .take(16 / bits)
                        .map(|four| (4 * four).min(dealt - 4))
                };
                let rows = &codes[first * width..][..games * width];
                for word in 0..dealt.div_ceil(16 / bits * 4) {
                    square = [W::all(false); 64];
                    for (index, start) in fours(word).enumerate() {
                        for (word, row) in cast_slice_mut::<_, u64>(&mut square)
                            .iter_mut()
                            .zip(rows.chunks_exact(width))
                        {
                            *word |= as_word(&row[start..]) << (index * bits);
                        }
                    }
                    transpose(&mut square);
                    for (index, start) in fours(word).enumerate() {
                        for place in 0..4 {
                            for bit in 0..bits {
                                planes[card(start + place) + bit] =
                                    square[16 * place + index * bits + bit];
                            }
                        }
                    }
                }
            }
        }

        planes[layout.owners..layout.planes].fill(W::all(false));
        planes[layout.owners + rules.sizes[0] / 2..][..rules.sizes[1] / 2].fill(W::all(true));
        let present = |word: usize| games.saturating_sub(word).div_ceil(W::WORDS) as u32;
        Flags::new(W::from_fn(|word| !u64::MAX.unbounded_shl(present(word)))).write(planes);
        number_games(&mut planes[layout.tags..][..TAG], first);
    }
}

impl SlicedRules {
    /// Where in the queue the card at this place of a deal goes. Of odd piles, the top cards are a
    /// layer that is laid already.
    #[inline(always)]
    fn slot_of(&self, place: usize) -> usize {
        let (seat, odd) = (usize::from(place >= self.sizes[0]), usize::from(self.is_odd));
        match place - seat * self.sizes[0] {
            0 if self.is_odd => 2 * self.pairs - 2 + seat,
            _ => (place - odd * (1 + seat)) ^ usize::from(self.swaps[seat]),
        }
    }
}

#[inline(always)]
fn deal_shuffles<W: Bits, const B: usize>(
    rules: &SlicedRules,
    deck: &[Code],
    seeds: &[u64],
    queue: &mut [W],
) {
    let mut cards = vec![[W::all(false); B]; deck.len()];
    for (card, code) in cards.iter_mut().zip(deck) {
        for (bit, plane) in card.iter_mut().enumerate() {
            *plane = W::all(code >> bit & 1 == 1);
        }
    }
    let mut streams: Vec<_> = seeds.iter().map(|&seed| Stream::dealing(seed)).enumerate().collect();
    shuffle(&mut cards, &mut streams, W::all(true));
    for (place, card) in cards.into_iter().enumerate() {
        queue.as_chunks_mut().0[rules.slot_of(place)] = card;
    }
}

#[inline(always)]
fn as_word(codes: &[Code]) -> u64 {
    codes[..4].iter().rfold(0, |word, &code| word << 16 | u64::from(code))
}

/// Tags the games of a stack from `first`, which is a multiple of their number.
#[inline(always)]
fn number_games<W: Bits>(tags: &mut [W], first: usize) {
    let word_bits = W::WORDS.ilog2() as usize;
    for (bit, plane) in tags.iter_mut().enumerate() {
        *plane = match bit.checked_sub(word_bits) {
            None => W::from_fn(|word| (word as u64 >> bit & 1).wrapping_neg()),
            Some(bit @ 0..6) => W::splat(!(u64::MAX / ((1 << (1 << bit)) + 1))),
            Some(_) => W::all(first >> bit & 1 == 1),
        };
    }
}

/// Copies a stack in which seat 0 took the whole first pass, and gives some of its `pairs` to seat 1.
pub struct Share<'a> {
    pub rules: &'a SlicedRules,
    pub layout: &'a Layout,
    pub passed: &'a [Line],
    pub pairs: Range<usize>,
    pub width: usize,
    pub stack: &'a mut [Line],
}

impl OnBits for Share<'_> {
    type Output = ();

    #[inline(always)]
    fn run<W: Bits>(self) {
        let Self { rules, layout, passed, pairs, width, stack } = self;
        let (from, to): (&[W], &mut [W]) = (cast_slice(passed), cast_slice_mut(stack));
        let end = layout.of_counters(0..width).last().map_or(0, |planes| planes.end);
        to[..end].copy_from_slice(&from[..end]);
        for pair in pairs {
            to[layout.owners + pair] = W::all(true);
            if !matches!(rules.gathering, Gathering::Sorted { .. }) {
                let (cards, bits) = (layout.cards + 2 * rules.card_bits * pair, rules.card_bits);
                for bit in cards..cards + bits {
                    (to[bit], to[bit + bits]) = (from[bit + bits], from[bit]);
                }
            }
        }
    }
}
