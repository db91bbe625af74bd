//! Rounds of shuffles and climbs, and the best that they have met.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::forward::{ForwardSearch, Scored};
use super::{Deadline, Hunt, Target};
use crate::chance::{Stream, game_seed};
use crate::deals::{Pack, Sample, rows_per_block, rows_per_large_block};
use crate::error::Result;
use crate::stop::StopCheck;
use crate::threads::share;

/// The small blocks of a round grow with the hunt, between these bounds.
const ROUND: (u64, u64) = (4, 8192);
/// A round plays its blocks together, for the sake of the bit-sliced method, but in so many parts.
const FEWEST_PARTS: u64 = 16;

pub struct Shuffles<'a> {
    pub hunt: &'a Hunt<'a>,
    sample: Sample,
    /// Lengths are chaotic wherever cards come round again, and small changes then seldom pay.
    seldom_climbs: bool,
    /// The first game that has not been begun.
    next: u64,
    pub best: Option<Scored>,
    pub endless: Option<Scored>,
    /// The longest game of each part of a round, for the caller to take.
    pub long_games: Vec<Scored>,
    pub steps: u64,
    /// How many of those shuffles ended, and their lengths together.
    ended: u64,
    lengths: u128,
}

impl<'a> Shuffles<'a> {
    pub fn new(hunt: &'a Hunt<'a>, seldom_climbs: bool) -> Result<Self> {
        let pack = Pack::new(hunt.setup, hunt.cards, &vec![Vec::new(); hunt.setup.sizes.len()])?;
        let sample = Sample::new(pack, &hunt.setup.sizes, hunt.seed, hunt.steps);
        let (next, best, endless, long_games, steps, ended, lengths) = Default::default();
        Ok(Self {
            hunt,
            sample,
            seldom_climbs,
            next,
            best,
            endless,
            long_games,
            steps,
            ended,
            lengths,
        })
    }

    pub fn try_start(&mut self, stop: &mut StopCheck) -> Result<()> {
        let Hunt { setup, cap, cards, has_start, .. } = *self.hunt;
        if has_start {
            let mut forward = ForwardSearch::new(setup, cap)?;
            forward.score(&setup.ranks.codes(cards)?, stop)?;
            let tried = forward.finish();
            self.endless = tried.endless;
            self.consider(tried.longest);
        }
        Ok(())
    }

    pub fn are_done(&self) -> bool {
        self.next == self.hunt.steps
    }

    pub fn mean_length(&self) -> u64 {
        (self.lengths / u128::from(self.ended.max(1))) as u64
    }

    /// Plays the next round, and begins no part of it after `time`.
    pub fn round(
        &mut self,
        time: Option<Duration>,
        deadline: Deadline,
        stop: &mut StopCheck,
    ) -> Result<()> {
        let Hunt { setup, cap, seed, steps, target, threads, cards, .. } = *self.hunt;
        let (first, small) = (self.next, rows_per_block(cards.len()) as u64);
        let blocks = (first / small / 4).clamp(ROUND.0, ROUND.1);
        let large = 2 * rows_per_large_block(cards.len()) as u64;
        let rows = (small * (blocks / FEWEST_PARTS).max(1)).min(large);
        let end = steps.min(first.saturating_add(blocks * small));
        let start_of = |part: u64| end.min(first.saturating_add(part * rows));
        let results = Mutex::new(Vec::new());
        let outcome = deadline.within(stop, |stop| {
            share(0..(end - first).div_ceil(rows), threads, time, stop, |parts, stop| {
                let mut forward = ForwardSearch::new(setup, cap)?;
                while let Some(part) = parts.take() {
                    let games = start_of(part)..start_of(part + 1);
                    let climbs = match self.seldom_climbs {
                        true if (games.start / rows).is_multiple_of(64) => small,
                        true => 0,
                        false => rows,
                    };
                    let climbs = climbs.min(games.end - games.start) as usize;
                    let mut stream = Stream::dealing(game_seed(!seed, games.start));
                    let mut outcome = forward.shuffles(&self.sample, games, stop);
                    if let (Ok(()), Some(best)) = (&outcome, &self.best) {
                        outcome = forward.climb(best, climbs, &mut stream, stop);
                    }
                    let tried = forward.finish();
                    if target == Target::Endless && tried.endless.is_some() {
                        parts.close();
                    }
                    results.lock().unwrap_or_else(PoisonError::into_inner).push((part, tried));
                    outcome?;
                }
                Ok(())
            })
        });

        let mut results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
        results.sort_unstable_by_key(|&(part, _)| part);
        for (part, tried) in results {
            self.next = start_of(part + 1);
            self.steps += tried.shuffles;
            self.ended += tried.ended;
            self.lengths += tried.lengths;
            self.consider(tried.longest);
            if target == Target::Endless && tried.endless.is_some() {
                self.endless = tried.endless;
                break;
            }
        }
        self.hunt.progress.store(self.steps, Relaxed);
        outcome.map(drop)
    }

    fn consider(&mut self, game: Option<Scored>) {
        let Some(game) = game else { return };
        // A climb often comes back with a close relative of the best, which is nothing new.
        if self.best.as_ref().is_none_or(|best| game.length != best.length) {
            self.long_games.push(game.clone());
        }
        // The later of equals wins, so that a climb can cross a plateau.
        match &self.best {
            Some(best) if game.length < best.length || game.codes == best.codes => {}
            _ => self.best = Some(game),
        }
    }
}
