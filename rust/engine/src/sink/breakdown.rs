//! The sink behind `breakdown`: weights by outcome and length, kept apart by a key.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::counts::Totals;
use super::hands::Hands;
use super::traits::{Join, Played, Sink};
use crate::cards::{Card, Code};
use crate::deals::Batch;
use crate::error::{Result, ensure};
use crate::game::{Counters, Fate, Outcome};
use crate::methods::{Ending, Verdict};
use crate::options::options;
use crate::setup::Setup;
use crate::stop::StopCheck;

/// The largest weight of a card. The weight of any hand then fits a word.
const MAX_WEIGHT: u64 = 1 << 40;
/// The most entries in a table of verdicts. Rarer and longer games go straight to the map.
const MAX_PENDING: u64 = 1 << 19;
const ENOUGH_CELLS: usize = 1 << 18;
const ENDINGS: u64 = Ending::Unfinished as u64 + 1;

options! {
    /// What a game's key is.
    By { Winner, Hand, Comeback, DeepestDispute, LeadChanges, Battles, Disputes, CardsPlayed }
}

/// All that is kept of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Cell {
    key: Option<i64>,
    outcome: u8,
    winner: Option<u8>,
    drunkard: Option<u8>,
    length: u64,
}

#[derive(Clone, Debug)]
pub struct Groups {
    by: By,
    seats: usize,
    hands: Hands,
    /// The least weight that seat 0's hand can have, the number of weights that the hand can have,
    /// and the whole deck's weight.
    lightest: i64,
    span: u64,
    whole: i64,
    /// Verdicts not yet in `cells`, plain and mirrored, by length, then hand, then ending.
    pending: [Vec<u128>; 2],
    cells: FxHashMap<Cell, u128>,
    /// Whether a game came without the details that its key needs.
    lacked_details: bool,
    codes: Vec<Code>,
}

impl Groups {
    /// A rank that `weights` lacks weighs nothing.
    pub fn new(setup: &Setup, by: By, weights: &BTreeMap<Card, i64>) -> Result<Self> {
        let fits = weights.values().all(|weight| weight.unsigned_abs() <= MAX_WEIGHT);
        ensure!(fits, "a weight is at most {MAX_WEIGHT}");
        ensure!(by == By::Hand || weights.is_empty(), "only a hand has a weight");
        let weight = |card: &Card| weights.get(card).copied().unwrap_or(0);
        let mut deck: Vec<_> = setup.deck.iter().map(weight).collect();
        deck.sort_unstable();
        let lightest: i64 = deck.iter().take(setup.sizes[0]).sum();
        let heaviest: i64 = deck.iter().rev().take(setup.sizes[0]).sum();
        Ok(Self {
            by,
            seats: setup.sizes.len(),
            hands: Hands::new(setup.ranks.cards().iter().map(weight).collect()),
            lightest,
            span: heaviest.abs_diff(lightest) + 1,
            whole: deck.iter().sum(),
            pending: Default::default(),
            cells: FxHashMap::default(),
            lacked_details: false,
            codes: Vec::new(),
        })
    }

    /// Each key's totals, without places and cycle lengths.
    pub fn into_totals(mut self) -> BTreeMap<Option<i64>, Totals> {
        self.flush();
        let zeros = vec![0; self.seats];
        let empty = Totals { wins: zeros.clone(), losses: zeros, ..Totals::default() };
        let mut groups = BTreeMap::new();
        for (Cell { key, outcome, winner, drunkard, length }, weight) in self.cells {
            let totals = groups.entry(key).or_insert_with(|| empty.clone());
            totals.deals += weight;
            if outcome == Outcome::Endless as u8 {
                totals.endless += weight;
            } else if outcome == Outcome::Unfinished as u8 {
                totals.unfinished += weight;
            } else {
                *totals.lengths.entry(length).or_default() += weight;
                let wins = winner.map(|seat| &mut totals.wins[usize::from(seat)]);
                *wins.unwrap_or(&mut totals.draws) += weight;
                drunkard.into_iter().for_each(|seat| totals.losses[usize::from(seat)] += weight);
            }
        }
        groups
    }

    fn needs_details(&self) -> bool {
        !matches!(self.by, By::Winner | By::Hand)
    }

    /// Adds a game with this key, and its mirror image if it has one.
    fn add(&mut self, key: Option<i64>, fate: &Fate, length: u64, weight: u128, mirrored: bool) {
        let (places, length) = match fate {
            Fate::Ended(places, _) => (Some(places), length),
            _ => (None, 0),
        };
        let mut seats = [places.and_then(|it| it.winner()), places.and_then(|it| it.drunkard())];
        let mut key = key;
        for _ in 0..=u8::from(mirrored) {
            let [winner, drunkard] = seats.map(|seat| seat.map(|seat| seat as u8));
            let own = if self.by == By::Winner { winner.map(i64::from) } else { key };
            let cell = Cell { key: own, outcome: fate.outcome() as u8, winner, drunkard, length };
            *self.cells.entry(cell).or_default() += weight;
            // Of two seats, the winner and the drunkard change places, and so do the hands.
            seats.reverse();
            key = key.map(|hand| self.whole - hand);
        }
    }

