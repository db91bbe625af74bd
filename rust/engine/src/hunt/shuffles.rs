//! The search that plays the games of a sample, and climbs from the record.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::findings::{Candidate, Findings, Scored};
use super::forwards::ForwardSearch;
use super::question::{Question, Target};
use super::search::{DoTask, Search};
use crate::chance::{Stream, game_seed};
use crate::deals::{rows_per_block, rows_per_large_block};
use crate::error::Result;

/// A wave has a quarter as many small blocks as all the waves before it, within these bounds.
const WAVE_BLOCKS: (u64, u64) = (4, 8192);
/// After this many shuffles a hunt may well have a cluster, and its waves grow again to fill one.
const LONG_HUNT: u64 = 1 << 32;
const MOST_BLOCKS: u64 = 1 << 19;
/// A task plays many blocks at once, for the bit-sliced methods, but leaves a wave this many tasks.
const FEWEST_TASKS: u64 = 16;
/// Where won cards come round again a swap seldom pays, and only one task in this many climbs.
const TASKS_PER_CLIMB: u64 = 64;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Shuffles {
    /// The first game of the next wave.
    first: u64,
}

/// The games of a wave, and how many of them make a task.
struct Wave {
    games: Range<u64>,
    per_task: u64,
}

impl Wave {
    fn start_of(&self, task: u64) -> u64 {
        self.games.end.min(self.games.start.saturating_add(task * self.per_task))
    }
}

impl Shuffles {
    fn wave(&self, question: &Question) -> Wave {
        let (first, cards) = (self.first, question.setup.dealt());
        let small = rows_per_block(cards) as u64;
        let for_cluster = (first.saturating_sub(LONG_HUNT) / small / 8).min(MOST_BLOCKS);
        let blocks = (first / small / 4).clamp(WAVE_BLOCKS.0, WAVE_BLOCKS.1) + for_cluster;
        let large = 2 * rows_per_large_block(cards) as u64;
        Wave {
            games: first..question.steps.min(first.saturating_add(blocks * small)),
            per_task: (small * (blocks / FEWEST_TASKS).max(1)).min(large),
        }
    }
}

impl Search for Shuffles {
    fn has_work(&self, question: &Question, _: &Findings) -> bool {
        self.first < question.steps
    }

    fn tasks(&self, question: &Question) -> Range<u64> {
        let Wave { games, per_task } = self.wave(question);
        0..(games.end - games.start).div_ceil(per_task)
    }

    fn worker<'a>(&'a self, question: &'a Question, known: &'a Findings) -> Result<DoTask<'a>> {
        let (wave, mut forward) = (self.wave(question), ForwardSearch::new(question)?);
        Ok(Box::new(move |task, found, stop| {
            let games = wave.start_of(task)..wave.start_of(task + 1);
            let climbs = match question.tricks {
                None => wave.per_task,
                _ if (games.start / wave.per_task).is_multiple_of(TASKS_PER_CLIMB) => {
                    rows_per_block(question.setup.dealt()) as u64
                }
                _ => 0,
            };
            let climbs = climbs.min(games.end - games.start) as usize;
            let mut stream = Stream::dealing(game_seed(!question.seed, games.start));
            let mut outcome = forward.shuffles(games, stop);
            if let (Ok(()), Some(record)) = (&outcome, known.record()) {
                outcome = forward.climb(record, climbs, &mut stream, stop);
            }
            *found = forward.finish();
            outcome
        }))
    }

    fn finish(&mut self, question: &Question, known: &mut Findings, found: Findings, reached: u64) {
        self.first = self.wave(question).start_of(reached);
        add_games(question, known, found);
    }

    fn fits(&self, question: &Question) -> bool {
        self.first <= question.steps
    }
}

/// Adds games that were played forwards. Each may be the record, and a candidate to play backwards.
pub fn add_games(question: &Question, known: &mut Findings, mut found: Findings) {
    let plays_backwards = question.target == Target::Longest && question.tricks.is_some();
    for game in std::mem::take(&mut found.games) {
        // A climb often comes back with a close relative of the record, which is nothing new.
        if plays_backwards && known.record().is_none_or(|record| game.length != record.length) {
            found.candidates.insert(Candidate::new(&game));
        }
        // The later of equals wins, so that a climb can cross a plateau.
        let loses_to = |record: &Scored| game.length < record.length || game.codes == record.codes;
        if !known.record().is_some_and(loses_to) {
            known.games = vec![game];
        }
    }
    known.add(found);
}
