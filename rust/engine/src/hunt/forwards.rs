//! Playing blocks of deals forwards: fresh shuffles, or small changes to a long game.

use std::cmp::Reverse;
use std::ops::Range;

use super::findings::{Finder, Findings, Scored};
use super::question::{Question, Target};
use crate::cards::Code;
use crate::chance::Stream;
use crate::deals::{Batch, Deals, Dealt, Split};
use crate::error::Result;
use crate::game::Outcome;
use crate::job::Worker;
use crate::methods::{Choice, Verdict};
use crate::sink::{Played, Sink};
use crate::stop::StopCheck;

/// How many changed deals are played before a climb moves to the best of them.
const CHANGES_A_STEP: usize = 128;

#[derive(Debug, Default)]
struct Tried {
    /// How many games were played, how many of those ended, and the sum of their lengths.
    shuffles: u64,
    ended: u64,
    lengths: u128,
    longest: Option<Scored>,
    endless: Option<Scored>,
}

pub struct ForwardSearch<'a> {
    question: &'a Question,
    worker: Worker<'a>,
    /// Plays the changed deals in place of `worker`, if there are more than two seats. Bit slices
    /// would wait on the longest game of so small a block, and be slower than the general engine.
    climber: Option<Worker<'a>>,
    shuffles_itself: bool,
    dealt: Dealt,
    rows: Vec<Code>,
    tried: Tried,
}

impl<'a> ForwardSearch<'a> {
    pub fn new(question: &'a Question) -> Result<Self> {
        let choice = Choice::best(&question.setup, question.cap);
        let (worker, shuffles_itself) =
            (Worker::new(&question.setup, choice)?, choice.method.is_sliced());
        let climber = (question.setup.sizes.len() > 2)
            .then(|| Worker::new(&question.setup, Choice::GENERAL))
            .transpose()?;
        let (dealt, rows, tried) = Default::default();
        Ok(Self { question, worker, climber, shuffles_itself, dealt, rows, tried })
    }

    /// All that was found since the last call, even by work that was stopped.
    pub fn finish(&mut self) -> Findings {
        let Tried { shuffles, ended, lengths, longest, endless } = std::mem::take(&mut self.tried);
        let endless = endless.filter(|_| self.question.target == Target::Endless);
        let games = Vec::from_iter(longest);
        Findings { shuffles, ended, lengths, games, endless, ..Findings::default() }
    }

    pub fn score(&mut self, deal: &[Code], stop: &mut StopCheck) -> Result<()> {
        deal.clone_into(&mut self.rows);
        self.play_rows(Finder::Start, stop)
    }

    pub fn shuffles(&mut self, games: Range<u64>, stop: &mut StopCheck) -> Result<()> {
        let sample = &self.question.sample;
        let deals = match self.shuffles_itself {
            true => sample.deal_later(games, &mut self.dealt),
            false => sample.deal_all(games, &mut self.dealt),
        };
        let mut pick = Pick::new(Finder::Shuffles);
        let outcome = self.worker.play(deals, &[Split::whole(1)], &mut pick, stop);
        self.tried.shuffles += pick.tried.shuffles;
        self.tried.ended += pick.tried.ended;
        self.tried.lengths += pick.tried.lengths;
        self.tried.keep(pick.tried);
        outcome
    }

    /// Hill climbing, by one to three swaps of two cards.
    pub fn climb(
        &mut self,
        from: &Scored,
        count: usize,
        stream: &mut Stream,
        stop: &mut StopCheck,
    ) -> Result<()> {
        for done in (0..count).step_by(CHANGES_A_STEP) {
            let higher = self.tried.longest.as_ref().filter(|game| game.length >= from.length);
            let parent = &higher.unwrap_or(from).codes;
            self.rows.clear();
            for _ in 0..CHANGES_A_STEP.min(count - done) {
                let start = self.rows.len();
                self.rows.extend_from_slice(parent);
                for _ in 0..=stream.below(3) {
                    let mut place = || start + stream.below(parent.len());
                    self.rows.swap(place(), place());
                }
            }
            self.play_rows(Finder::Climbing, stop)?;
        }
        Ok(())
    }

    fn play_rows(&mut self, by: Finder, stop: &mut StopCheck) -> Result<()> {
        let deals =
            Deals::Rows { codes: &self.rows, width: self.question.setup.dealt(), seeds: &[] };
        let (worker, mut pick) = (self.climber.as_mut().unwrap_or(&mut self.worker), Pick::new(by));
        let outcome = worker.play(deals, &[Split::whole(1)], &mut pick, stop);
        self.tried.keep(pick.tried);
        outcome
    }
}

impl Tried {
    fn keep(&mut self, later: Self) {
        if let Some(game) = later.longest
            && self.longest.as_ref().is_none_or(|kept| game.length >= kept.length)
        {
            self.longest = Some(game);
        }
        self.endless = self.endless.take().or(later.endless);
    }
}

/// Keeps the first longest game and the first endless one, of games that come in order.
struct Pick {
    by: Finder,
    tried: Tried,
}

impl Pick {
    fn new(by: Finder) -> Self {
        Self { by, tried: Tried::default() }
    }

    /// Each of `games` is a tag, an outcome and a length.
    #[inline]
    fn consider(&mut self, batch: &Batch, games: impl Iterator<Item = (usize, Outcome, u64)>) {
        let (tried, mut longest, mut endless) = (&mut self.tried, None, None);
        for (tag, outcome, length) in games {
            tried.shuffles += 1;
            match outcome {
                Outcome::Win | Outcome::Draw => {
                    tried.ended += 1;
                    tried.lengths += u128::from(length);
                    longest = longest.max(Some((length, Reverse(tag))));
                }
                Outcome::Endless => endless = endless.or(Some(tag)),
                Outcome::Unfinished => {}
            }
        }
        let scored = |tag, length| Scored { length, codes: batch.group(tag).codes, by: self.by };
        if let Some((length, Reverse(tag))) = longest
            && tried.longest.as_ref().is_none_or(|kept| length > kept.length)
        {
            tried.longest = Some(scored(tag, length));
        }
        if tried.endless.is_none() {
            tried.endless = endless.map(|tag| scored(tag, 0));
        }
    }
}

impl Sink for Pick {
    fn verdicts(&mut self, batch: &Batch, verdicts: &[Verdict]) {
        let game = |verdict: &Verdict| {
            // A win and a draw are alike here, so the places need not be read.
            let outcome =
                if verdict.ending().has_ended() { Outcome::Win } else { verdict.outcome(2) };
            (verdict.tag(), outcome, verdict.length(batch.setup.unit))
        };
        self.consider(batch, verdicts.iter().map(game));
    }

    fn game(&mut self, batch: &Batch, tag: usize, played: Played, _: &mut StopCheck) -> Result<()> {
        let length = played.fate.length(batch.setup.unit).unwrap_or(0);
        self.consider(batch, [(tag, played.fate.outcome(), length)].into_iter());
        Ok(())
    }
}
