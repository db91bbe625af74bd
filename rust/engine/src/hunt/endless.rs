//! The hunt for an endless deal: builders of loops and shuffles take turns.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::forward::Scored;
use super::loops::{Builder, Effort, Searched, Workshop};
use super::shuffles::Shuffles;
use super::undo::TrickReader;
use super::{Deadline, Hunt};
use crate::error::Result;
use crate::stop::StopCheck;
use crate::threads::share;

/// The work that builders do before the first shuffle, unless there is under a second in all.
const HEAD_START: u64 = 1 << 20;
/// After that they do so much for each card shuffled, which leaves shuffles a tenth of the time or so.
const WORK_PER_CARD: u64 = 1;
/// A stage is done in so many waves, between which others have their turns.
const WAVES: u64 = 32;
const SMALLEST_WAVE: u64 = 64;

/// A builder, and how far it has come.
struct Turn<'a> {
    builder: Box<dyn Builder + 'a>,
    next_task: u64,
    work: u64,
}

/// Leaves its result in `shuffles.endless`. Without `tricks` no loop is built.
pub(super) fn run(
    shuffles: &mut Shuffles,
    tricks: Option<&TrickReader>,
    deadline: Deadline,
    searched: &mut Searched,
    stop: &mut StopCheck,
) -> Result<()> {
    let hunt = shuffles.hunt;
    let workshop = tricks.map(|tricks| Workshop::new(hunt.setup, tricks, hunt.seed));
    let builders = workshop.iter().flat_map(Workshop::builders);
    let mut turns = Vec::from_iter(builders.map(|builder| Turn { builder, next_task: 0, work: 0 }));
    let is_brief = hunt.time.is_some_and(|time| time < Duration::from_secs(1));
    let mut outcome = Ok(());
    while shuffles.endless.is_none() && outcome.is_ok() {
        let earned = shuffles.steps.saturating_mul(hunt.cards.len() as u64 * WORK_PER_CARD);
        let allowed = earned.saturating_add(if is_brief { 0 } else { HEAD_START });
        let may_build = turns.iter().map(|turn| turn.work).sum::<u64>() < allowed;
        let unfinished = turns.iter_mut().filter(|turn| turn.builder.tasks() > 0);
        outcome = match unfinished.min_by_key(|turn| turn.work / turn.builder.share()) {
            Some(turn) if may_build => {
                turn.wave(hunt, deadline, searched, stop).map(|found| shuffles.endless = found)
            }
            _ if shuffles.are_done() => break,
            _ => shuffles.round(deadline.left(), deadline, stop),
        };
        shuffles.long_games.clear();
        if deadline.has_passed() {
            break;
        }
    }
    searched.extents = turns.iter().map(|turn| turn.builder.extent()).collect();
    outcome
}

impl Turn<'_> {
    /// Returns the deal of the first task that builds one.
    fn wave(
        &mut self,
        hunt: &Hunt,
        deadline: Deadline,
        searched: &mut Searched,
        stop: &mut StopCheck,
    ) -> Result<Option<Scored>> {
        let (builder, tasks) = (&self.builder, self.builder.tasks());
        let end = tasks.min(self.next_task + (tasks / WAVES).max(SMALLEST_WAVE));
        let results = Mutex::new(Vec::new());
        let is_whole = deadline.within(stop, |stop| {
            share(self.next_task..end, hunt.threads, None, stop, |tasks, stop| {
                let (mut effort, mut found) = (Effort::new(stop), None);
                while let Some(task) = tasks.take() {
                    if let Some(codes) = builder.run(task, &mut effort)? {
                        tasks.close();
                        found = Some((task, codes));
                        break;
                    }
                }
                let result = (found, effort.work, effort.given_up);
                results.lock().unwrap_or_else(PoisonError::into_inner).push(result);
                Ok(())
            })
        })?;
        let mut deals = Vec::new();
        for (found, work, given_up) in results.into_inner().unwrap_or_else(PoisonError::into_inner)
        {
            deals.extend(found);
            self.work += work;
            searched.given_up += given_up;
        }
        if let Some((_, codes)) = deals.into_iter().min() {
            return Ok(Some(Scored { length: 0, codes, by: builder.finder() }));
        }
        self.next_task = end;
        if is_whole && end == tasks {
            self.builder.next_stage();
            self.next_task = 0;
        }
        Ok(None)
    }
}
