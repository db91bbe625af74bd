//! Moving a game on: by its rules, and then by the strategy of whoever took the table.

use super::state::State;
use crate::cards::Card;
use crate::error::Result;
use crate::rules::AnyRules;
use crate::stop::StopCheck;

/// The most battles between two questions whether to stop.
const LONGEST_STREAK: u64 = 1024;

/// The strategies of a game's seats. Each thread has its own.
///
/// A battle is always played by the rules alone. A strategy then reorders the cards just taken.
pub trait Chooser: Send + Sync {
    /// Whether one position can lead to different choices.
    fn has_chance(&self) -> bool;

    /// Takes note of a game that has just been dealt.
    fn begin(&mut self, state: &mut State) -> Result<()>;

    /// Takes note of the cards that the last battle laid, which are in [`State::table`].
    fn observe(&mut self, state: &mut State);

    /// Puts in order the last `cards` cards that `taker` won.
    fn choose(
        &mut self,
        state: &mut State,
        taker: usize,
        cards: usize,
        stop: &mut StopCheck,
    ) -> Result<()>;

    /// The choices that need not be asked for, or `None` if every battle must be observed.
    fn known_pairs(&self) -> Option<&KnownPairs>;
}

/// Whether a taker swaps a table of two cards, in a game of two seats.
#[derive(Debug, Default)]
pub struct KnownPairs {
    /// Indexed by seat 0's number of cards, the taker and the two cards. An entry has seat 1's
    /// number of cards when the choice was made, and the choice.
    choices: Vec<Option<(u8, bool)>>,
}

impl KnownPairs {
    const RANKS: usize = 32;
    const MOST_HELD: usize = 127;

    #[inline(always)]
    fn index(taker: usize, cards: [Card; 2], held: [usize; 2]) -> Option<usize> {
        // The joker wraps round to 0.
        let [first, second] = cards.map(|card| usize::from(card.wrapping_add(1)));
        let fits = (first | second) < Self::RANKS && (held[0] | held[1]) <= Self::MOST_HELD;
        fits.then_some(((2 * held[0] + taker) * Self::RANKS + first) * Self::RANKS + second)
    }

    /// `held` does not count the table.
    #[inline(always)]
    pub fn swaps(&self, taker: usize, cards: [Card; 2], held: [usize; 2]) -> Option<bool> {
        let (other_held, swaps) = (*self.choices.get(Self::index(taker, cards, held)?)?)?;
        (usize::from(other_held) == held[1]).then_some(swaps)
    }

    pub fn learn(&mut self, taker: usize, cards: [Card; 2], held: [usize; 2], swaps: bool) {
        let Some(index) = Self::index(taker, cards, held) else { return };
        self.choices.resize(self.choices.len().max(index + 1), None);
        self.choices[index] = Some((held[1] as u8, swaps));
    }
}

/// The rules of a game, with its seats' strategies if they have any.
pub struct Referee<'a> {
    pub rules: &'a AnyRules,
    pub chooser: Option<Box<dyn Chooser>>,
}

impl Referee<'_> {
    /// Whether a position can come back and so prove a game endless.
    pub fn can_repeat(&self) -> bool {
        self.rules.can_repeat() && !self.chooser.as_ref().is_some_and(|it| it.has_chance())
    }

    /// Tells the strategies of a game that has just been dealt.
    pub fn begin(&mut self, state: &mut State) -> Result<()> {
        state.tells_ranks_apart = self.chooser.is_some();
        self.chooser.as_mut().map_or(Ok(()), |chooser| chooser.begin(state))
    }

    /// Plays one battle of a game that is not over.
    #[inline(always)]
    pub fn step(&mut self, state: &mut State, stop: &mut StopCheck) -> Result<()> {
        state.battle(self.rules);
        if let Some(chooser) = &mut self.chooser {
            chooser.observe(state);
            if let Some(taker) = state.taker {
                chooser.choose(state, taker, state.table.len(), stop)?;
            }
        }
        // Comparing or saving the position after the battle may read every card.
        stop.spend(state.table.len() + state.table.capacity() / 64)
    }

    /// Plays on until the game is over or has had `battles` battles.
    pub fn play_until(
        &mut self,
        state: &mut State,
        battles: u64,
        stop: &mut StopCheck,
    ) -> Result<()> {
        while !state.over && state.counters.battles < battles {
            self.advance(state, battles - state.counters.battles, None, stop)?;
        }
        Ok(())
    }

    /// Plays between one and `most` battles, in a streak where possible. Play stops if the `saved`
    /// position comes back.
    #[inline(always)]
    pub(super) fn advance(
        &mut self,
        state: &mut State,
        most: u64,
        saved: Option<&State>,
        stop: &mut StopCheck,
    ) -> Result<()> {
        let known = self.chooser.as_ref().map(|chooser| chooser.known_pairs());
        if let (AnyRules::Battles(rules), None | Some(Some(_))) = (self.rules, known) {
            let before = state.counters.cards_played;
            let looks_saved =
                state.play_streak(rules, most.min(LONGEST_STREAK) - 1, saved, known.flatten());
            stop.spend((state.counters.cards_played - before) as usize)?;
            if let Some(chooser) = &mut self.chooser
                && let Some((taker, cards)) = state.unchosen.take()
            {
                return chooser.choose(state, taker, cards, stop);
            } else if looks_saved {
                return stop.spend(state.table.capacity() / 64);
            }
        }
        self.step(state, stop)
    }
}
