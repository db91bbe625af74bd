//! The builder that joins good pieces.
//!
//! Good pieces can be joined in any order, and any that use up the deck make a loop. Its piles are far
//! from equal, so we favour the pieces in which seat 1 comes to hold the most.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::guard::{Listing, Table, greatest_cost};
use crate::cards::Code;
use crate::chance::Stream;
use crate::error::Result;
use crate::hunt::findings::{Finder, Findings, Piece};
use crate::hunt::loops::builder::{Build, Builder};
use crate::hunt::loops::effort::Effort;
use crate::hunt::loops::to_deal;
use crate::hunt::loops::workshop::{Built, Workshop};
use crate::hunt::search::Covered;
use crate::rules::AnyRules;

/// The most cards of a piece that a task fixes.
const MOST_FIXED: usize = 14;
/// How many loops are tried whenever there are new pieces.
const LOOPS_TRIED: u64 = 128;
/// The most remainders of the deck that one join looks at.
const MOST_REMAINDERS: usize = 1 << 8;

/// How many cards there are of each kind.
type Stock = Vec<u8>;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Joins {
    /// The cost of this stage's pieces.
    cost: usize,
    /// Whether this stage joins pieces, and lists none.
    is_joining: bool,
    /// The `changes` of the known pieces, when this stage began.
    changes: u64,
}

/// The deck, in the terms of pieces.
struct Kinds<'a> {
    workshop: &'a Workshop,
    table: Table,
    /// By kind, the codes of the deck's cards.
    codes: Vec<Vec<Code>>,
    /// What the pieces must use up: all but the guard, and the cards last paid.
    stock: Stock,
}

impl<'a> Kinds<'a> {
    /// `None` unless this is a penalty game, whose deck has a guard.
    fn of(workshop: &'a Workshop) -> Option<Self> {
        let AnyRules::Penalties(rules) = &workshop.setup.rules else { return None };
        let mut kinds = BTreeMap::<u16, Vec<Code>>::from([(0, Vec::new())]);
        for &card in &workshop.setup.deck {
            kinds.entry(rules.penalty(card)).or_default().extend(workshop.setup.ranks.find(card));
        }
        let (penalties, codes): (Vec<_>, Vec<_>) = kinds.into_iter().unzip();
        let paid = usize::from(*penalties.get(1)?);
        let mut stock = Stock::from_iter(codes.iter().map(|codes| codes.len() as u8));
        stock[0] = codes[0].len().checked_sub(2 * paid)? as u8;
        stock[1] -= 1;
        Some(Self { workshop, table: Table::new(penalties, rules.answer), codes, stock })
    }

    /// The ordinary cards and the wild ones that pieces may use.
    fn spare(&self) -> [usize; 2] {
        [self.stock[0].into(), self.stock[2..].iter().sum::<u8>().into()]
    }

    /// Lists the good pieces of one cost whose first cards are the bits of `beginning`.
    fn list(
        &self,
        cost: usize,
        beginning: u64,
        found: &mut Findings,
        effort: &mut Effort,
    ) -> Result<()> {
        let keep = &mut |piece: &[u8], peak| {
            let mut cards = vec![0; self.stock.len()];
            piece.iter().for_each(|&kind| cards[usize::from(kind)] += 1);
            if fits(&cards, &self.stock) {
                found.pieces.offer(&cards, Piece { peak: Reverse(peak), kinds: piece.to_vec() });
            }
        };
        Listing::new(&self.table, self.spare(), (fixed(cost), beginning), keep).run(cost, effort)
    }

