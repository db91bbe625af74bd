//! How far a hunt has come, and which search has the next wave. This is all that a checkpoint holds.

use std::collections::BTreeMap;
use std::mem::discriminant;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::findings::{Findings, Scored};
use super::question::{Question, Target};
use super::search::{Covered, counted};
use super::searches::AnySearch;
use super::shuffles::add_games;

/// Under a limit on steps, the backward search may visit one position for this many cards shuffled.
const CARDS_PER_POSITION: u64 = 64;
/// Under a limit on time, the backward search has this share of the time. That search comes last,
/// since an earlier search would mostly be spent on games that later shuffles outdo.
const BACKWARD_SHARE: f64 = 0.2;
/// The work that builders do before the first shuffle, unless there is under a second in all. After
/// that the builders do one unit for each card shuffled, which leaves the shuffles about a tenth of
/// the time.
const HEAD_START: u64 = 1 << 20;

/// The seconds that a hunt has had, over all its runs, and its limit if it is bounded by time.
#[derive(Clone, Copy)]
pub struct Clock {
    pub now: f64,
    pub limit: Option<f64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Schedule {
    /// Each search, with the work that it has done.
    searches: Vec<(AnySearch, u64)>,
    /// The findings of the waves that are over.
    known: Findings,
    wave: Option<Wave>,
    /// How many waves have begun.
    waves: u64,
    /// The longest game that any task has reported, even one that was stopped.
    longest_seen: Option<Scored>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Wave {
    search: usize,
    /// The tasks that are not in `found`.
    left: Range<u64>,
    /// When the wave is cut short, so that the backward search has its time.
    until: Option<f64>,
    found: Findings,
    /// Findings that wait for those of earlier tasks, by their first task and with their end.
    #[serde(skip)]
    early: BTreeMap<u64, (u64, Findings)>,
}

/// The tasks of a wave that are left, and all that a worker needs to do any of them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Order {
    pub wave: u64,
    /// The search's place among the hunt's searches.
    pub place: usize,
    pub search: AnySearch,
    pub known: Findings,
    pub tasks: Range<u64>,
    /// How long until no task of this wave should begin.
    pub seconds: Option<f64>,
}

impl Schedule {
    /// `start` has the game of the deal to improve on, if there is one.
    pub fn new(question: &Question, start: Findings) -> Self {
        let mut known = Findings::default();
        add_games(question, &mut known, start);
        let searches = AnySearch::all(question).into_iter().map(|search| (search, 0)).collect();
        Self { searches, known, wave: None, waves: 0, longest_seen: None }
    }

    /// Whether a schedule from a file can go on with this question.
    pub fn fits(&self, question: &Question) -> bool {
        let searches = self.searches.iter().map(|(search, _)| search);
        let wave_fits = |wave: &Wave| {
            let tasks = self.searches.get(wave.search).map(|(search, _)| search.tasks(question));
            tasks
                .is_some_and(|tasks| tasks.contains(&wave.left.start) && tasks.end == wave.left.end)
                && question.admits(&wave.found)
        };
        searches.clone().map(discriminant).eq(AnySearch::all(question).iter().map(discriminant))
            && searches.clone().all(|search| search.fits(question))
            && question.admits(&self.known)
            && self.longest_seen.iter().all(|game| question.admits_game(game))
            && self.wave.iter().all(wave_fits)
    }

    /// Whether the time of the open wave is up.
    pub fn is_late(&self, clock: Clock) -> bool {
        let until = self.wave.as_ref().and_then(|wave| wave.until);
        until.or(clock.limit).is_some_and(|until| clock.now >= until)
    }

    pub fn is_over(&self, question: &Question, clock: Clock) -> bool {
        // However short the time, the first wave is begun.
        let is_late = self.waves > 0 && clock.limit.is_some_and(|limit| clock.now >= limit);
        is_late
            || self.known.endless.is_some()
            || self.wave.is_none() && self.choose(question, clock).is_none()
    }

    /// What is to be done next, unless the hunt is over.
    pub fn order(&mut self, question: &Question, clock: Clock) -> Option<Order> {
        if self.wave.as_ref().and_then(|wave| wave.until).is_some_and(|until| clock.now >= until) {
            self.finish_wave(question);
        }
        if self.is_over(question, clock) {
            return None;
        } else if self.wave.is_none() {
            self.begin_wave(question, clock);
        }
        let wave = self.wave.as_ref()?;
        Some(Order {
            wave: self.waves,
            place: wave.search,
            search: self.searches[wave.search].0.clone(),
            known: self.known.for_tasks(),
            tasks: wave.left.clone(),
            seconds: wave.until.or(clock.limit).map(|until| (until - clock.now).max(0.0)),
        })
    }

