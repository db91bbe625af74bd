//! One game in flight.

use crate::cards::Code;
use crate::chance::{Coins, Stream};

/// A byte a card, top first. The bytes past the pile's size mean nothing, and leave room for whole
/// vectors.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct BytePile(pub [u8; 320]);

#[derive(Clone)]
pub struct PassGame {
    /// Both piles, and then both side piles.
    pub piles: [BytePile; 4],
    pub sizes: [usize; 4],
    pub tag: usize,
    pub seed: u64,
    pub battles: u64,
    pub disputes: u64,
    pub cards_played: u64,
    /// The battle from which a step ends with [`Stepped::Due`].
    pub due: u64,
    coins: Coins,
    /// The last even word of coins, and the last odd one.
    tosses: [u64; 2],
    /// Both piles for Brent's method, and a digest that spares most comparisons.
    saved: [[u8; 64]; 2],
    saved_digest: u64,
}

pub enum Stepped {
    Going,
    Due,
    /// The saved position has come back.
    Repeated,
    /// A pile ran out before a battle was decided, after this number of ties. That battle was not
    /// played.
    Short {
        ties: u32,
    },
}

/// No position has this digest.
const UNSAVED: u64 = u64::MAX;

impl PassGame {
    pub const EMPTY: Self = Self {
        piles: [BytePile([0; _]); 4],
        sizes: [0; 4],
        tag: 0,
        seed: 0,
        battles: 0,
        disputes: 0,
        cards_played: 0,
        due: 0,
        coins: Coins::new(0),
        tosses: [0; 2],
        saved: [[0; _]; 2],
        saved_digest: UNSAVED,
    };

    /// Starts a game whose piles begin `codes`. All 128 codes are read, which is quicker.
    #[inline(always)]
    pub fn deal(&mut self, codes: &[Code; 128], sizes: [usize; 2], seed: u64) {
        for (pile, start) in self.piles.iter_mut().zip([0, sizes[0] % 64]) {
            let codes = &codes[start..][..64];
            pile.0[..64].copy_from_slice(&std::array::from_fn::<_, 64, _>(|at| codes[at] as u8));
        }
        self.sizes = [sizes[0], sizes[1], 0, 0];
        (self.battles, self.disputes, self.cards_played) = (0, 0, 0);
        (self.seed, self.saved_digest) = (seed, UNSAVED);
    }

    pub fn cards(&self, pile: usize) -> &[u8] {
        &self.piles[pile].0[..self.sizes[pile]]
    }

    pub fn set<'a>(&mut self, pile: usize, codes: impl ExactSizeIterator<Item = &'a Code>) {
        self.sizes[pile] = codes.len();
        self.piles[pile].0.iter_mut().zip(codes).for_each(|(card, &code)| *card = code as u8);
    }

    /// Drops `layers` cards from the top of both piles. The caller sets the piles' new sizes.
    #[inline(always)]
    pub fn drop_tops(&mut self, layers: usize) {
        for pile in &mut self.piles[..2] {
            pile.0.copy_within(layers..layers + 64, 0);
        }
    }

    #[inline(always)]
    fn digest(&self) -> u64 {
        u64::from(self.piles[0].0[0]) << 16
            | u64::from(self.piles[1].0[0]) << 8
            | self.sizes[0] as u64
    }

    pub fn save(&mut self) {
        for (saved, pile) in self.saved.iter_mut().zip(&self.piles) {
            saved.copy_from_slice(&pile.0[..64]);
        }
        self.saved_digest = self.digest();
    }

    #[inline(always)]
    pub fn has_saved(&self) -> bool {
        self.saved_digest != UNSAVED
    }

    /// What a step that has played some battles reports.
    #[inline(always)]
    pub fn stepped(&self) -> Stepped {
        if self.battles >= self.due {
            Stepped::Due
        } else if self.digest() == self.saved_digest && self.is_as_saved() {
            Stepped::Repeated
        } else {
            Stepped::Going
        }
    }

    #[cold]
    fn is_as_saved(&self) -> bool {
        (0..2).all(|seat| self.saved[seat].starts_with(self.cards(seat)))
    }

    /// For each seat whose pile has exactly `size` cards, shuffles the side pile and puts it
    /// underneath.
    #[inline(always)]
    pub fn reshuffle_at(&mut self, size: usize) {
        let (piles, sides) = self.piles.split_at_mut(2);
        for seat in 0..2 {
            if self.sizes[seat] == size {
                let count = std::mem::take(&mut self.sizes[2 + seat]);
                let under = &mut piles[seat].0[size..][..64];
                under.copy_from_slice(&sides[seat].0[..64]);
                Stream::reshuffle(self.seed, seat, self.battles).shuffle(&mut under[..count]);
                self.sizes[seat] += count;
            }
        }
    }

    /// The coins of the next 64 battles. At most 64 battles may pass between two calls.
    #[inline(always)]
    pub fn coins(&mut self) -> u64 {
        let index = self.battles / 64;
        let (current, next) = (self.tosses[index as usize % 2], self.coins.word(index + 1));
        self.tosses[(index as usize + 1) % 2] = next;
        ((u128::from(next) << 64 | u128::from(current)) >> (self.battles % 64)) as u64
    }

    #[inline(always)]
    pub fn start_coins(&mut self) {
        self.coins = Coins::new(self.seed);
        self.tosses[0] = self.coins.word(0);
    }
}
