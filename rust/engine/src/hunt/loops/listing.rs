//! Listing the words of one form that could repeat for ever.

use super::effort::Effort;
use super::form::{Form, MOST_LAYERS};
use super::letters::{Letter, Relation};
use super::levels::Levels;
use super::workshop::{Built, Workshop};
use crate::error::Result;

/// The most ways to begin a word that get a task each.
const MOST_BEGINNINGS: u64 = 1 << 14;

impl Form {
    /// How many letters a task fixes, and how many tasks that makes.
    pub fn beginnings(&self, workshop: &Workshop) -> (usize, u64) {
        let letters = self.letters(workshop).count().max(2) as u64;
        let fixed = (self.layers.saturating_sub(8) / 3).min(MOST_BEGINNINGS.ilog(letters) as usize);
        (fixed, letters.pow(fixed as u32))
    }

    fn letters<'a>(&self, workshop: &'a Workshop) -> impl Iterator<Item = &'a Letter> + use<'a> {
        let disputes = self.disputes;
        workshop.alphabet.letters.iter().filter(move |letter| letter.disputes <= disputes)
    }

    /// Visits the words with one beginning that are no repeat of a shorter word, until a visit builds
    /// a deal.
    pub fn list(
        self,
        workshop: &Workshop,
        beginning: u64,
        effort: &mut Effort,
        visit: &mut dyn FnMut(&[&Letter], &mut Effort) -> Result<Built>,
    ) -> Result<Built> {
        effort.spend(8)?;
        let first_places = [0, self.piles[0]];
        let mut walk = Walk {
            form: self,
            letters: self.letters(workshop).collect(),
            weakest_takes: workshop.ranks.weakest_takes,
            laid: first_places.map(|first| std::array::from_fn(|layer| (first + layer) as u8)),
            levels: Levels::new(),
            word: Vec::new(),
            visit,
        };
        let start = Moment { layer: 0, won: [0; 2], leader: self.leader };
        walk.extend(start, (self.beginnings(workshop).0, beginning), effort)
    }
}

/// Where a word stands between two letters.
#[derive(Clone, Copy)]
struct Moment {
    layer: usize,
    /// How many cards each seat has won.
    won: [usize; 2],
    leader: usize,
}

struct Walk<'a, 'v> {
    form: Form,
    letters: Vec<&'a Letter>,
    weakest_takes: bool,
    /// By seat and layer, the place at which the card that is laid there began the word.
    laid: [[u8; MOST_LAYERS]; 2],
    levels: Levels,
    word: Vec<&'a Letter>,
    visit: &'v mut dyn FnMut(&[&Letter], &mut Effort) -> Result<Built>,
}

impl Walk<'_, '_> {
    /// The next `fixed` letters are the digits of `beginning`.
    fn extend(
        &mut self,
        now: Moment,
        (fixed, beginning): (usize, u64),
        effort: &mut Effort,
    ) -> Result<Built> {
        if now.layer == self.form.layers {
            let is_new = beginning == 0 && now.leader == self.form.leader && !self.is_repeat();
            return if is_new { (self.visit)(&self.word, effort) } else { Ok(None) };
        }
        let (mut choices, mut rest) = (0..self.letters.len(), (0, 0));
        if fixed > 0 {
            let base = choices.end.max(2) as u64;
            let digit = (beginning % base) as usize;
            (choices, rest) = (digit..choices.end.min(digit + 1), (fixed - 1, beginning / base));
        }
        for choice in choices {
            let letter = self.letters[choice];
            let Some(next) = self.after(now, letter) else { continue };
            effort.spend(letter.layers)?;
            let mark = self.levels.mark();
            if self.play(now, letter) {
                self.word.push(letter);
                if let Some(deal) = self.extend(next, rest, effort)? {
                    return Ok(Some(deal));
                }
                self.word.pop();
            }
            self.levels.undo(mark);
        }
        Ok(None)
    }

    /// The moment after a letter, if the sizes of the piles allow it.
    #[inline]
    fn after(&self, now: Moment, letter: &Letter) -> Option<Moment> {
        let Form { layers, piles, least, aligned, leader, .. } = self.form;
        let (taker, loser, layer) = (letter.taker, 1 - letter.taker, now.layer + letter.layers);
        let mut won = now.won;
        won[taker] += 2 * letter.layers;
        let mut fits = letter.leader == now.leader
            && won[taker] <= layers
            && layer <= piles[taker] + now.won[taker]
            && layer + least[loser] <= piles[loser] + won[loser];
        if aligned && fits {
            let pass_ends = (now.layer / piles[0] + 1) * piles[0];
            fits = won[taker] <= pass_ends && (layer < pass_ends || letter.next_leader == leader);
        }
        fits.then_some(Moment { layer, won, leader: letter.next_leader })
    }

    /// Moves a letter's cards. Returns false if one of its comparisons closes a circle among the levels.
    #[inline]
    fn play(&mut self, now: Moment, letter: &Letter) -> bool {
        let Self { form, laid, levels, weakest_takes, .. } = self;
        if form.upsets {
            return true;
        }
        let place = |laid: &[[u8; MOST_LAYERS]; 2], card: u8| {
            laid[usize::from(card % 2)][now.layer + usize::from(card / 2)]
        };
        for &(relation, cards) in &letter.comparisons {
            let [one, other] = cards.map(|card| place(laid, card));
            let holds = match relation {
                Relation::Ties => levels.equate(one, other),
                Relation::Takes => levels.order(one, other, true),
                Relation::NotLower if *weakest_takes => levels.order(other, one, false),
                Relation::NotLower => levels.order(one, other, false),
            };
            if !holds {
                return false;
            }
        }
        let (taker, first) = (letter.taker, form.piles[letter.taker] + now.won[letter.taker]);
        // A card that is not laid again within the word is laid when the word comes round.
        letter.gathered.iter().zip(first..).all(|(&card, layer)| {
            let place = place(laid, card);
            if layer < form.layers {
                laid[taker][layer] = place;
                return true;
            }
            levels.equate(laid[taker][layer % form.layers], place)
        })
    }

    fn is_repeat(&self) -> bool {
        let word = &self.word;
        let pass = if self.form.aligned { self.form.piles[0] } else { 1 };
        (2..=word.len()).any(|times| {
            word.len().is_multiple_of(times)
                && self.form.layers.is_multiple_of(times * pass)
                && word.iter().zip(&word[word.len() / times..]).all(|(a, b)| std::ptr::eq(*a, *b))
        })
    }
}