    /// The search whose turn it is, and the work that it is allowed. The shuffles earn the others' work.
    fn choose(&self, question: &Question, clock: Clock) -> Option<(usize, u64)> {
        let has_work = |&place: &usize| self.searches[place].0.has_work(question, &self.known);
        let shuffled = self.known.shuffles.saturating_mul(question.setup.dealt() as u64);
        let earned = match (question.target, clock.limit) {
            (Target::Endless, Some(limit)) if limit < 1.0 => shuffled,
            (Target::Endless, _) => shuffled.saturating_add(HEAD_START),
            (Target::Longest, Some(limit)) if clock.now >= backwards_from(limit) => u64::MAX,
            (Target::Longest, None) if !has_work(&0) => shuffled.div_ceil(CARDS_PER_POSITION),
            (Target::Longest, _) => 0,
        };
        let allowed = earned.saturating_sub(self.known.work);
        let turn = |&place: &usize| self.searches[place].1 / self.searches[place].0.share();
        let other = (1..self.searches.len()).filter(has_work).min_by_key(turn);
        Some((other.filter(|_| allowed > 0).or(Some(0).filter(has_work))?, allowed))
    }

    fn begin_wave(&mut self, question: &Question, clock: Clock) {
        let Some((place, allowed)) = self.choose(question, clock) else { return };
        let yields = place == 0 && question.target == Target::Longest && self.searches.len() > 1;
        let until = clock.limit.map(backwards_from).filter(|&until| yields && clock.now < until);
        let search = &mut self.searches[place].0;
        search.plan(question, &mut self.known, allowed);
        let (left, found, early) = (search.tasks(question), Findings::default(), BTreeMap::new());
        self.wave = Some(Wave { search: place, left, until, found, early });
        self.waves += 1;
    }

    /// Takes what the finished `tasks` of a wave found. Tasks may be reported in any order, or
    /// twice.
    pub fn add(&mut self, question: &Question, wave: u64, tasks: Range<u64>, found: Findings) {
        self.notice(&found);
        let Some(wave) = self.wave.as_mut().filter(|_| wave == self.waves) else { return };
        if wave.left.start <= tasks.start && !tasks.is_empty() && tasks.end <= wave.left.end {
            wave.early.insert(tasks.start, (tasks.end, found));
        }
        while wave.found.endless.is_none()
            && let Some((end, found)) = wave.early.remove(&wave.left.start)
        {
            wave.found.add(found);
            wave.left.start = end;
        }
        if wave.left.is_empty() || wave.found.endless.is_some() {
            self.finish_wave(question);
        }
    }

    /// Keeps the longest game of a task, to show if the hunt stops before the task's wave is over.
    pub fn notice(&mut self, found: &Findings) {
        let seen = self.longest_seen.as_ref().map(|game| game.length);
        if let Some(game) = found.games.iter().max().filter(|game| Some(game.length) > seen) {
            self.longest_seen = Some(game.clone());
        }
    }

    fn finish_wave(&mut self, question: &Question) {
        let Some(Wave { search, left, found, .. }) = self.wave.take() else { return };
        let (search, work) = &mut self.searches[search];
        *work = work.saturating_add(found.work);
        search.finish(question, &mut self.known, found, left.start);
    }

    /// The number of the wave that is under way, if one is.
    pub fn open_wave(&self) -> Option<u64> {
        self.wave.as_ref().map(|_| self.waves)
    }

    /// How many shuffles have been tried.
    pub fn steps(&self) -> u64 {
        self.known.shuffles + self.wave.as_ref().map_or(0, |wave| wave.found.shuffles)
    }

    pub fn best(&self, target: Target) -> Option<&Scored> {
        match target {
            Target::Endless => self.known.endless.as_ref(),
            Target::Longest => {
                self.longest_seen.iter().chain(self.known.record()).max_by_key(|game| game.length)
            }
        }
    }

    /// What the builders have covered, and what they had to give up, in words.
    pub fn covered(&self, question: &Question) -> Vec<String> {
        let (mut covered, given_up) = (Covered::default(), self.known.given_up);
        self.searches.iter().for_each(|(search, _)| search.describe(question, &mut covered));
        let mut phrases = covered.phrases;
        if given_up.undecided > 0 {
            let words = counted(given_up.undecided, "word");
            phrases.push(format!("but for {words} the choice of ranks was left undecided"));
        }
        if given_up.unreached > 0 {
            phrases.push(format!(
                "{} built, with no way back to a deal found that repeats within max_battles",
                counted(given_up.unreached, "loop")
            ));
        }
        phrases
    }
}

/// When the backward search takes over, in a hunt of `limit` seconds.
fn backwards_from(limit: f64) -> f64 {
    limit * (1.0 - BACKWARD_SHARE)
}
