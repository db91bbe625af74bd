//! Loops of a penalty game, by the method of Casella and others (2024).
//!
//! Good pieces, which [`super::guard`] lists, can be joined in any order. Any that use up the deck make
//! a loop. Its piles are far from equal, so we favour the pieces in which seat 1 comes to hold the most.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::best_few::BestFew;
use super::guard::{Listing, Table, greatest_cost};
use super::{Builder, Built, Effort, Extent, Workshop, back};
use crate::cards::Code;
use crate::chance::Stream;
use crate::error::Result;
use crate::hunt::Finder;
use crate::rules::PenaltyRules;

/// The most cards of a piece that a task fixes.
const MOST_FIXED: usize = 14;
/// How many loops are tried when there are new pieces.
const LOOPS_TRIED: u64 = 128;
/// How many pieces with the same cards are kept.
const PIECES_KEPT: usize = 8;
/// The most remainders of the deck that one join looks at.
const MOST_REMAINDERS: usize = 1 << 8;

/// How many cards there are of each kind.
type Stock = Vec<u8>;

struct Pieces<'a> {
    workshop: &'a Workshop<'a>,
    table: Table,
    /// By kind, the codes of the deck's cards.
    codes: Vec<Vec<Code>>,
    /// What the pieces must use up: all but the guard, and the cards last paid.
    stock: Stock,
    /// Of this stage's pieces.
    cost: usize,
    /// Whether this stage joins `good` pieces, and lists none.
    is_joining: bool,
    /// By their cards, the pieces in which seat 1 holds the most, with that number.
    good: BestFew<Stock, (Reverse<usize>, Vec<u8>)>,
}

pub fn builder<'a>(workshop: &'a Workshop, rules: &PenaltyRules) -> Option<Box<dyn Builder + 'a>> {
    let mut kinds = BTreeMap::<u16, Vec<Code>>::from([(0, Vec::new())]);
    for &card in &workshop.setup.deck {
        kinds.entry(rules.penalty(card)).or_default().extend(workshop.setup.ranks.find(card));
    }
    let (penalties, codes): (Vec<_>, Vec<_>) = kinds.into_iter().unzip();
    let paid = usize::from(*penalties.get(1)?);
    let mut stock = Stock::from_iter(codes.iter().map(|codes| codes.len() as u8));
    stock[0] = codes[0].len().checked_sub(2 * paid)? as u8;
    stock[1] -= 1;
    let (table, good) = (Table::new(penalties, rules.answer), BestFew::new(PIECES_KEPT));
    Some(Box::new(Pieces { workshop, table, codes, stock, cost: 1, is_joining: false, good }))
}

impl Pieces<'_> {
    /// The ordinary cards and the wild ones that pieces may use.
    fn spare(&self) -> [usize; 2] {
        [self.stock[0].into(), self.stock[2..].iter().sum::<u8>().into()]
    }

    /// How many cards of a piece a task fixes.
    fn fixed(&self) -> usize {
        (self.cost / 4).min(MOST_FIXED)
    }

    fn list(&self, beginning: u64, effort: &mut Effort) -> Result<()> {
        let keep = &mut |piece: &[u8], peak| {
            let mut cards = vec![0; self.stock.len()];
            piece.iter().for_each(|&kind| cards[usize::from(kind)] += 1);
            if fits(&cards, &self.stock) {
                self.good.offer(cards, (Reverse(peak), piece.to_vec()));
            }
        };
        Listing::new(&self.table, self.spare(), (self.fixed(), beginning), keep)
            .run(self.cost, effort)
    }

    /// Tries one random choice of good pieces that use up the deck.
    fn join(&self, stream: &mut Stream, effort: &mut Effort) -> Result<Built> {
        let good = &self.good.kept;
        let mut parts = Vec::from_iter(good.keys());
        stream.shuffle(&mut parts);
        // The first that fits is tried first, so the best of some go there.
        let few = parts.len().min(1 << stream.below(10));
        parts[..few].sort_by_key(|&cards| good[cards].first());
        let Some(chosen) = use_up(&self.stock, &parts, &mut FxHashSet::default(), effort)? else {
            return Ok(None);
        };
        let mut kinds = Vec::new();
        for pieces in chosen.iter().map(|&cards| &good[cards]) {
            let piece = pieces.iter().nth(stream.below(pieces.len()));
            kinds.extend(piece.into_iter().flat_map(|(_, piece)| piece));
        }
        kinds.extend(&self.table.guard[1..]);
        // One code stands for each kind, so that the loop is seen to close.
        let alike = |kinds: &[u8]| {
            Vec::from_iter(kinds.iter().map(|&kind| self.codes[usize::from(kind)][0]))
        };
        let deal =
            back::to_deal(self.workshop, [&alike(&kinds), &alike(&self.table.guard)], 0, effort)?;
        effort.given_up.unreached += u64::from(deal.is_none());
        let mut unused = self.codes.clone();
        let card = |code| unused[self.codes.iter().position(|codes| codes[0] == code)?].pop();
        Ok(deal.and_then(|codes| codes.into_iter().map(card).collect()))
    }
}

fn fits(part: &Stock, stock: &Stock) -> bool {
    part.iter().zip(stock).all(|(used, all)| used <= all)
}

/// Some of `parts`, each as often as it likes, that add up to `stock`.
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
            false if self.cost > greatest_cost(self.spare()) => 0,
            false => 1 << self.fixed(),
        }
    }

    fn run(&self, task: u64, effort: &mut Effort) -> Result<Built> {
        match self.is_joining {
            true => {
                self.join(&mut self.workshop.stream(self.cost as u64 * LOOPS_TRIED + task), effort)
            }
            false => self.list(task, effort).map(|()| None),
        }
    }

    fn next_stage(&mut self) {
        self.is_joining = self.good.update();
        self.cost += usize::from(!self.is_joining);
    }

    fn extent(&self) -> Extent {
        Extent { finder: Finder::Pieces, length: self.cost - 1, disputes: 0, without_upsets: false }
    }
}
