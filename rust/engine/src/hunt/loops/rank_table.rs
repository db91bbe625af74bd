//! Which of the deck's ranks take which, and how many copies each has.

use super::letters::sorts;
use crate::hunt::reverse::position::MAX_CARDS;
use crate::hunt::reverse::shapes::{LOSES, NOT_HIGHER, NOT_LOWER, TAKES};
use crate::hunt::reverse::undo::TrickReader;
use crate::masks::{bits, lowest};
use crate::rules::{AnyRules, LowestBeats, Takes};
use crate::setup::Setup;

/// Each relation, and then its reverse.
const RELATIONS: [u8; 4] = [TAKES, LOSES, NOT_LOWER, NOT_HIGHER];

pub type Masks = [u64; MAX_CARDS];

/// The deck's ranks, by their codes.
pub struct RankTable {
    pub copies: Vec<u8>,
    /// For each of [`RELATIONS`] and each code, the codes to which that code has that relation.
    pub related: [Masks; 4],
    pub weakest_takes: bool,
    /// Among the ranks that win an upset, the most cards that one rank takes.
    most_taken_by_upsetter: Option<u32>,
    /// The order in which ranks are filled.
    pub order: Vec<usize>,
}

impl RankTable {
    pub fn of(setup: &Setup, tricks: &TrickReader) -> Self {
        let count = setup.ranks.count();
        let copies_of = |rank| setup.deck.iter().filter(|&card| card == rank).count() as u8;
        let copies = Vec::from_iter(setup.ranks.cards().iter().map(copies_of));
        let related = RELATIONS.map(|relation| {
            tricks.relations.map(|row| {
                (0..count).fold(0, |all, code| all | u64::from(row[code] & relation != 0) << code)
            })
        });
        // The line of the ranks, from the one that takes most.
        let (mut line, mut weakest_takes) = (Vec::from_iter((0..count).rev()), false);
        if let AnyRules::Battles(rules) = &tricks.rules {
            if rules.lowest_beats == LowestBeats::All && !sorts(rules) {
                line.rotate_right(1);
            }
            weakest_takes = rules.takes == Takes::Weakest;
        }
        if weakest_takes {
            line.reverse();
        }
        let (mut earlier, mut in_upsets, mut most_taken_by_upsetter) = (0, 0u64, None);
        for &code in &line {
            let takes: u64 = related[0][code];
            if takes & earlier != 0 {
                in_upsets |= takes & earlier | 1 << code;
                let taken = bits(takes).map(|other| u32::from(copies[other])).sum();
                most_taken_by_upsetter = most_taken_by_upsetter.max(Some(taken));
            }
            earlier |= 1 << code;
        }
        // Until the ranks of the upsets are placed, little can be struck out.
        line.sort_by_key(|&code| in_upsets >> code & 1 == 0);
        Self { copies, related, weakest_takes, most_taken_by_upsetter, order: line }
    }

    pub fn all(&self) -> u64 {
        lowest(self.copies.len())
    }

    pub fn most_copies(&self) -> u32 {
        self.copies.iter().copied().max().unwrap_or(0).into()
    }

    pub fn has_upsets(&self) -> bool {
        self.most_taken_by_upsetter.is_some()
    }

    pub fn most_taken_by_upsetter(&self) -> u32 {
        self.most_taken_by_upsetter.unwrap_or(0)
    }
}
