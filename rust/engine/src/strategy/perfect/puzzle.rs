//! The game that is to be solved, and the byte that says who wins a position.

use super::hands::Hands;
use crate::cards::{Card, Ranks};
use crate::error::{Error, Result, ensure};
use crate::rules::{AnyRules, Deadlock, Pickup, Rules, Winnings};

pub(super) const MAX_POSITIONS: f64 = (1u64 << 31) as f64;
pub(super) const MAX_CARDS: usize = 64;
/// The byte of a position that is still open. Above this value seat 0 wins, and below it seat 1.
pub(super) const OPEN: u8 = 128;
/// The last sweep with a byte of its own. Later sweeps share that byte, and `PerfectPlay::late`
/// tells them apart.
pub(super) const LAST_NAMED: u32 = if cfg!(test) { 2 } else { 127 };

/// The earlier the sweep, from 1, the further the value is from [`OPEN`].
pub(super) fn won_by(seat: usize, sweep: u32) -> u8 {
    let distance = (128 - sweep.min(LAST_NAMED)) as u8;
    if seat == 0 { OPEN + distance } else { OPEN - distance }
}

pub(super) struct Puzzle {
    pub(super) rules: AnyRules,
    /// By seat, whether the seat chooses its pickups.
    pub(super) is_free: [bool; 2],
    pub(super) deck: Vec<Card>,
    pub(super) ranks: Ranks,
    pub(super) hands: Hands,
}

impl Puzzle {
    pub(super) fn new(rules: Rules, deck: &[Card], is_free: [bool; 2]) -> Result<Self> {
        ensure!((2..=MAX_CARDS).contains(&deck.len()), "perfect play takes 2 to {MAX_CARDS} cards");
        let is_solvable = rules.winnings == Winnings::Under
            && rules.dispute_limit.is_none()
            && rules.score_after.is_none()
            && rules.deadlock != Deadlock::Split;
        let rules = AnyRules::Battles(rules);
        rules.check(&[1, 1])?;
        let is_fixed = |seat: usize| matches!(&rules, AnyRules::Battles(it) if it.pickup.of(seat) != Pickup::Random);
        ensure!(is_solvable && (0..2).all(|seat| is_free[seat] || is_fixed(seat)), "no solution");

        let (ranks, mut deck) = (rules.ranks(deck)?, deck.to_vec());
        deck.sort_unstable();
        let count = |rank: &Card| deck.iter().filter(|&card| card == rank).count();
        let copies = Vec::from_iter(ranks.cards().iter().map(count));
        let nth_copy = copies.iter().flat_map(|&copies| 1..=copies);
        let deals: f64 =
            nth_copy.zip(1..).map(|(copy, cards)| f64::from(cards) / copy as f64).product();
        if deals * (deck.len() - 1) as f64 > MAX_POSITIONS + 0.5 {
            return Err(Error::TooLarge(format!("there are more than {MAX_POSITIONS} positions")));
        }
        Ok(Self { rules, is_free, deck, ranks, hands: Hands::new(copies) })
    }
}
