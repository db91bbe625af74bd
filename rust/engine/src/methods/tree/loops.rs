//! Proving a loop as soon as its results repeat, which is long before its cards do.
//!
//! A *word* is the takers of some battles, after which the piles have their old sizes. Whatever the
//! cards are, a word moves them by one permutation of the places. A word repeats for ever if each
//! of its comparisons holds all along that permutation's orbits, and the position then comes back
//! after as many words as the permutation's order.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::history::{History, UPSET};
use super::rules::TreeRules;
use crate::masks::bits;

const LEAD_IN: usize = 8;
/// A new word is tried only if it foretold at least this many of the latest takers.
const LEAST_EVIDENCE: usize = 32;
/// All proofs are forgotten once there are `MOST_PROOFS`, or once they and their words fill
/// `MOST_BYTES`.
const MOST_PROOFS: usize = 1 << 12;
const MOST_BYTES: usize = 1 << 24;

/// For each card, the cards that it takes, and, if that matters, those with which it upsets the ranks'
/// order.
#[derive(Clone, Copy)]
pub struct Known<'a, const N: usize> {
    pub takes: &'a [u32; N],
    pub upsets: Option<&'a [u32; 32]>,
}

/// Every card in some places must take every card in some others.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Demand {
    places: [u64; 2],
    /// Whether these comparisons must be upsets. A sorted pickup gathers an upset the other way
    /// round, so either all of them are upsets or none is.
    are_upsets: bool,
}

/// What it takes for a word to repeat for ever, and the length of the cycle then.
struct Proof {
    demands: Box<[Demand]>,
    battles: usize,
}

#[derive(Default)]
pub struct Loops {
    proofs: Vec<Proof>,
    /// Each proof's index. The key is the marks of the proof's word and of the two battles before
    /// the word, which fix the sizes of the piles and the leader.
    by_word: FxHashMap<Box<[u8]>, usize>,
    /// The indices of the proofs that have held, by the marks of the battles that led up to them.
    by_lead_in: FxHashMap<[u8; LEAD_IN], Vec<usize>>,
    bytes: usize,
}

impl Loops {
    /// The length of the loop that a game is in after the `battles`, if one can be proven.
    ///
    /// A deck has few loops, so the words that held after the same takers are tried first.
    #[inline(always)]
    pub fn proven<const N: usize>(
        &mut self,
        rules: &TreeRules,
        history: &History,
        battles: Range<usize>,
        unbranched: usize,
        known: Known<N>,
    ) -> Option<usize> {
        let marks = &history.marks[battles.start..=battles.end];
        let (lead_in, cards) = (marks.last_chunk()?, history.places(battles.end));
        for &number in self.by_lead_in.get(lead_in).map_or(&[][..], Vec::as_slice) {
            if self.proofs[number].holds(&cards, known) {
                return Some(self.proofs[number].battles);
            }
        }
        if unbranched < 2 * LEAST_EVIDENCE {
            return None;
        }
        let number = self.of_latest_word(rules, marks, unbranched)?;
        self.proofs[number].holds(&cards, known).then(|| {
            self.by_lead_in.entry(*lead_in).or_default().push(number);
            self.proofs[number].battles
        })
    }

    /// The proof for the shortest word that foretold the latest takers. That word is no repetition
    /// of a shorter word, so its cycle's length is the least. The evidence that is asked for grows
    /// with the time since a branch, so every loop is found.
    #[inline(never)]
    fn of_latest_word(
        &mut self,
        rules: &TreeRules,
        marks: &[u8],
        unbranched: usize,
    ) -> Option<usize> {
        let latest = &marks[marks.len() - unbranched / 2..];
        let is_same = |earlier: &[u8]| {
            earlier.last_chunk::<LEAD_IN>() == latest.last_chunk() && earlier == latest
        };
        let length =
            2 + 2 * marks.windows(latest.len()).rev().step_by(2).skip(1).position(is_same)?;
        let word = &marks[marks.len() - length - 2..];
        if let Some(&number) = self.by_word.get(word) {
            return Some(number);
        }
        // A proof is dear, and most words that have not yet come twice in full are false.
        if length > latest.len() {
            return None;
        } else if self.proofs.len() == MOST_PROOFS || self.bytes > MOST_BYTES {
            *self = Self::default();
        }
        self.by_word.insert(word.into(), self.proofs.len());
        let proof = Proof::new(rules, word);
        self.bytes += word.len() + size_of_val(&*proof.demands);
        self.proofs.push(proof);
        Some(self.proofs.len() - 1)
    }
}

impl Proof {
    #[inline(always)]
    fn holds<const N: usize>(&self, cards: &[u8; 64], known: Known<N>) -> bool {
        let card = |place: usize| usize::from(cards[place]);
        for &Demand { places: [takers, others], are_upsets } in &self.demands {
            let taken = bits(takers).fold(!0, |all, place| all & known.takes[card(place) % N]);
            let wanted = bits(others).fold(0, |all, place| all | 1 << (card(place) % 32));
            let upsets = if are_upsets { wanted } else { 0 };
            let is_alike = |all: &[u32; 32]| {
                bits(takers).all(|place| all[card(place) % 32] & wanted == upsets)
            };
            if wanted & !taken != 0 || !known.upsets.is_none_or(is_alike) {
                return false;
            }
        }
        true
    }

    fn new(rules: &TreeRules, marks: &[u8]) -> Self {
        let held = |index: usize| usize::from(marks[index] & !UPSET);
        let taker = |index: usize| usize::from(held(index) < held(index - 1));
        let (length, places) =
            (marks.len() - 2, [0..held(1) as u8, 32..32 + (rules.cards - held(1)) as u8]);
        let mut lists = places.clone().map(Vec::from_iter);
        let mut comparisons = Vec::new();
        for battle in 0..length {
            // Each battle moves one card across, so the sizes tell whether an odd number were played.
            let leader = rules.leader(held(battle + 1) + rules.sizes[0], taker(battle + 1));
            let (taker, is_upset) = (taker(battle + 2), marks[battle + 2] & UPSET != 0);
            let (a, b) = (lists[0][battle], lists[1][battle]);
            comparisons.push(([[a, b], [b, a]][taker], is_upset));
            let swaps = rules.swaps[taker]
                ^ (rules.follows_lead[taker] && leader == 1)
                ^ (rules.follows_rank[taker] && is_upset);
            lists[taker].extend([[a, b], [b, a]][usize::from(swaps)]);
        }
        // After the word, each place holds the card that was in its `source`.
        let source = |place: u8| lists[usize::from(place / 32)][length + usize::from(place % 32)];
        let orbit = |start: u8| -> Vec<u8> {
            std::iter::successors(Some(start), |&at| Some(source(at)).filter(|&next| next != start))
                .collect()
        };

        let mut demands = Vec::new();
        comparisons.sort_unstable();
        comparisons.dedup();
        for (pair, are_upsets) in comparisons {
            let orbits = pair.map(orbit);
            // Two orbits turn together, so cards meet if their offsets agree modulo this.
            let step = gcd(orbits[0].len(), orbits[1].len());
            for offset in 0..step {
                let places = orbits.each_ref().map(|orbit| {
                    orbit[offset..].iter().step_by(step).fold(0, |all, place| all | 1 << place)
                });
                demands.push(Demand { places, are_upsets });
            }
        }
        demands.sort_unstable();
        demands.dedup();
        let turns = places.into_iter().flatten().map(|place| orbit(place).len());
        Self {
            demands: demands.into(),
            battles: length * turns.fold(1, |all, one| all / gcd(all, one) * one),
        }
    }
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}
