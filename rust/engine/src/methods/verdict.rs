//! A tuned method's result for one game.

use crate::game::{Counters, Fate, Outcome, Places, Unit};
use crate::rules::TwoSeatRules;
use crate::rules::{Deadlock, Goal, Short};

/// How a game of two seats went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ending {
    SeatZeroWins = 0,
    SeatOneWins = 1,
    Draw = 2,
    Endless = 3,
    Unfinished = 4,
    /// The method cannot tell exactly, and leaves the game to the general engine.
    Unsettled = 5,
}

impl Ending {
    /// The ending whose number is in the low three bits.
    #[inline]
    pub fn numbered(number: usize) -> Self {
        match number % 8 {
            0 => Self::SeatZeroWins,
            1 => Self::SeatOneWins,
            2 => Self::Draw,
            3 => Self::Endless,
            4 => Self::Unfinished,
            _ => Self::Unsettled,
        }
    }

    #[inline]
    pub fn win(seat: usize) -> Self {
        Self::numbered(seat)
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

/// An endless game has its cycle's length in place of its battles, and its other counters mean nothing.
/// A job that counts battles may get no other counter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    battles: u32,
    disputes: u32,
    cards_played: u32,
    tag: u16,
    ending: Ending,
}

impl Verdict {
    /// A game too long for the counters is left unsettled.
    #[inline]
    pub fn new(tag: usize, ending: Ending, battles: u64, disputes: u64, cards: u64) -> Self {
        let ending =
            if (battles | disputes | cards) >> 32 == 0 { ending } else { Ending::Unsettled };
        let (battles, disputes, cards_played) = (battles as u32, disputes as u32, cards as u32);
        Self { battles, disputes, cards_played, tag: tag as u16, ending }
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
        Self::new(tag, ending, 0, 0, 0)
    }

    #[inline]
    pub fn tag(self) -> usize {
        self.tag.into()
    }

    #[inline]
    pub fn ending_number(self) -> usize {
        self.ending as usize
    }

    #[inline]
    pub fn ending(self) -> Ending {
        self.ending
    }

    #[inline]
    pub fn counters(self) -> Counters {
        let (battles, disputes, cards_played) =
            (self.battles.into(), self.disputes.into(), self.cards_played.into());
        Counters { battles, disputes, cards_played, ..Counters::default() }
    }

    /// The length in `unit` of a game that ended, or else the cycle's length.
    #[inline]
    pub fn length(self, unit: Unit) -> u64 {
        let ended = self.ending_number() < Ending::Endless as usize;
        if ended { unit.of(&self.counters()) } else { self.counters().battles }
    }
}
