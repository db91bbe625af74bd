//! From a loop back to a deal.
//!
//! A loop's piles are seldom those of a deal. But every position that leads into the loop is endless
//! too, so we play backwards, always from the position whose piles are nearest to the right sizes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::{BuildHasher, Hasher};

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::effort::Effort;
use super::pattern::Pattern;
use super::ranks::Choice;
use super::workshop::{Built, Workshop};
use crate::cards::Code;
use crate::error::Result;
use crate::game::{Deal, Engine, Fate, State};
use crate::hunt::reverse::position::Position;
use crate::rules::AnyRules;

/// The most positions of the loop to start from, and the most to look at in all.
const MOST_STARTS: usize = 1 << 11;
const MOST_POSITIONS: usize = 1 << 16;
/// How many choices of ranks for one pattern are played backwards.
const CHOICES: u64 = 8;

/// Gives a pattern of the whole deck its ranks, and plays that loop back to a deal.
pub fn from_pattern(workshop: &Workshop, pattern: &Pattern, effort: &mut Effort) -> Result<Built> {
    for attempt in 0..CHOICES {
        match workshop.ranks.choose(pattern, workshop.stream(attempt), effort)? {
            Choice::Found(codes) => {
                let piles = codes.split_at(pattern.first_pile);
                if let Some(deal) = from_piles(workshop, piles.into(), pattern.leader, effort)? {
                    return Ok(Some(deal));
                }
            }
            _ if attempt > 0 => break,
            Choice::Impossible => return Ok(None),
            Choice::Undecided => {
                effort.given_up.undecided += 1;
                return Ok(None);
            }
        }
    }
    effort.given_up.unreached += 1;
    Ok(None)
}

/// The piles are top first. The deal that is returned has been played and seen to repeat.
pub fn from_piles(
    workshop: &Workshop,
    piles: [&[Code]; 2],
    leader: usize,
    effort: &mut Effort,
) -> Result<Built> {
    let Workshop { setup, tricks, .. } = workshop;
    let pile = |seat: usize| tricks.pile(seat, piles[seat].iter().rev().map(|&code| code as u8));
    let mut tree =
        Tree { workshop, met: Vec::new(), seen: FxHashSet::default(), due: BinaryHeap::new() };
    let mut state = State::default();
    Position { piles: [pile(0), pile(1)], leader, length: 0 }.deal_into(setup, &mut state);
    while tree.met.len() < MOST_STARTS && tree.add(&tricks.position(setup, &state)) {
        effort.spend(8)?;
        state.battle(&tricks.rules);
        if state.over {
            return Ok(None);
        }
    }

    while let Some((Reverse(distance), number)) = tree.due.pop() {
        effort.spend(8)?;
        let position = tree.met[number];
        if distance == 0
            && let Some(seat) =
                tree.first_seats(&position).find(|&seat| tree.gap(&position, seat) == 0)
        {
            let codes = position.piles[seat].codes().chain(position.piles[1 - seat].codes());
            return if_endless(workshop, codes.collect(), effort);
        }
        tricks.undo(&position, |earlier, is_certain| {
            if tree.met.len() < MOST_POSITIONS
                && (is_certain || tricks.leads_to(setup, &mut state, [earlier, &position]))
            {
                tree.add(earlier);
            }
        });
    }
    Ok(None)
}

/// The loop, and the positions that are known to lead into it.
struct Tree<'a> {
    workshop: &'a Workshop,
    met: Vec<Position>,
    seen: FxHashSet<u64>,
    /// Numbers in `met`, each with how many cards it is from a deal.
    due: BinaryHeap<(Reverse<usize>, usize)>,
}

impl Tree<'_> {
    /// Returns whether the position is new.
    fn add(&mut self, position: &Position) -> bool {
        let mut hasher = FxBuildHasher.build_hasher();
        hasher.write_usize(2 * position.piles[0].len() + position.leader);
        position.piles.iter().flat_map(|pile| pile.codes()).for_each(|code| hasher.write_u16(code));
        let is_new = self.seen.insert(hasher.finish());
        if is_new {
            let gaps = self.first_seats(position).map(|seat| self.gap(position, seat));
            let distance = gaps.min().unwrap_or(self.gap(position, 0) + 1);
            self.due.push((Reverse(distance), self.met.len()));
            self.met.push(*position);
        }
        is_new
    }

    /// The seats whose pile could be seat 0's in a deal.
    fn first_seats(&self, position: &Position) -> impl Iterator<Item = usize> + use<> {
        match self.workshop.setup.rules {
            AnyRules::Penalties(_) => position.leader..position.leader + 1,
            _ if self.workshop.is_symmetric() => 0..2,
            _ => 0..1 - position.leader,
        }
    }

    fn gap(&self, position: &Position, seat: usize) -> usize {
        position.piles[seat].len().abs_diff(self.workshop.setup.sizes[0])
    }
}

fn if_endless(workshop: &Workshop, codes: Vec<Code>, effort: &mut Effort) -> Result<Built> {
    let setup = &workshop.setup;
    let cards = setup.piles(&codes).concat();
    let deal =
        Deal { cards: &cards, sizes: &setup.sizes, extremes: setup.ranks.extremes(), seed: 0 };
    let fate = Engine::new(&setup.rules, setup.max_battles)?.settle(deal, effort.stop)?;
    if let Fate::Unfinished = fate {
        effort.work = effort.work.saturating_add(setup.max_battles / 2);
    }
    Ok(matches!(fate, Fate::Endless { .. }).then_some(codes))
}