    /// Tries one random choice of the known pieces that use up the deck.
    fn join(&self, known: &Findings, stream: &mut Stream, effort: &mut Effort) -> Result<Built> {
        let good = BTreeMap::from_iter(known.pieces.kinds.iter().map(|(cards, all)| (cards, all)));
        let mut parts = Vec::from_iter(good.keys().copied());
        stream.shuffle(&mut parts);
        // The first part that fits is tried first, so the best of the first few parts go to the front.
        let few = parts.len().min(1 << stream.below(10));
        parts[..few].sort_by_key(|&cards| good[cards].first());
        let Some(chosen) = use_up(&self.stock, &parts, &mut FxHashSet::default(), effort)? else {
            return Ok(None);
        };
        let mut kinds = Vec::new();
        for pieces in chosen.iter().map(|&cards| good[cards]) {
            let piece = pieces.iter().nth(stream.below(pieces.len()));
            kinds.extend(piece.into_iter().flat_map(|piece| &piece.kinds));
        }
        kinds.extend(&self.table.guard[1..]);
        // One code stands for each kind, so that the loop is seen to close.
        let alike = |kinds: &[u8]| {
            Vec::from_iter(kinds.iter().map(|&kind| self.codes[usize::from(kind)][0]))
        };
        let piles = [&alike(&kinds)[..], &alike(&self.table.guard)];
        let deal = to_deal::from_piles(self.workshop, piles, 0, effort)?;
        effort.given_up.unreached += u64::from(deal.is_none());
        let mut unused = self.codes.clone();
        let card = |code| unused[self.codes.iter().position(|codes| codes[0] == code)?].pop();
        Ok(deal.and_then(|codes| codes.into_iter().map(card).collect()))
    }
}

/// How many cards of a piece of this cost a task fixes.
fn fixed(cost: usize) -> usize {
    (cost / 4).min(MOST_FIXED)
}

fn fits(part: &Stock, stock: &Stock) -> bool {
    part.len() == stock.len() && part.iter().zip(stock).all(|(used, all)| used <= all)
}

/// Some of `parts`, each any number of times, that add up to `stock`.
fn use_up<'a>(
    stock: &Stock,
    parts: &[&'a Stock],
    tried: &mut FxHashSet<Stock>,
    effort: &mut Effort,
) -> Result<Option<Vec<&'a Stock>>> {
    if stock.iter().all(|&cards| cards == 0) {
        return Ok(Some(Vec::new()));
    } else if tried.len() >= MOST_REMAINDERS || !tried.insert(stock.clone()) {
        return Ok(None);
    }
    effort.spend(1 + parts.len() / 8)?;
    let parts = Vec::from_iter(parts.iter().copied().filter(|part| fits(part, stock)));
    for &part in &parts {
        let left = stock.iter().zip(part).map(|(all, used)| all - used).collect();
        if let Some(mut chosen) = use_up(&left, &parts, tried, effort)? {
            chosen.push(part);
            return Ok(Some(chosen));
        }
    }
    Ok(None)
}

impl Joins {
    pub fn new(workshop: &Workshop) -> Option<Self> {
        Kinds::of(workshop).map(|_| Self { cost: 1, is_joining: false, changes: 0 })
    }
}

impl Builder for Joins {
    const FINDER: Finder = Finder::Pieces;

    fn share(&self) -> u64 {
        1
    }

    fn tasks(&self, workshop: &Workshop) -> u64 {
        match Kinds::of(workshop) {
            Some(_) if self.is_joining => LOOPS_TRIED,
            Some(kinds) if self.cost <= greatest_cost(kinds.spare()) => 1 << fixed(self.cost),
            _ => 0,
        }
    }

    fn stage<'a>(&'a self, workshop: &'a Workshop, known: &'a Findings) -> Build<'a> {
        let kinds = Kinds::of(workshop);
        Box::new(move |task, found, effort| match &kinds {
            Some(kinds) if self.is_joining => {
                let mut stream = workshop.stream(self.cost as u64 * LOOPS_TRIED + task);
                kinds.join(known, &mut stream, effort)
            }
            Some(kinds) => kinds.list(self.cost, task, found, effort).map(|()| None),
            None => Ok(None),
        })
    }

    fn next_stage(&mut self, known: &Findings) {
        self.is_joining = known.pieces.changes != self.changes;
        self.changes = known.pieces.changes;
        self.cost += usize::from(!self.is_joining);
    }

    fn describe(&self, _: &Workshop, covered: &mut Covered) {
        if let cost @ 1.. = self.cost - 1 {
            covered.phrases.push(format!("some joins of all the good pieces of cost up to {cost}"));
        }
    }

    fn fits(&self, workshop: &Workshop) -> bool {
        let costs = Kinds::of(workshop).map(|kinds| 1..=greatest_cost(kinds.spare()) + 1);
        costs.is_some_and(|costs| costs.contains(&self.cost))
    }
}
