//! The guesses of a rollout.
//!
//! Rollouts come in groups of eight that share their draws, and vary them so that guesses even out. Any
//! three pairs in a row are guessed in all eight ways, and a longer table is turned by one more card
//! in each rollout.

use crate::cards::Code;
use crate::chance::{Stream, lookahead_seed, word};

const GROUP: u32 = 8;
/// By bit of a rollout's number in its group, the coins that the bit turns over.
const TURNED: [u64; 3] = [u64::MAX, 0xAAAA_AAAA_AAAA_AAAA, 0xCCCC_CCCC_CCCC_CCCC];

#[derive(Clone, Copy)]
pub struct Luck {
    seed: u64,
    /// The rollout's number in its group.
    turn: u32,
    coins: u64,
    /// How many tables have been guessed.
    guessed: u32,
}

impl Luck {
    pub fn new(game_seed: u64, seat: usize, battle: u64, rollout: u32) -> Self {
        let seed = word(lookahead_seed(game_seed, seat, battle), (rollout / GROUP).into());
        let turn = rollout % GROUP;
        let turned = (0..3).filter(|bit| turn >> bit & 1 == 1).map(|bit| TURNED[bit]);
        Self { seed, turn, coins: turned.fold(seed, |coins, mask| coins ^ mask), guessed: 0 }
    }

    /// Whether the next pair has its higher code first. The coin is spent only if `is_tossed`.
    #[inline(always)]
    pub fn coin(&mut self, is_tossed: bool) -> bool {
        let coin = self.coins >> (self.guessed % 64) & 1 == 1;
        self.guessed = self.guessed.wrapping_add(is_tossed.into());
        coin
    }

    /// Puts cards in an order that does not depend on the one they were in.
    #[inline]
    pub fn mix(&mut self, cards: &mut [Code]) {
        match cards {
            [] | [_] => {}
            [one, other] => {
                let sorted = [*one.min(other), *one.max(other)];
                let coin = usize::from(self.coin(true));
                (*one, *other) = (sorted[coin], sorted[1 - coin]);
            }
            _ => {
                cards.sort_unstable();
                Stream::pickup(self.seed, self.guessed.into()).shuffle(cards);
                cards.rotate_left(self.turn as usize % cards.len());
                self.coin(true);
            }
        }
    }
}
