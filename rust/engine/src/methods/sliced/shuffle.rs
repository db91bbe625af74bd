//! Shuffling the cards of many games at once. Only the places to swap are drawn game by game.

use bytemuck::cast_slice_mut;

use super::numbers::transpose;
use crate::chance::{Stream, swaps_in_a_word};
use crate::simd::Bits;

/// Does to the cards of each game what its stream's `shuffle` would. `streams` has the games' numbers.
#[inline(always)]
pub fn shuffle<W: Bits, const B: usize>(
    cards: &mut [[W; B]],
    streams: &mut [(usize, Stream)],
    games: W,
) {
    let mut left = cards.len();
    while left > 1 {
        let mut places = [W::all(false); 64];
        let words: &mut [u64] = cast_slice_mut(&mut places);
        for (game, stream) in streams.iter_mut() {
            words[*game % words.len()] = stream.swaps(left);
        }
        transpose(&mut places);
        for place in places.as_chunks().0.iter().take(swaps_in_a_word(left)) {
            swap_with_last(&mut cards[..left], place, games);
            left -= 1;
        }
    }
}

#[inline(always)]
fn swap_with_last<W: Bits, const B: usize>(cards: &mut [[W; B]], place: &[W; 8], games: W) {
    #[inline(always)]
    fn equals<W: Bits>(planes: &[W], number: usize, mut games: W) -> W {
        for (bit, &plane) in planes.iter().enumerate() {
            games = games & (plane ^ W::all(number >> bit & 1 == 0));
        }
        games
    }
    let Some((last, others)) = cards.split_last_mut() else { return };
    let (moved, mut taken, mut within) = (*last, *last, [games; 8]);
    for (number, within) in within.iter_mut().enumerate() {
        *within = equals(&place[..3], number, games);
    }
    for (number, eight) in others.chunks_mut(8).enumerate() {
        let is_here = equals(&place[3..7], number, games);
        for (card, &within) in eight.iter_mut().zip(&within) {
            for bit in 0..B {
                let differs = (card[bit] ^ moved[bit]) & (is_here & within);
                (card[bit], taken[bit]) = (card[bit] ^ differs, taken[bit] ^ differs);
            }
        }
    }
    *last = taken;
}
