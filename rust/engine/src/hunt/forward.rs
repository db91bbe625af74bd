//! Playing blocks of deals forwards: fresh shuffles, or small changes to a long game.

use std::cmp::Reverse;
use std::ops::Range;

use crate::cards::Code;
use crate::chance::Stream;
use crate::deals::{Batch, Deals, Sample, Split};
use crate::error::Result;
use crate::game::{Fate, Outcome};
use crate::job::Worker;
use crate::methods::{Choice, Verdict};
use crate::setup::Setup;
use crate::simd::Kernel;
use crate::sink::{Played, Sink};
use crate::stop::StopCheck;

/// How many changed deals are played before a climb moves to the best of them.
const CHANGES_A_STEP: usize = 128;

/// A deal, with its piles end to end, whose game ends at this length.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Scored {
    pub length: u64,
    pub codes: Vec<Code>,
}

#[derive(Debug, Default)]
pub struct Tried {
    /// How many shuffles were played, how many of them ended, and their lengths together.
    pub shuffles: u64,
    pub ended: u64,
    pub lengths: u128,
    pub longest: Option<Scored>,
    pub endless: Option<Vec<Code>>,
}

pub struct ForwardSearch<'a> {
    setup: &'a Setup,
    worker: Worker<'a>,
    rows: Vec<Code>,
    tried: Tried,
}

impl<'a> ForwardSearch<'a> {
    pub fn new(setup: &'a Setup, cap: Kernel) -> Result<Self> {
        let worker = Worker::new(setup, Choice::best(setup, cap))?;
        Ok(Self { setup, worker, rows: Vec::new(), tried: Tried::default() })
    }

    /// All that was found since the last call, even by work that was stopped.
    pub fn finish(&mut self) -> Tried {
        std::mem::take(&mut self.tried)
    }

    pub fn score(&mut self, deal: &[Code], stop: &mut StopCheck) -> Result<()> {
        deal.clone_into(&mut self.rows);
        self.play_rows(stop)
    }

    pub fn shuffles(
        &mut self,
        sample: &Sample,
        games: Range<u64>,
        stop: &mut StopCheck,
    ) -> Result<()> {
        sample.games(games, &mut |deals, splits| {
            let mut pick = Pick::default();
            let outcome = self.worker.play(deals, splits, &mut pick, stop);
            self.tried.shuffles += pick.games;
            self.tried.ended += pick.ended;
            self.tried.lengths += pick.lengths;
            self.tried.keep(&pick, &Batch { setup: self.setup, deals, split: Split::whole(1) });
            outcome
        })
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
                    let mut place = || start + stream.below(parent.len() as u64) as usize;
                    self.rows.swap(place(), place());
                }
            }
            self.play_rows(stop)?;
        }
        Ok(())
    }

    fn play_rows(&mut self, stop: &mut StopCheck) -> Result<()> {
        let deals = Deals::Rows { codes: &self.rows, width: self.setup.dealt(), seeds: &[] };
        let (mut pick, split) = (Pick::default(), Split::whole(1));
        let outcome = self.worker.play(deals, &[split], &mut pick, stop);
        self.tried.keep(&pick, &Batch { setup: self.setup, deals, split });
        outcome
    }
}

impl Tried {
    fn keep(&mut self, pick: &Pick, batch: &Batch) {
        if let Some((length, Reverse(tag))) = pick.longest
            && self.longest.as_ref().is_none_or(|game| length >= game.length)
        {
            self.longest = Some(Scored { length, codes: batch.group(tag).codes });
        }
        if self.endless.is_none() {
            self.endless = pick.endless.map(|Reverse(tag)| batch.group(tag).codes);
        }
    }
}

/// The tags of a block's first longest game and first endless one.
#[derive(Default)]
struct Pick {
    games: u64,
    ended: u64,
    lengths: u128,
    longest: Option<(u64, Reverse<usize>)>,
    endless: Option<Reverse<usize>>,
}

impl Pick {
    #[inline]
    fn consider(&mut self, tag: usize, outcome: Outcome, length: u64) {
        self.games += 1;
        match outcome {
            Outcome::Win | Outcome::Draw => {
                self.ended += 1;
                self.lengths += u128::from(length);
                self.longest = self.longest.max(Some((length, Reverse(tag))));
            }
            Outcome::Endless => self.endless = self.endless.max(Some(Reverse(tag))),
            Outcome::Unfinished => {}
        }
    }
}

impl Sink for Pick {
    fn verdicts(&mut self, batch: &Batch, verdicts: &[Verdict]) {
        for verdict in verdicts {
            let length = verdict.length(batch.setup.unit);
            self.consider(verdict.tag(), verdict.ending().outcome(), length);
        }
    }

    fn game(&mut self, batch: &Batch, tag: usize, played: Played, _: &mut StopCheck) -> Result<()> {
        let length = match &played.fate {
            Fate::Ended(_, counters) => batch.setup.unit.of(counters),
            _ => 0,
        };
        self.consider(tag, played.fate.outcome(), length);
        Ok(())
    }
}
