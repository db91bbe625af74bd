//! Every deal, one at a time: the plain enumeration that serves any rules and checks the merge.
//!
//! A deal is a *pattern* for each seat, which says where its given cards lie, and an order of the rest,
//! which fills the blanks. Deals are numbered by those digits, the rest changing fastest.

use num_bigint::BigUint;

use super::batch::Deals;
use super::given::Pack;
use super::group::Split;
use super::multiset::{OrderLister, advance, orders, product, symmetries, unrank};
use super::source::{Emit, MAX_GAMES, Source, games_per_chunk, rows_per_large_block};
use crate::cards::Code;
use crate::error::Result;

/// A place in a pattern that no given card fills. No rank has this code.
const BLANK: Code = Code::MAX;

#[derive(Clone, Debug)]
pub struct Arrangements {
    /// Each seat's first pattern, and how many it has.
    patterns: Vec<(Vec<Code>, u64)>,
    rest: Rest,
    numbers: u64,
    per_chunk: u64,
}

/// The cards that nobody is given. The first `dealt` fill the blanks, and the others are set aside.
#[derive(Clone, Debug)]
struct Rest {
    sorted: Vec<Code>,
    dealt: usize,
    numbers: u64,
    /// The ranks and their copies, if few of the cards are dealt. A deal's number then has a digit
    /// for each dealt card. With `None`, the number names an order of all the cards.
    digits: Option<Vec<(Code, usize)>>,
}

impl Source for Arrangements {
    fn chunks(&self) -> u64 {
        self.numbers.div_ceil(self.per_chunk)
    }

    fn chunk(&self, chunk: u64, emit: &mut Emit) -> Result<()> {
        let width = self.patterns.iter().map(|(pattern, _)| pattern.len()).sum();
        let block = rows_per_large_block(width);
        let mut rows = Rows { codes: Vec::new(), width, block, weight: 1, emit };
        let mut number = chunk * self.per_chunk;
        let end = (number + self.per_chunk).min(self.numbers);
        if self.rest.digits.is_none() && [self.rest.dealt, self.rest.sorted.len()] == [width; 2] {
            // Each deal is just an order of the deck.
            let (mut cards, mut lister) = (self.rest.sorted.clone(), OrderLister::default());
            unrank(&mut cards, self.rest.numbers, number);
            rows.codes.reserve(block.min((end - number) as usize) * width);
            return (number..end).step_by(block).try_for_each(|first| {
                lister.list(&mut cards, block.min((end - first) as usize), &mut rows.codes);
                rows.flush()
            });
        }
        while number < end {
            let pattern = self.pattern(number / self.rest.numbers);
            let first = number % self.rest.numbers;
            let count = (self.rest.numbers - first).min(end - number);
            self.rest.each(first, count, |dealt, weight| rows.push(&pattern, dealt, weight))?;
            number += count;
        }
        rows.flush()
    }
}

impl Arrangements {
    /// `None` if the deals are more than a job may have.
    pub fn new(pack: &Pack, sizes: &[usize]) -> Option<Self> {
        let fitting = |count: u128| u64::try_from(count).ok().filter(|&count| count <= MAX_GAMES);
        let sorted = |mut cards: Vec<Code>| {
            cards.sort_unstable();
            cards
        };
        let mut patterns = Vec::new();
        for (given, &size) in pack.given.iter().zip(sizes) {
            let mut pattern = sorted(given.clone());
            pattern.resize(size, BLANK);
            let count = fitting(orders(&pattern)?)?;
            patterns.push((pattern, count));
        }
        let all_patterns = patterns
            .iter()
            .try_fold(1, |all, &(_, count)| fitting(u128::from(all) * u128::from(count)))?;

        let sorted = sorted(pack.rest.clone());
        let dealt = sizes.iter().sum::<usize>() - pack.given.iter().map(Vec::len).sum::<usize>();
        let ranks: Vec<_> = sorted.chunk_by(Code::eq).map(|run| (run[0], run.len())).collect();
        let by_order = orders(&sorted).unwrap_or(u128::MAX);
        let total_weight = (0..dealt).try_fold(u128::from(all_patterns), |all, gone| {
            all.checked_mul((sorted.len() - gone) as u128)
        });
        let by_digits = total_weight
            .and((ranks.len() as u128).checked_pow(dealt as u32))
            .filter(|&count| count < by_order);
        let rest = Rest {
            numbers: fitting(by_digits.unwrap_or(by_order))?,
            digits: by_digits.map(|_| ranks),
            sorted,
            dealt,
        };
        let numbers = fitting(u128::from(all_patterns) * u128::from(rest.numbers))?;
        Some(Self { patterns, rest, numbers, per_chunk: games_per_chunk(sizes.iter().sum()) })
    }

