//! The hunt for a long game, or an endless one, in a deck too large to enumerate.
//!
//! It plays rounds of shuffles [`forward`], and then searches [`backward`] from the
//! longest games that it met. Work is counted in deals and positions, and results are joined in
//! ways that ignore their order. So only a deadline can make two hunts with one seed differ.

mod backward;
mod forward;
mod pile_model;
mod position;
mod undo;

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use self::backward::{BackwardSearch, Candidate};
use self::forward::{ForwardSearch, Scored};
use self::pile_model::PileModel;
use self::undo::TrickReader;
use crate::cards::{Card, Code, Piles};
use crate::chance::{Stream, game_seed};
use crate::deals::{Pack, Sample, rows_per_block};
use crate::error::{Error, Result, ensure};
use crate::options::options;
use crate::setup::Setup;
use crate::simd::Kernel;
use crate::stop::StopCheck;
use crate::threads::share;

/// The blocks of a round grow with the hunt, between these bounds.
const ROUND: (u64, u64) = (4, 4096);
/// The most candidates that wait to be followed.
const MAX_CANDIDATES: usize = 1 << 14;
/// Without a deadline, the backward search may visit one position for so many cards shuffled.
const CARDS_PER_POSITION: u64 = 64;
/// With one, it gets this share of the time. It comes last, since an earlier search would mostly be
/// spent on games that later shuffles outdo.
const BACKWARD_SHARE: f64 = 0.2;

options! {
    Target { Longest, Endless }
}

pub struct Hunt<'a> {
    pub setup: &'a Setup,
    /// All the cards, which are all dealt.
    pub cards: &'a [Card],
    /// Whether `cards`, as they stand, are a deal to improve on.
    pub has_start: bool,
    pub target: Target,
    pub seed: u64,
    /// How many shuffles to try, at most. They are the games of the sample with this seed.
    pub steps: u64,
    pub time: Option<Duration>,
    pub threads: usize,
    pub cap: Kernel,
}

pub struct HuntResult {
    pub piles: Option<Piles>,
    /// How many shuffles were tried.
    pub steps: u64,
}

impl Hunt<'_> {
    pub fn run(&self, stop: &mut StopCheck) -> Result<HuntResult> {
        let setup = self.setup;
        ensure!(!setup.rules.has_chance(), "a hunt needs rules without chance");
        ensure!(setup.dealt() == self.cards.len(), "a hunt deals the whole deck");
        let pack = Pack::new(setup, self.cards, &vec![Vec::new(); setup.sizes.len()])?;
        let mut search = Search {
            hunt: self,
            sample: Sample::new(pack, &setup.sizes, self.seed, self.steps),
            tricks: (self.target == Target::Longest).then(|| TrickReader::of(setup)).flatten(),
            deadline: self.time.and_then(|time| Instant::now().checked_add(time)),
            pile_model: OnceLock::new(),
            best: None,
            endless: None,
            candidates: BTreeSet::new(),
            steps: 0,
            ended: 0,
            lengths: 0,
            followed: 0,
            visited: 0,
        };
        search.run(stop)?;
        let codes = match self.target {
            Target::Longest => search.best.map(|best| best.codes),
            Target::Endless => search.endless,
        };
        let piles = codes.map(|codes| setup.piles(&codes));
        Ok(HuntResult { piles, steps: search.steps })
    }
}

/// A hunt under way.
struct Search<'a> {
    hunt: &'a Hunt<'a>,
    sample: Sample,
    /// `None` if there is no playing backwards.
    tricks: Option<TrickReader>,
    /// Learnt when it is first needed.
    pile_model: OnceLock<PileModel>,
    deadline: Option<Instant>,
    best: Option<Scored>,
    endless: Option<Vec<Code>>,
    candidates: BTreeSet<Candidate>,
    steps: u64,
    /// How many of those shuffles ended, and their lengths together.
    ended: u64,
    lengths: u128,
    /// How many candidates were followed, and how many positions that took.
    followed: u64,
    visited: u64,
}

