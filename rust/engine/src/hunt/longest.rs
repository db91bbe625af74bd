//! The hunt for the longest game: shuffles first, and then backwards from the best of them.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::{Mutex, OnceLock, PoisonError};

use super::backward::{BackwardSearch, Candidate};
use super::pile_model::PileModel;
use super::shuffles::Shuffles;
use super::undo::TrickReader;
use super::{Deadline, Hunt};
use crate::error::Result;
use crate::stop::StopCheck;
use crate::threads::share;

/// The most candidates that wait to be followed.
const MAX_CANDIDATES: usize = 1 << 14;
/// Without a deadline, the backward search may visit one position for so many cards shuffled.
const CARDS_PER_POSITION: u64 = 64;
/// With one, it gets this share of the time. It comes last, since an earlier search would mostly be
/// spent on games that later shuffles outdo.
const BACKWARD_SHARE: f64 = 0.2;

/// Leaves its result in `shuffles.best`. Without `tricks` there is no playing backwards.
pub(super) fn run(
    shuffles: &mut Shuffles,
    tricks: Option<&TrickReader>,
    deadline: Deadline,
    stop: &mut StopCheck,
) -> Result<()> {
    let mut queue = Queue::default();
    let share = if tricks.is_some() { BACKWARD_SHARE } else { 0.0 };
    // A small deck may run out of candidates before the time does.
    loop {
        let kept = deadline.left().unwrap_or_default().mul_f64(share);
        let until = Deadline(deadline.0.map(|end| end - kept));
        while !shuffles.are_done() {
            shuffles.round(until.left(), deadline, stop)?;
            queue.add(shuffles.long_games.drain(..).map(|game| Candidate::new(&game)));
            if until.has_passed() {
                break;
            }
        }
        if let Some(tricks) = tricks {
            queue.follow(shuffles, tricks, deadline, stop)?;
        }
        if shuffles.are_done() || deadline.has_passed() {
            return Ok(());
        }
    }
}

/// The games that wait to be played backwards.
#[derive(Default)]
struct Queue {
    candidates: BTreeSet<Candidate>,
    /// Learnt when it is first needed.
    pile_model: OnceLock<PileModel>,
    /// How many candidates were followed, and how many positions that took.
    followed: u64,
    visited: u64,
}

impl Queue {
    fn add(&mut self, candidates: impl IntoIterator<Item = Candidate>) {
        self.candidates.extend(candidates);
        while self.candidates.len() > MAX_CANDIDATES {
            self.candidates.pop_first();
        }
    }

    /// Follows the best candidates, in waves that threads share.
    fn follow(
        &mut self,
        shuffles: &mut Shuffles,
        tricks: &TrickReader,
        deadline: Deadline,
        stop: &mut StopCheck,
    ) -> Result<()> {
        let Hunt { setup, threads, cards, .. } = *shuffles.hunt;
        let shuffled = shuffles.steps.saturating_mul(cards.len() as u64);
        let allowed = deadline.0.map_or(shuffled.div_ceil(CARDS_PER_POSITION), |_| u64::MAX);
        while self.visited < allowed && !self.candidates.is_empty() && !deadline.has_passed() {
            let usual_cost = self.visited / self.followed.max(1) + 1;
            let size = ((allowed - self.visited) / usual_cost / 2).clamp(2, self.followed / 4 + 4);
            let mut wave: Vec<_> = (0..size).map_while(|_| self.candidates.pop_last()).collect();
            // The longest tasks go first, so that threads finish together.
            wave.sort_by_key(|candidate| Reverse(candidate.width));
            let pile_model = self.pile_model.get_or_init(|| PileModel::learn(setup, cards));
            let record = shuffles.best.as_ref().map_or(0, |best| best.length);
            let (mean, reports) = (shuffles.mean_length(), Mutex::new(Vec::new()));
            let outcome = deadline.within(stop, |stop| {
                share(0..wave.len() as u64, threads, None, stop, |candidates, stop| {
                    let mut backward = BackwardSearch::new(setup, tricks, pile_model);
                    while let Some(candidate) = candidates.take() {
                        let outcome =
                            backward.follow(&wave[candidate as usize], record, mean, stop);
                        let report = backward.finish();
                        reports.lock().unwrap_or_else(PoisonError::into_inner).push(report);
                        outcome?;
                    }
                    Ok(())
                })
            });
            for report in reports.into_inner().unwrap_or_else(PoisonError::into_inner) {
                self.followed += 1;
                self.visited += report.visited;
                self.add(report.candidates);
                shuffles.best = shuffles.best.take().max(report.longer);
            }
            outcome?;
        }
        Ok(())
    }
}
