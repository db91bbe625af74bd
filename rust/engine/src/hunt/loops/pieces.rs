//! Loops of a penalty game, by the method of Casella and others (2024).
//!
//! Seat 1 holds a *guard*: the card with the least penalty, on as many ordinary cards as it asks for.
//! That is `J-` in beggar-my-neighbour. A *piece* is a stretch of seat 0's pile after which seat 0 has
//! just taken and seat 1 holds the guard again. Seat 0 has then won as many cards as it laid, ending in
//! the ordinary cards that were paid. Those go to the front of whatever follows, so the piece comes back
//! as its winnings, turned round by so many places. It is *good* if it stays a piece for ever, and good
//! pieces can be joined in any order.
//!
//! Here a card is the number of its *kind*, from 0 for the ordinary cards up through the penalties.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashSet;

use super::{Builder, Built, Effort, Extent, Workshop, back};
use crate::cards::Code;
use crate::error::Result;
use crate::hunt::Finder;
use crate::rules::PenaltyRules;

/// The most ways to begin a piece that get a task each.
const MOST_BEGINNINGS: u64 = 1 << 17;
/// How many pieces with the same cards are kept, and how many loops are tried when there are new ones.
const PIECES_KEPT: usize = 16;
const LOOPS_TRIED: u64 = 256;

/// How many cards there are of each kind.
type Stock = Vec<u8>;
type GoodPieces = BTreeMap<Stock, BTreeSet<Vec<u8>>>;

struct Pieces<'a> {
    workshop: &'a Workshop<'a>,
    answer: bool,
    /// By kind: the penalty, and the codes of the deck's cards.
    penalties: Vec<u16>,
    codes: Vec<Vec<Code>>,
    guard: Vec<u8>,
    /// What the pieces must use up: all but the guard, and the cards last paid.
    stock: Stock,
    /// The cards of this stage's pieces.
    length: usize,
    /// Whether this stage joins `good` pieces, and does not add to `found`.
    is_joining: bool,
    good: GoodPieces,
    found: Mutex<GoodPieces>,
}

pub fn builder<'a>(workshop: &'a Workshop, rules: &PenaltyRules) -> Option<Box<dyn Builder + 'a>> {
    let mut kinds = BTreeMap::<u16, Vec<Code>>::from([(0, Vec::new())]);
    for &card in &workshop.setup.deck {
        kinds.entry(rules.penalty(card)).or_default().extend(workshop.setup.ranks.find(card));
    }
    let (penalties, codes): (Vec<_>, Vec<_>) = kinds.into_iter().unzip();
    let paid = usize::from(*penalties.get(1)?);
    let mut stock = Stock::from_iter(codes.iter().map(|codes| codes.len() as u8));
    stock[0] = codes[0].len().checked_sub(3 * paid).map(|spare| (spare + paid) as u8)?;
    stock[1] -= 1;
    let (guard, (good, found)) = ([vec![1], vec![0; paid]].concat(), Default::default());
    let (answer, length, is_joining) = (rules.answer, paid + 1, false);
    Some(Box::new(Pieces {
        workshop,
        answer,
        penalties,
        codes,
        guard,
        stock,
        length,
        is_joining,
        good,
        found,
    }))
}

/// A game in which seat 0's cards are given one by one. Its lists only grow, so it is cheap to go back.
#[derive(Default)]
struct Table {
    laid: Vec<u8>,
    /// All the cards that seat 1 has held, and all that seat 0 has won.
    held: Vec<u8>,
    won: Vec<u8>,
}

/// Where a [`Table`] stands when seat 0 is due to lay.
#[derive(Clone, Copy, Default)]
struct Moment {
    /// The stretches of `laid` that are on the table, and of `held` that seat 1 has.
    table: [usize; 2],
    pile: [usize; 2],
    won: usize,
    owed: u16,
}

