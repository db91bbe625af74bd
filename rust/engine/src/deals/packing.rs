//! A row of cards in one or two words.

use crate::cards::Code;

/// Each code is split into `planes` parts of `bits` bits, and each plane is a word with the first card
/// lowest. All planes shift alike, so no card ever straddles two words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Packing {
    pub bits: usize,
    pub planes: usize,
}

impl Packing {
    pub const MAX_CARDS: usize = 32;

    /// One plane holds 16 cards of 16 ranks, 21 of 8 or 32 of 4. Two hold 21 of any or 32 of 16.
    pub fn fitting(cards: usize, ranks: usize) -> Option<Self> {
        let bits = (64 / cards).min(4);
        let fits =
            |planes: &usize| bits >= 2 && ranks <= (1 << (bits * planes)).min(Self::MAX_CARDS);
        (1..=2).find(fits).map(|planes| Self { bits, planes })
    }

    /// The words of a row that holds just this card.
    #[inline]
    pub fn put(self, code: usize, place: usize) -> [u64; 2] {
        [code & ((1 << self.bits) - 1), code >> self.bits]
            .map(|part| (part as u64) << (place * self.bits))
    }

    #[inline]
    pub fn pack(self, codes: &[Code]) -> [u64; 2] {
        codes.iter().rfold([0; 2], |words, &code| {
            let parts = self.put(code.into(), 0);
            [words[0] << self.bits | parts[0], words[1] << self.bits | parts[1]]
        })
    }

    #[inline]
    pub fn code(self, planes: [&[u64]; 2], row: usize, place: usize) -> Code {
        let part =
            |plane: usize| planes[plane][row] >> (place * self.bits) & ((1 << self.bits) - 1);
        (0..self.planes).map(|plane| (part(plane) as Code) << (plane * self.bits)).sum()
    }
}
