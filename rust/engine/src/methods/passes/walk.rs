//! The step for any CPU: battle after battle, where only a dispute branches.
//!
//! Each trick is stored at both tails, and only the taker's advances. Whole passes on eight bytes to a
//! word took half as long again.

use std::hint::select_unpredictable;

use super::game::{BytePile, PassGame, Stepped};
use super::rules::{Decision, PassRules};

#[inline(always)]
pub fn walk<const PLAIN: bool>(game: &mut PassGame, rules: &PassRules) -> Stepped {
    match !PLAIN && rules.two_seats.reshuffled {
        true => walk_to::<false, 2>(game, rules),
        false => walk_to::<PLAIN, 0>(game, rules),
    }
}

/// Plays battles, and puts winnings on `piles[TO]` and `piles[TO + 1]`: the piles, or the side
/// piles.
#[inline(never)]
fn walk_to<const PLAIN: bool, const TO: usize>(game: &mut PassGame, rules: &PassRules) -> Stepped {
    let (shorter, cards) = (game.sizes[0].min(game.sizes[1]), game.sizes[0] + game.sizes[1]);
    // No battle begins beyond this layer: every place then fits a byte, and the coins a word. A long
    // walk would step over a repeat for many turns of its cycle.
    let reach = match game.has_saved() || TO > 0 {
        true => shorter.max(1),
        false if PLAIN => 160,
        false => 64,
    };
    let mut coins = if !PLAIN && rules.tosses { game.coins() } else { 0 };
    let (mut head, mut tails) = (0, [game.sizes[TO], game.sizes[TO + 1]]);
    // The layers that decided no battle.
    let mut undecided = 0;
    let piles = &mut game.piles;

    let short = 'walk: loop {
        let [mut a, mut b] = layer(piles, head);
        // The piles hold all the cards, so one comparison tells that each has another after this one.
        while a != b
            && head < reach.min(if TO > 0 { shorter } else { 160 })
            && (TO > 0 || (tails[0] - head).wrapping_sub(2) < cards.saturating_sub(3))
        {
            let Decision { pair, gain, is_tossed } = rules.decision(a, b);
            // Loads that come before the stores need not wait for them.
            [a, b] = layer(piles, head + 1);
            let mut pair = u16::from_ne_bytes(pair);
            if !PLAIN {
                pair = select_unpredictable(is_tossed & (coins & 1 == 1), pair.swap_bytes(), pair);
                coins >>= 1;
            }
            put(&mut piles[TO], tails[0], pair.to_ne_bytes());
            put(&mut piles[TO + 1], tails[1], pair.to_ne_bytes());
            let gain = usize::from(gain);
            (head, tails) = (head + 1, [tails[0] + gain, tails[1] + 2 - gain]);
        }

        let end = if TO == 0 { tails[0].min(tails[1]) } else { shorter };
        if head >= reach || head == end {
            break (head < reach).then_some(0);
        }
        let (mut last, mut ties) = (head, 0);
        while a == b {
            (last, ties) = (last + 1 + usize::from(rules.two_seats.face_down), ties + 1);
            if last >= end {
                break 'walk Some(ties);
            }
            [a, b] = layer(piles, last);
        }
        let Decision { pair, gain, is_tossed } = rules.decision(a, b);
        let (layers, mut copied) = (last + 1 - head, 0);
        while copied < layers {
            let [a, b] = [spaced(&piles[0], head + copied), spaced(&piles[1], head + copied)];
            for seat in 0..2 {
                let pairs = select_unpredictable(rules.swaps[seat][0] == 0, a | b << 8, b | a << 8);
                put(&mut piles[TO + seat], tails[seat] + 2 * copied, pairs.to_le_bytes());
            }
            copied += 4;
        }
        if !PLAIN {
            let (taker, tail) = select_unpredictable(gain == 0, (1, tails[1]), (0, tails[0]));
            let table = &mut piles[TO + taker].0[tail..][..2 * layers];
            if layers > 1 {
                rules.reorder(table, taker, game.seed, game.battles + (head - undecided) as u64);
            } else {
                table.copy_from_slice(&pair);
                table.swap(0, usize::from(is_tossed & (coins & 1 == 1)));
            }
            coins >>= 1;
        }
        let gain = layers * usize::from(gain);
        tails = [tails[0] + gain, tails[1] + 2 * layers - gain];
        (head, undecided) = (last + 1, undecided + layers - 1);
        game.disputes += u64::from(ties);
    };

    [game.sizes[TO], game.sizes[TO + 1]] = tails;
    game.sizes[0] -= head;
    game.sizes[1] -= head;
    game.drop_tops(head);
    game.battles += (head - undecided) as u64;
    game.cards_played += 2 * head as u64;
    short.map_or_else(|| game.stepped(), |ties| Stepped::Short { ties })
}

#[inline(always)]
fn layer(piles: &[BytePile; 4], place: usize) -> [u8; 2] {
    [piles[0].0[place % 256], piles[1].0[place % 256]]
}

/// Four cards, in every other byte of a word.
#[inline(always)]
fn spaced(pile: &BytePile, place: usize) -> u64 {
    let cards = pile.0[place % 256..].first_chunk().expect("a pile has room beyond any place");
    let cards = u64::from(u32::from_le_bytes(*cards));
    let cards = (cards | cards << 16) & 0x0000_FFFF_0000_FFFF;
    (cards | cards << 8) & 0x00FF_00FF_00FF_00FF
}

#[inline(always)]
fn put<const CARDS: usize>(pile: &mut BytePile, place: usize, cards: [u8; CARDS]) {
    pile.0[place % 256..][..CARDS].copy_from_slice(&cards);
}
