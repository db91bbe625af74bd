//! A strategy that is a function of the caller's, and the store of its answers.

use std::hash::BuildHasher;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::cards::Card;
use crate::error::{Error, Result, ensure};
use crate::game::Player;
use crate::stop::StopCheck;

/// So many of a function's first questions are asked twice, to catch one that tosses coins.
const ASKED_TWICE: u64 = 100;
/// The most numbers in the store: 64 MB, or about two million answers. Later ones are not kept.
const MOST_KEPT: usize = 1 << 25;

/// All that a function is told besides the cards of the table.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub seat: usize,
    /// By seat, without the table.
    pub held: &'a [usize],
    /// Only for a function that sees the piles.
    pub(super) players: Option<&'a [Player]>,
    /// How many cards of the table lie under the taker's pile already.
    pub(super) on_pile: usize,
}

impl<'a> Question<'a> {
    /// Each seat's pile without the table. A card that has never been laid is `None`.
    pub fn piles(
        self,
    ) -> Option<impl ExactSizeIterator<Item = impl ExactSizeIterator<Item = Option<Card>> + 'a>>
    {
        Some(self.players?.iter().enumerate().map(move |(seat, player)| {
            let size = player.pile.len() - if seat == self.seat { self.on_pile } else { 0 };
            let seen = |(above, &card)| (above >= player.unseen).then_some(card);
            player.pile[..size].iter().enumerate().map(seen)
        }))
    }
}

/// Takes a question and the table, and returns the table in the order chosen.
pub type Ask = dyn Fn(Question, &[Card]) -> Result<Vec<Card>> + Send + Sync;

pub struct Function {
    ask: Box<Ask>,
    pub(super) sees_piles: bool,
    asked: AtomicU64,
    /// It stays locked while the function is asked, so that no two threads ask the same.
    answers: Mutex<Answers>,
}

impl Function {
    pub fn new(ask: Box<Ask>, sees_piles: bool) -> Self {
        Self { ask, sees_piles, asked: 0.into(), answers: Mutex::default() }
    }

    pub(super) fn asked(&self) -> u64 {
        self.asked.load(Relaxed)
    }

    /// Puts `cards` in the order that the function chooses.
    pub(super) fn answer(
        &self,
        question: Question,
        cards: &mut [Card],
        stop: &mut StopCheck,
    ) -> Result<()> {
        if self.sees_piles {
            cards.copy_from_slice(&self.ask(question, cards)?);
            return stop.ask();
        }
        let mut answers = self.answers.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(answer) = answers.find(question.held, cards) {
            cards.copy_from_slice(answer);
            return Ok(());
        }
        cards.copy_from_slice(&self.ask(question, cards)?);
        answers.keep(cards);
        drop(answers);
        stop.ask()
    }

    fn ask(&self, question: Question, cards: &[Card]) -> Result<Vec<Card>> {
        let answer = (self.ask)(question, cards)?;
        ensure!(answer.len() == cards.len(), "a strategy returned other cards");
        if self.asked.fetch_add(1, Relaxed) < ASKED_TWICE
            && let again = (self.ask)(question, cards)?
            && again != answer
        {
            return Err(Error::Inconsistent(format!(
                "the strategy of seat {} was given {cards:?} twice, and returned {answer:?} and then \
                 {again:?}",
                question.seat
            )));
        }
        Ok(answer)
    }
}

/// Entries end to end. Each is a key, which is the size of the table, each seat's number of cards and
/// the table, and then the answer.
#[derive(Default)]
struct Answers {
    entries: Vec<u16>,
    /// Where each entry starts.
    starts: HashTable<u32>,
    /// The key that was last looked for.
    key: Vec<u16>,
}

impl Answers {
    fn find(&mut self, held: &[usize], cards: &[Card]) -> Option<&[Card]> {
        let Self { entries, starts, key } = self;
        key.clear();
        key.push(cards.len() as u16);
        key.extend(held.iter().map(|&held| held as u16));
        key.extend_from_slice(cards);
        let is_entry = |&start: &u32| entries[start as usize..].starts_with(key);
        let start = starts.find(FxBuildHasher.hash_one(&key[..]), is_entry)?;
        Some(&entries[*start as usize + key.len()..][..cards.len()])
    }

    /// Keeps the answer to the question that was last looked for.
    fn keep(&mut self, answer: &[Card]) {
        let Self { entries, starts, key } = self;
        if entries.len() + key.len() + answer.len() > MOST_KEPT {
            return;
        }
        let (start, before_table) = (entries.len() as u32, key.len() - answer.len());
        entries.extend_from_slice(key);
        entries.extend_from_slice(answer);
        let hash = |&start: &u32| {
            let entry = &entries[start as usize..];
            FxBuildHasher.hash_one(&entry[..before_table + usize::from(entry[0])])
        };
        starts.insert_unique(hash(&start), start, hash);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_store_has_a_bound() {
        let (mut answers, mut cards) = (Answers::default(), vec![0; 50_000]);
        for first in 0..400 {
            cards[0] = first;
            assert!(answers.find(&[1, 2], &cards).is_none());
            answers.keep(&cards);
        }
        assert!(answers.find(&[1, 2], &cards).is_none());
        cards[0] = 7;
        assert_eq!(answers.find(&[1, 2], &cards), Some(&cards[..]));
        assert!(answers.entries.len() <= MOST_KEPT);
    }
}
