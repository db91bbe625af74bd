//! A game's tag, counters and ending, in one word of a lane.

use crate::methods::{Ending, Verdict};

/// From the low bits up: battles (16), disputes (16), cards played (18), the ending (4) and the tag (10).
#[derive(Clone, Copy, Debug)]
pub struct Score(pub u64);

impl Score {
    pub const DISPUTES: u64 = 16;
    pub const CARDS: u64 = 32;
    pub const ENDING: u64 = 50;
    pub const TAG: u64 = 54;
    pub const MAX_BATTLES: u64 = 0xFFFF;

    /// Those of tag 0.
    pub fn counted(battles: u64, disputes: u64, cards: u64) -> Self {
        Self(cards << Self::CARDS | disputes << Self::DISPUTES | battles)
    }

    #[inline]
    pub fn bare(ending: Ending) -> Self {
        Self((ending as u64) << Self::ENDING)
    }

    #[inline]
    pub fn verdict(self) -> Verdict {
        let field = |from: u64, to: u64| (self.0 % (1 << to)) >> from;
        let (tag, ending) = (self.0 >> Self::TAG, field(Self::ENDING, Self::TAG));
        let (disputes, cards) =
            (field(Self::DISPUTES, Self::CARDS), field(Self::CARDS, Self::ENDING));
        Verdict::new(
            tag as usize,
            Ending::numbered(ending as usize),
            field(0, Self::DISPUTES),
            disputes,
            cards,
        )
    }
}