impl Search<'_> {
    fn run(&mut self, stop: &mut StopCheck) -> Result<()> {
        let Hunt { setup, cap, steps, target, has_start, .. } = *self.hunt;
        if has_start {
            let mut forward = ForwardSearch::new(setup, cap)?;
            forward.score(&setup.ranks.codes(self.hunt.cards)?, stop)?;
            let tried = forward.finish();
            self.endless = tried.endless;
            self.consider(tried.longest);
        }
        let blocks = steps.div_ceil(rows_per_block(self.hunt.cards.len()) as u64);
        let mut next = 0;
        let share = if self.tricks.is_some() { BACKWARD_SHARE } else { 0.0 };
        // A small deck may run out of candidates before the time does.
        loop {
            let left = |end: Instant| end.saturating_duration_since(Instant::now());
            let until = self.deadline.map(|end| end - left(end).mul_f64(share));
            while next < blocks {
                if target == Target::Endless && self.endless.is_some() {
                    return Ok(());
                }
                let round = (next / 4).clamp(ROUND.0, ROUND.1).min(blocks - next);
                next = self.try_blocks(next..next + round, until.map(left), stop)?;
                if until.is_some_and(|until| left(until).is_zero()) {
                    break;
                }
            }
            self.follow_candidates(stop)?;
            if next == blocks || self.is_late() {
                return Ok(());
            }
        }
    }

    /// Begins blocks for at most `time`, and returns the first that it did not begin.
    fn try_blocks(
        &mut self,
        blocks: Range<u64>,
        time: Option<Duration>,
        stop: &mut StopCheck,
    ) -> Result<u64> {
        let Hunt { setup, cap, seed, steps, target, .. } = *self.hunt;
        let rows = rows_per_block(self.hunt.cards.len()) as u64;
        // Lengths are chaotic wherever cards come round again, and small changes then seldom pay.
        let climb_every = if self.tricks.is_some() { 64 } else { 1 };
        let results = Mutex::new(Vec::new());
        let first = blocks.start;
        self.in_time(stop, |stop| {
            share(blocks, self.hunt.threads, time, stop, |blocks, stop| {
                let mut forward = ForwardSearch::new(setup, cap)?;
                while let Some(block) = blocks.take() {
                    let games = block * rows..steps.min((block + 1) * rows);
                    let count = (games.end - games.start) as usize;
                    let mut outcome = forward.shuffles(&self.sample, games, stop);
                    if let (Ok(()), Some(best)) = (&outcome, &self.best)
                        && block % climb_every == 0
                    {
                        let mut stream = Stream::dealing(game_seed(!seed, block));
                        outcome = forward.climb(best, count, &mut stream, stop);
                    }
                    let tried = forward.finish();
                    if target == Target::Endless && tried.endless.is_some() {
                        blocks.close();
                    }
                    results.lock().unwrap_or_else(PoisonError::into_inner).push((block, tried));
                    outcome?;
                }
                Ok(())
            })
        })?;

        let mut results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
        results.sort_unstable_by_key(|&(block, _)| block);
        let reached = results.last().map_or(first, |(block, _)| block + 1);
        for (_, tried) in results {
            self.steps += tried.shuffles;
            self.ended += tried.ended;
            self.lengths += tried.lengths;
            self.consider(tried.longest);
            if target == Target::Endless && tried.endless.is_some() {
                self.endless = tried.endless;
                break;
            }
        }
        Ok(reached)
    }

    /// Follows the best candidates, in waves that threads share.
    fn follow_candidates(&mut self, stop: &mut StopCheck) -> Result<()> {
        let cards = self.steps.saturating_mul(self.hunt.cards.len() as u64);
        let allowed = self.deadline.map_or(cards.div_ceil(CARDS_PER_POSITION), |_| u64::MAX);
        while self.visited < allowed && !self.candidates.is_empty() && !self.is_late() {
            let Some(tricks) = &self.tricks else { break };
            let usual_cost = self.visited / self.followed.max(1) + 1;
            let size = ((allowed - self.visited) / usual_cost / 2).clamp(2, self.followed / 4 + 4);
            let mut wave: Vec<_> = (0..size).map_while(|_| self.candidates.pop_last()).collect();
            // The longest tasks go first, so that threads finish together.
            wave.sort_by_key(|candidate| Reverse(candidate.width));
            let Hunt { setup, threads, .. } = *self.hunt;
            let pile_model =
                self.pile_model.get_or_init(|| PileModel::learn(setup, self.hunt.cards));
            let record = self.best.as_ref().map_or(0, |best| best.length);
            let mean = (self.lengths / u128::from(self.ended.max(1))) as u64;
            let results = Mutex::new(Vec::new());
            self.in_time(stop, |stop| {
                share(0..wave.len() as u64, threads, None, stop, |candidates, stop| {
                    let mut backward = BackwardSearch::new(setup, tricks, pile_model);
                    while let Some(candidate) = candidates.take() {
                        let outcome =
                            backward.follow(&wave[candidate as usize], record, mean, stop);
                        let report = backward.finish();
                        results.lock().unwrap_or_else(PoisonError::into_inner).push(report);
                        outcome?;
                    }
                    Ok(())
                })
            })?;
            for report in results.into_inner().unwrap_or_else(PoisonError::into_inner) {
                self.followed += 1;
                self.visited += report.visited;
                self.add_candidates(report.candidates);
                self.best = self.best.take().max(report.longer);
            }
        }
        Ok(())
    }

    fn consider(&mut self, game: Option<Scored>) {
        let Some(game) = game else { return };
        // A climb often comes back with a close relative of the best, which is no new candidate.
        if self.tricks.is_some() && self.best.as_ref().is_none_or(|best| game.length != best.length)
        {
            self.add_candidates([Candidate::new(&game)]);
        }
        // The later of equals wins, so that a climb can cross a plateau.
        if self.best.as_ref().is_none_or(|best| game.length >= best.length) {
            self.best = Some(game);
        }
    }

    fn add_candidates(&mut self, candidates: impl IntoIterator<Item = Candidate>) {
        self.candidates.extend(candidates);
        while self.candidates.len() > MAX_CANDIDATES {
            self.candidates.pop_first();
        }
    }

    fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// Does work that the deadline cuts short without an error.
    fn in_time<T>(
        &self,
        stop: &mut StopCheck,
        work: impl FnOnce(&mut StopCheck) -> Result<T>,
    ) -> Result<()> {
        match work(&mut StopCheck::new(&mut || self.is_late() || stop.ask().is_err())) {
            Err(Error::Stopped) if self.is_late() => stop.ask(),
            outcome => outcome.and_then(|_| stop.ask()),
        }
    }
}
