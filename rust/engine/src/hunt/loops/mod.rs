//! Building endless deals: choose the results of the battles first, and the cards afterwards.
//!
//! A [`letters::Letter`] is the result of a battle. [`words`] lists the sequences of letters that
//! could repeat for ever, pruned by their [`levels`]. Each gives a [`pattern`] of comparisons among
//! the places of a position, for which [`ranks`] chooses cards. That is a loop, and [`back`] plays
//! from it to a deal. [`stacks`] joins small loops, and [`pieces`] does so for penalty games.
//!
//! `docs/loops.md` has a worked example.

mod back;
mod best_few;
mod guard;
mod letters;
mod levels;
mod pattern;
mod pieces;
mod ranks;
mod stacks;
mod words;

use std::ops::AddAssign;

use self::letters::Alphabet;
use self::pattern::Pattern;
use self::ranks::{Choice, RankTable};
use super::Finder;
use super::undo::TrickReader;
use crate::cards::Code;
use crate::chance::{Stream, game_seed};
use crate::error::Result;
use crate::rules::AnyRules;
use crate::setup::Setup;
use crate::stop::StopCheck;

/// How many choices of ranks for one pattern are played backwards.
const CHOICES: u64 = 8;

/// A deal's piles end to end, if one was built.
type Built = Option<Vec<Code>>;

/// A search in stages of growing size. Each stage is a list of tasks, to be run in any order.
pub trait Builder: Sync {
    fn finder(&self) -> Finder;

    /// Its share of the work, beside the others'.
    fn share(&self) -> u64;

    /// The tasks of this stage, or 0 after the last.
    fn tasks(&self) -> u64;

    fn run(&self, task: u64, effort: &mut Effort) -> Result<Built>;

    fn next_stage(&mut self);

    /// What the stages before this one covered.
    fn extent(&self) -> Extent;
}

/// What one builder has covered.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    pub finder: Finder,
    /// The most layers of a word, or the greatest cost of a piece.
    pub length: usize,
    /// The most disputes in a battle.
    pub disputes: usize,
    /// Whether it left out the words that need an upset, such as the six taking the ace.
    pub without_upsets: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct GivenUp {
    /// Patterns for which ranks were neither found nor ruled out.
    pub undecided: u64,
    /// Loops from which no way back was found to a deal that repeats within `max_battles`.
    pub unreached: u64,
}

impl AddAssign for GivenUp {
    fn add_assign(&mut self, other: Self) {
        self.undecided += other.undecided;
        self.unreached += other.unreached;
    }
}

#[derive(Clone, Debug, Default)]
pub struct Searched {
    pub extents: Vec<Extent>,
    pub given_up: GivenUp,
}

/// One thread's account of its work.
pub struct Effort<'a, 'b> {
    stop: &'a mut StopCheck<'b>,
    /// In units of about the time that it takes to try one letter.
    pub work: u64,
    pub given_up: GivenUp,
}

impl<'a, 'b> Effort<'a, 'b> {
    pub fn new(stop: &'a mut StopCheck<'b>) -> Self {
        Self { stop, work: 0, given_up: GivenUp::default() }
    }

    #[inline]
    fn spend(&mut self, work: usize) -> Result<()> {
        self.work += work as u64;
        self.stop.spend(8 * work)
    }
}

/// What all the builders of a hunt share.
pub struct Workshop<'a> {
    setup: &'a Setup,
    tricks: &'a TrickReader,
    seed: u64,
    alphabet: Alphabet,
    ranks: RankTable,
}

impl<'a> Workshop<'a> {
    pub fn new(setup: &'a Setup, tricks: &'a TrickReader, seed: u64) -> Self {
        let (alphabet, ranks) = (Alphabet::of(setup, tricks), RankTable::of(setup, tricks));
        Self { setup, tricks, seed, alphabet, ranks }
    }

    pub fn builders(&self) -> Vec<Box<dyn Builder + '_>> {
        match &self.setup.rules {
            AnyRules::Penalties(rules) => Vec::from_iter(pieces::builder(self, rules)),
            AnyRules::Battles(_) => words::builders(self).chain(stacks::builder(self)).collect(),
        }
    }

    /// Whether swapping the piles only swaps the result.
    fn is_symmetric(&self) -> bool {
        self.setup.two_seats.is_some_and(|rules| rules.pickups[0] == rules.pickups[1])
    }

    fn stream(&self, number: u64) -> Stream {
        Stream::dealing(game_seed(self.seed, number))
    }

    /// Gives a pattern of the whole deck its ranks, and plays that loop back to a deal.
    fn deal_from(&self, pattern: &Pattern, effort: &mut Effort) -> Result<Built> {
        for attempt in 0..CHOICES {
            match self.ranks.choose(pattern, self.stream(attempt), effort)? {
                Choice::Found(codes) => {
                    let piles = codes.split_at(pattern.first_pile);
                    if let Some(deal) = back::to_deal(self, piles.into(), pattern.leader, effort)? {
                        return Ok(Some(deal));
                    }
                }
                _ if attempt > 0 => break,
                Choice::Impossible => return Ok(None),
                Choice::Undecided => {
                    effort.given_up.undecided += 1;
                    return Ok(None);
                }
            }
        }
        effort.given_up.unreached += 1;
        Ok(None)
    }
}