    /// The weight of all deals together, and the fraction that turns any weight into deals.
    pub fn weights(&self) -> (BigUint, [BigUint; 2]) {
        let Rest { sorted, dealt, numbers, digits } = &self.rest;
        if digits.is_none() {
            return (self.numbers.into(), [1u8.into(), 1u8.into()]);
        }
        let factors: Vec<_> = (1..=sorted.len()).collect();
        let (aside, drawn) = factors.split_at(sorted.len() - dealt);
        let copies: Vec<_> = symmetries(sorted).collect();
        (product(drawn) * (self.numbers / numbers), [product(aside), product(&copies)])
    }

    fn pattern(&self, mut number: u64) -> Vec<Code> {
        let mut row = Vec::new();
        for (sorted, count) in &self.patterns {
            let start = row.len();
            row.extend(sorted);
            unrank(&mut row[start..], *count, number % count);
            number /= count;
        }
        row
    }
}

impl Rest {
    /// Visits each distinct row of dealt cards that a range of numbers names, with the row's
    /// weight.
    fn each(
        &self,
        first: u64,
        count: u64,
        mut visit: impl FnMut(&[Code], u128) -> Result<()>,
    ) -> Result<()> {
        let mut cards = self.sorted.clone();
        if let Some(ranks) = &self.digits {
            for mut number in first..first + count {
                // The weight is the number of ways to draw these cards, copies counted apart.
                let weight = (0..self.dealt).try_fold(1, |weight, place| {
                    let (code, copies) = ranks[(number % ranks.len() as u64) as usize];
                    number /= ranks.len() as u64;
                    cards[place] = code;
                    let left = copies - cards[..place].iter().filter(|&&card| card == code).count();
                    (left > 0).then(|| weight * left as u128)
                });
                weight.map_or(Ok(()), |weight| visit(&cards[..self.dealt], weight))?;
            }
            return Ok(());
        }
        unrank(&mut cards, self.numbers, first);
        for _ in 0..count {
            let (dealt, aside) = cards.split_at(self.dealt);
            if aside.len() < 2 {
                visit(dealt, 1)?;
            } else if let Some(weight) = aside.is_sorted().then(|| orders(aside)).flatten() {
                visit(dealt, weight)?;
            }
            advance(&mut cards);
        }
        Ok(())
    }
}

/// Gathers deals of one weight into blocks.
struct Rows<'a, 'b> {
    codes: Vec<Code>,
    width: usize,
    block: usize,
    weight: u128,
    emit: &'a mut Emit<'b>,
}

impl Rows<'_, '_> {
    #[inline]
    fn push(&mut self, pattern: &[Code], dealt: &[Code], weight: u128) -> Result<()> {
        if weight != self.weight || self.codes.len() == self.block * self.width {
            self.flush()?;
            self.weight = weight;
        }
        if dealt.len() == pattern.len() {
            self.codes.extend(dealt);
        } else {
            let mut dealt = dealt.iter();
            let filled = |&code| if code == BLANK { *dealt.next().unwrap_or(&code) } else { code };
            self.codes.extend(pattern.iter().map(filled));
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        let rows = Deals::Rows { codes: &self.codes, width: self.width, seeds: &[] };
        let emitted = (self.emit)(rows, &[Split::whole(self.weight)]);
        self.codes.clear();
        emitted
    }
}
