//! A tuned method's result for one game, in one word.

use crate::game::{Counters, Fate, Outcome, Places, Unit};
use crate::rules::TwoSeatRules;
use crate::rules::{Deadlock, Goal, Short};

/// How a game of two seats went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    SeatZeroWins = 0,
    SeatOneWins = 1,
    Draw = 2,
    Endless = 3,
    Unfinished = 4,
    /// The method cannot tell exactly, and leaves the game to the general engine.
    Unsettled = 8,
}

impl Ending {
    pub const SETTLED: [Self; 5] =
        [Self::SeatZeroWins, Self::SeatOneWins, Self::Draw, Self::Endless, Self::Unfinished];

    pub fn win(seat: usize) -> Self {
        Self::SETTLED[seat]
    }

    /// The ending of a game of two seats that stops with cards in these hands. If both hold some, it has repeated.
    #[inline]
    pub fn of(two_seats: &TwoSeatRules, holds: [bool; 2], in_dispute: bool) -> Self {
        let collector = match (holds, two_seats.deadlock) {
            _ if in_dispute && two_seats.short == Short::Draws => return Self::Draw,
            ([true, true], _) => return Self::Endless,
            ([false, false], Deadlock::Draw) => return Self::Draw,
            ([false, false], Deadlock::Split) => return Self::Unsettled,
            ([_, second], _) => usize::from(second),
        };
        Self::win(collector ^ usize::from(two_seats.goal == Goal::Shed))
    }

    pub fn outcome(self) -> Outcome {
        match self {
            Self::SeatZeroWins | Self::SeatOneWins => Outcome::Win,
            Self::Draw => Outcome::Draw,
            Self::Endless => Outcome::Endless,
            Self::Unfinished | Self::Unsettled => Outcome::Unfinished,
        }
    }

    pub fn fate(self, counters: Counters) -> Fate {
        let ended = |winner| Fate::Ended(Places::of_two(winner), counters);
        match self {
            Self::SeatZeroWins => ended(Some(0)),
            Self::SeatOneWins => ended(Some(1)),
            Self::Draw => ended(None),
            Self::Endless => {
                Fate::Endless { cycle_length: counters.battles, repeated_by: u64::MAX }
            }
            Self::Unfinished | Self::Unsettled => Fate::Unfinished,
        }
    }
}

/// From the low bits up: battles (16), disputes (16), cards played (18), the ending (4) and the tag (10).
/// An endless game has its cycle's length in place of its battles, and nothing in the other counters.
/// A job that counts battles may get no other counter.
#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub struct Verdict(pub u64);

impl Verdict {
    pub const DISPUTES: u64 = 16;
    pub const CARDS: u64 = 32;
    pub const ENDING: u64 = 50;
    pub const TAG: u64 = 54;
    pub const MAX_BATTLES: u64 = 0xFFFF;
    const MAX_CARDS: u64 = 0x3FFFF;

    /// A game too long for the counters is left unsettled.
    #[inline]
    pub fn new(tag: usize, ending: Ending, battles: u64, disputes: u64, cards: u64) -> Self {
        if battles.max(disputes) > Self::MAX_BATTLES || cards > Self::MAX_CARDS {
            return Self::bare(tag, Ending::Unsettled);
        }
        Self(
            Self::bare(tag, ending).0 | cards << Self::CARDS | disputes << Self::DISPUTES | battles,
        )
    }

    /// For a game that ended, which is unfinished if that was after `max_battles`.
    #[inline]
    pub fn ended(tag: usize, ending: Ending, counters: [u64; 3], max_battles: u64) -> Self {
        let [battles, disputes, cards] = counters;
        match battles > max_battles {
            true => Self::bare(tag, Ending::Unfinished),
            false => Self::new(tag, ending, battles, disputes, cards),
        }
    }

    /// For piles that came back at battle `seen_at`. The leader may need as long again to come back
    /// with them, and if `max_battles` could fall before that, the game is left unsettled.
    pub fn endless(tag: usize, cycle_length: u64, seen_at: u64, max_battles: u64) -> Self {
        let ending = if 2 * seen_at < max_battles { Ending::Endless } else { Ending::Unsettled };
        Self::new(tag, ending, cycle_length, 0, 0)
    }

    #[inline]
    pub fn bare(tag: usize, ending: Ending) -> Self {
        Self((tag as u64) << Self::TAG | (ending as u64) << Self::ENDING)
    }

    #[inline]
    pub fn tag(self) -> usize {
        (self.0 >> Self::TAG) as usize
    }

    /// The ending's number, for a verdict that is settled.
    #[inline]
    pub fn ending_number(self) -> usize {
        (self.0 >> Self::ENDING & 7) as usize
    }

    #[inline]
    pub fn ending(self) -> Ending {
        match self.0 >> Self::ENDING & Ending::Unsettled as u64 {
            0 => Ending::SETTLED[self.ending_number()],
            _ => Ending::Unsettled,
        }
    }

    pub fn any_unsettled(verdicts: &[Self]) -> bool {
        let all = verdicts.iter().fold(0, |all, verdict| all | verdict.0);
        all >> Self::ENDING & Ending::Unsettled as u64 != 0
    }

    #[inline]
    pub fn counters(self) -> Counters {
        Counters {
            battles: self.0 & Self::MAX_BATTLES,
            disputes: self.0 >> Self::DISPUTES & Self::MAX_BATTLES,
            cards_played: self.0 >> Self::CARDS & Self::MAX_CARDS,
            deepest_dispute: 0,
        }
    }

    /// The length in `unit` of a game that ended, or else the cycle's length.
    #[inline]
    pub fn length(self, unit: Unit) -> u64 {
        let ended = self.ending_number() < Ending::Endless as usize;
        if ended { unit.of(&self.counters()) } else { self.counters().battles }
    }
}