impl Pieces<'_> {
    fn paid(&self) -> usize {
        self.guard.len() - 1
    }

    fn begin(&self, table: &mut Table) -> Moment {
        table.held.clone_from(&self.guard);
        Moment { pile: [0, self.guard.len()], ..Moment::default() }
    }

    /// Seat 0 lays a card, and play goes on until it is due again. `None` if seat 1 loses.
    #[inline]
    fn lay(
        &self,
        Table { laid, held, won }: &mut Table,
        now: Moment,
        mut card: u8,
    ) -> Option<Moment> {
        let Moment { table: [mut start, end], pile: [mut top, bottom], mut owed, .. } = now;
        laid.truncate(end);
        held.truncate(bottom);
        won.truncate(now.won);
        let mut is_seat_0 = true;
        loop {
            laid.push(card);
            let penalty = self.penalties[usize::from(card)];
            if owed == 0 || (self.answer && penalty > 0) {
                (is_seat_0, owed) = (!is_seat_0, penalty);
            } else {
                owed -= 1;
                if owed == 0 {
                    is_seat_0 = !is_seat_0;
                    if is_seat_0 { &mut *won } else { &mut *held }.extend(&laid[start..]);
                    start = laid.len();
                }
            }
            if is_seat_0 {
                let (table, pile) = ([start, laid.len()], [top, held.len()]);
                return Some(Moment { table, pile, won: won.len(), owed });
            }
            card = *held.get(top)?;
            top += 1;
        }
    }

    #[inline]
    fn ends_piece(&self, table: &Table, now: Moment) -> bool {
        now.table[0] == now.table[1] && table.held[now.pile[0]..now.pile[1]] == self.guard
    }

    fn is_good(&self, piece: &[u8], table: &mut Table, effort: &mut Effort) -> Result<bool> {
        let (mut piece, mut seen) = (piece.to_vec(), FxHashSet::default());
        while seen.insert(piece.clone()) {
            effort.spend(piece.len())?;
            let start = self.begin(table);
            let end = piece.iter().try_fold(start, |now, &card| self.lay(table, now, card));
            if !end.is_some_and(|end| self.ends_piece(table, end))
                || !table.won.ends_with(&self.guard[1..])
            {
                return Ok(false);
            }
            piece.clone_from(&table.won);
            piece.rotate_right(self.paid());
        }
        Ok(true)
    }

    /// How many cards after the first ordinary ones a task fixes.
    fn fixed(&self) -> usize {
        let most = MOST_BEGINNINGS.ilog(self.stock.len() as u64) as usize;
        most.min((self.length - self.paid()) / 3)
    }

    /// Lists the pieces that go on from here. The cards that the task fixes are digits of `beginning`.
    fn extend(
        &self,
        draft: &mut Draft,
        now: Moment,
        beginning: u64,
        effort: &mut Effort,
    ) -> Result<()> {
        let (laid, kinds) = (draft.piece.len(), self.stock.len());
        let ends = laid > 0 && self.ends_piece(&draft.table, now);
        if ends && laid == self.length && self.is_good(&draft.piece, &mut draft.trial, effort)? {
            let cards = self.stock.iter().zip(&draft.left).map(|(all, left)| all - left).collect();
            let mut found = self.found.lock().unwrap_or_else(PoisonError::into_inner);
            let kept = found.entry(cards).or_default();
            kept.insert(draft.piece.clone());
            if kept.len() > PIECES_KEPT {
                kept.pop_last();
            }
        }
        if ends || laid == self.length {
            return Ok(());
        }
        let digit = (beginning % kinds as u64) as usize;
        let (choices, rest) = match laid.checked_sub(self.paid()) {
            None => (0..1, beginning),
            Some(chosen) if chosen < self.fixed() => (digit..digit + 1, beginning / kinds as u64),
            Some(_) => (0..kinds, 0),
        };
        for kind in choices {
            // A piece keeps its last card of the guard's kind for its end.
            let spare = u8::from(kind == 1 && laid + 1 < self.length);
            if draft.left[kind] > spare
                && let Some(next) = self.lay(&mut draft.table, now, kind as u8)
            {
                effort.spend(1)?;
                draft.left[kind] -= 1;
                draft.piece.push(kind as u8);
                self.extend(draft, next, rest, effort)?;
                draft.piece.pop();
                draft.left[kind] += 1;
            }
        }
        Ok(())
    }

    /// Tries one random choice of good pieces that use up the deck.
    fn join(&self, number: u64, effort: &mut Effort) -> Result<Built> {
        let mut stream = self.workshop.stream((self.length as u64) << 32 | number);
        let mut sorts = Vec::from_iter(self.good.keys());
        stream.shuffle(&mut sorts);
        let Some(chosen) = use_up(&self.stock, &sorts, &mut FxHashSet::default(), effort)? else {
            return Ok(None);
        };
        let mut kinds = Vec::new();
        for pieces in chosen.iter().map(|&cards| &self.good[cards]) {
            kinds.extend(
                pieces.iter().nth(stream.below(pieces.len() as u64) as usize).into_iter().flatten(),
            );
        }
        kinds.extend(&self.guard[1..]);
        // One code stands for each kind, so that the loop is seen to close.
        let alike = |kinds: &[u8]| {
            Vec::from_iter(kinds.iter().map(|&kind| self.codes[usize::from(kind)][0]))
        };
        let deal = back::to_deal(self.workshop, [&alike(&kinds), &alike(&self.guard)], 0, effort)?;
        effort.given_up.unreached += u64::from(deal.is_none());
        let mut unused = self.codes.clone();
        let card = |code| unused[self.codes.iter().position(|codes| codes[0] == code)?].pop();
        Ok(deal.and_then(|codes| codes.into_iter().map(card).collect()))
    }
}