    #[cold]
    fn add_rare(&mut self, batch: &Batch, verdict: Verdict, hand: i64, index: u64) {
        let (weight, mirrored) = (batch.split.weight, batch.split.is_mirrored());
        if index < MAX_PENDING && verdict.ending() != Ending::Placed {
            let pending = &mut self.pending[usize::from(mirrored)];
            pending.resize(index as usize + 1, 0);
            pending[index as usize] = weight;
        } else {
            let fate = verdict.fate(batch.setup.sizes.len());
            self.add(Some(hand), &fate, verdict.length(batch.setup.unit), weight, mirrored);
        }
    }

    #[inline(always)]
    fn add_verdicts(&mut self, batch: &Batch, verdicts: &[Verdict], hand: fn(&Self, usize) -> i64) {
        let (side, unit) = (usize::from(batch.split.is_mirrored()), batch.setup.unit);
        // Any index that this cap changes is beyond the table either way.
        let span = self.span.min(MAX_PENDING);
        for (at, &verdict) in verdicts.iter().enumerate() {
            let hand = hand(self, at);
            let row = verdict.length(unit) * span + (hand - self.lightest) as u64;
            let index = row * ENDINGS + verdict.ending_number() as u64;
            match self.pending[side].get_mut(index as usize) {
                Some(sum) if verdict.ending() != Ending::Placed => *sum += batch.split.weight,
                _ => self.add_rare(batch, verdict, hand, index),
            }
        }
    }

    fn flush(&mut self) {
        for (pending, mirrored) in std::mem::take(&mut self.pending).iter().zip([false, true]) {
            for (index, &weight) in (0u64..).zip(pending).filter(|&(_, &weight)| weight > 0) {
                let fate = Ending::numbered((index % ENDINGS) as usize).fate(Counters::default());
                let (length, hand) = (index / ENDINGS / self.span, index / ENDINGS % self.span);
                self.add(Some(self.lightest + hand as i64), &fate, length, weight, mirrored);
            }
        }
    }
}

impl Sink for Groups {
    fn verdicts(&mut self, batch: &Batch, verdicts: &[Verdict]) {
        self.lacked_details |= self.needs_details();
        if let (By::Hand, Some(first)) = (self.by, verdicts.first().map(|it| it.tag())) {
            debug_assert!(verdicts.iter().map(|it| it.tag()).eq(first..first + verdicts.len()));
            self.hands.weigh_all(batch, first..first + verdicts.len());
            self.add_verdicts(batch, verdicts, |groups, at| groups.hands.weights[at]);
        } else {
            self.add_verdicts(batch, verdicts, |_, _| 0);
        }
    }

    fn game(
        &mut self,
        batch: &Batch,
        tag: usize,
        played: Played,
        stop: &mut StopCheck,
    ) -> Result<()> {
        let Played { deal, fate, engine } = played;
        let (winner, length) = (fate.winner(), fate.length(batch.setup.unit).unwrap_or(0));
        self.lacked_details |= self.needs_details() && batch.tricks().count() > 0;
        let key = match (self.by, winner) {
            (By::Winner, _) | (By::Comeback, None) => None,
            (By::Hand, _) => {
                batch.codes(tag, &mut self.codes);
                Some(self.hands.weigh(&self.codes[..deal.sizes[0]]))
            }
            (By::Comeback, Some(seat)) => {
                Some(engine.stopped(deal, fate, stop)?.players[seat].fewest_held as i64)
            }
            (By::LeadChanges, _) => Some(engine.stopped(deal, fate, stop)?.lead_changes as i64),
            (By::DeepestDispute | By::Battles | By::Disputes | By::CardsPlayed, _) => {
                let counters = match fate {
                    Fate::Ended(_, counters) => counters,
                    _ => engine.stopped(deal, fate, stop)?.counters,
                };
                Some(match self.by {
                    By::Battles => counters.battles,
                    By::Disputes => counters.disputes,
                    By::CardsPlayed => counters.cards_played,
                    _ => counters.deepest_dispute,
                } as i64)
            }
        };
        self.add(key, &fate, length, batch.split.weight, batch.split.is_mirrored());
        Ok(())
    }

    fn is_full(&self) -> bool {
        self.cells.len() >= ENOUGH_CELLS
    }
}

impl Join for Groups {
    fn join(&mut self, mut other: Self) -> Result<()> {
        ensure!(!other.lacked_details, "this key needs each deal alone, on the general engine");
        other.flush();
        other.cells.into_iter().for_each(|(cell, n)| *self.cells.entry(cell).or_default() += n);
        Ok(())
    }
}