/// A piece that is being listed.
#[derive(Default)]
struct Draft {
    piece: Vec<u8>,
    left: Stock,
    table: Table,
    /// Where it is tested.
    trial: Table,
}

/// Some of `parts`, each as often as it likes, that add up to `stock`.
fn use_up<'a>(
    stock: &Stock,
    parts: &[&'a Stock],
    failed: &mut FxHashSet<Stock>,
    effort: &mut Effort,
) -> Result<Option<Vec<&'a Stock>>> {
    if stock.iter().all(|&cards| cards == 0) {
        return Ok(Some(Vec::new()));
    } else if !failed.insert(stock.clone()) {
        return Ok(None);
    }
    effort.spend(1 + parts.len() / 4)?;
    for &part in parts.iter().filter(|part| part.iter().zip(stock).all(|(used, all)| used <= all)) {
        let left = stock.iter().zip(part).map(|(all, used)| all - used).collect();
        if let Some(mut chosen) = use_up(&left, parts, failed, effort)? {
            chosen.push(part);
            return Ok(Some(chosen));
        }
    }
    Ok(None)
}

impl Builder for Pieces<'_> {
    fn finder(&self) -> Finder {
        Finder::Pieces
    }

    fn share(&self) -> u64 {
        1
    }

    fn tasks(&self) -> u64 {
        match self.is_joining {
            true => LOOPS_TRIED,
            false if self.length > self.stock.iter().map(|&cards| usize::from(cards)).sum() => 0,
            false => (self.stock.len() as u64).pow(self.fixed() as u32),
        }
    }

    fn run(&self, task: u64, effort: &mut Effort) -> Result<Built> {
        effort.spend(4)?;
        if self.is_joining {
            return self.join(task, effort);
        }
        let mut draft = Draft { left: self.stock.clone(), ..Draft::default() };
        let start = self.begin(&mut draft.table);
        self.extend(&mut draft, start, task, effort).map(|()| None)
    }

    fn next_stage(&mut self) {
        let found = self.found.get_mut().unwrap_or_else(PoisonError::into_inner);
        self.is_joining = *found != self.good;
        self.good.clone_from(found);
        self.length += usize::from(!self.is_joining);
    }

    fn extent(&self) -> Option<Extent> {
        Some(Extent {
            finder: Finder::Pieces,
            length: self.length - 1,
            disputes: 0,
            without_upsets: false,
        })
    }
}
