//! Choosing ranks for a pattern, so that each rank is used as often as the deck has it.
//!
//! The search fills one rank at a time. After each choice it strikes out the ranks that a group can no
//! longer have, and checks that every stretch of ranks can still be filled exactly.

use std::cmp::Reverse;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::effort::Effort;
use super::pattern::Pattern;
use super::rank_table::{Masks, RankTable};
use crate::cards::Code;
use crate::chance::Stream;
use crate::error::Result;
use crate::hunt::reverse::position::MAX_CARDS;
use crate::masks::{bits, lowest};

/// The most choices that are tried for one pattern.
const MOST_CHOICES: u32 = 1 << 16;

pub enum Choice {
    /// A code for each place.
    Found(Vec<Code>),
    Impossible,
    Undecided,
}

impl RankTable {
    /// The pattern has as many places as the deck has cards. The stream decides among equal choices.
    pub fn choose(
        &self,
        pattern: &Pattern,
        mut stream: Stream,
        effort: &mut Effort,
    ) -> Result<Choice> {
        let (mut related, mut ranks) = ([[0; MAX_CARDS]; 4], [0; MAX_CARDS]);
        for (one, group) in pattern.groups.iter().enumerate() {
            for (relation, others) in [(0, group.takes), (2, group.not_lower_than)] {
                related[relation][one] = others;
                bits(others).for_each(|other| related[relation + 1][other] |= 1 << one);
            }
            ranks[one] = if group.takes >> one & 1 == 1 { 0 } else { group.ranks };
        }
        let lots = std::array::from_fn(|_| stream.below(256) as u8);
        let mut search = Search {
            table: self,
            pattern,
            related,
            lots,
            failed: FxHashSet::default(),
            choices: 0,
        };
        Ok(match search.solve(ranks, lowest(pattern.groups.len()), effort)? {
            Some(ranks) => {
                let code = |&group: &u8| ranks[usize::from(group)].trailing_zeros() as Code;
                Choice::Found(pattern.places.iter().map(code).collect())
            }
            None if search.choices < MOST_CHOICES => Choice::Impossible,
            None => Choice::Undecided,
        })
    }
}

struct Search<'a> {
    table: &'a RankTable,
    pattern: &'a Pattern,
    /// For each relation of the [`RankTable`] and each group, the groups to which that group must
    /// have that relation.
    related: [Masks; 4],
    lots: [u8; MAX_CARDS],
    /// Hashes of the states of the search from which no choice of ranks succeeded.
    failed: FxHashSet<u64>,
    choices: u32,
}

impl Search<'_> {
    /// `ranks` has the ranks that each group may have, and `changed` the groups that have just lost
    /// a rank.
    fn solve(
        &mut self,
        mut ranks: Masks,
        changed: u64,
        effort: &mut Effort,
    ) -> Result<Option<Masks>> {
        effort.spend(32)?;
        self.choices += 1;
        let Some(room) = self.narrow(&mut ranks, changed) else { return Ok(None) };
        let Some(&rank) = self.table.order.iter().find(|&&rank| room[rank] > 0) else {
            return Ok(Some(ranks));
        };
        let open = ranks.map(|ranks| if ranks.is_power_of_two() { 0 } else { ranks });
        if self.choices >= MOST_CHOICES || !self.failed.insert(FxBuildHasher.hash_one((open, room)))
        {
            return Ok(None);
        }

        let groups = &self.pattern.groups;
        let able = (0..groups.len()).filter(|&group| open[group] >> rank & 1 == 1);
        let urgency = |&group: &usize| {
            (open[group].count_ones(), Reverse(groups[group].cards), self.lots[group])
        };
        let Some(chosen) = able.clone().min_by_key(urgency) else { return Ok(None) };
        let mut with = ranks;
        with[chosen] = 1 << rank;
        if let Some(solved) = self.solve(with, 1 << chosen, effort)? {
            return Ok(Some(solved));
        }
        // What failed for one group fails for any that is just like it.
        let traits = |group: usize| {
            (open[group], groups[group].cards, self.related.each_ref().map(|masks| masks[group]))
        };
        let alike = able.filter(|&group| traits(group) == traits(chosen));
        let alike = alike.fold(0, |all, group| all | 1 << group);
        bits(alike).for_each(|group| ranks[group] &= !(1 << rank));
        self.solve(ranks, alike, effort)
    }

    /// Strikes out the ranks that groups can no longer have. Returns each rank's cards that no
    /// group has yet, or `None` if some group has no rank left.
    fn narrow(&self, ranks: &mut Masks, mut changed: u64) -> Option<[u8; MAX_CARDS]> {
        let (groups, copies) = (&self.pattern.groups, &self.table.copies);
        loop {
            while let Some(group) = bits(changed).next() {
                changed &= changed - 1;
                for (others, by_rank) in self.related.iter().zip(&self.table.related) {
                    if others[group] != 0 {
                        let fitting = bits(ranks[group]).fold(0, |all, rank| all | by_rank[rank]);
                        for other in bits(others[group]) {
                            changed |= u64::from(ranks[other] & !fitting != 0) << other;
                            ranks[other] &= fitting;
                        }
                    }
                }
                if ranks[group] == 0 {
                    return None;
                }
            }
            let mut room = [0; MAX_CARDS];
            room[..copies.len()].copy_from_slice(copies);
            for (group, ranks) in groups.iter().zip(&*ranks) {
                if ranks.is_power_of_two() {
                    let room = &mut room[ranks.trailing_zeros() as usize];
                    *room = room.checked_sub(group.cards)?;
                }
            }
            let with_room_for = |cards: u8| {
                (0..copies.len()).fold(0, |all, rank| all | u64::from(room[rank] >= cards) << rank)
            };
            let for_one = with_room_for(1);
            for (number, (group, ranks)) in groups.iter().zip(&mut *ranks).enumerate() {
                if !ranks.is_power_of_two() {
                    let fitting =
                        if group.cards == 1 { for_one } else { with_room_for(group.cards) };
                    changed |= u64::from(*ranks & !fitting != 0) << number;
                    *ranks &= fitting;
                }
            }
            if changed == 0 {
                return self.has_room_everywhere(ranks).then_some(room);
            }
        }
    }

    /// Whether each stretch of ranks has room for the groups that must lie within it.
    fn has_room_everywhere(&self, ranks: &Masks) -> bool {
        let copies = &self.table.copies;
        // The groups by their lowest ranks, and the cards taken in so far by their highest.
        let (mut starting, mut ending) = ([0u64; MAX_CARDS], [0u8; MAX_CARDS]);
        for (group, ranks) in ranks[..self.pattern.groups.len()].iter().enumerate() {
            starting[ranks.trailing_zeros() as usize % MAX_CARDS] |= 1 << group;
        }
        (0..copies.len()).rev().filter(|&low| starting[low] != 0).all(|low| {
            for group in bits(starting[low]) {
                ending[ranks[group].ilog2() as usize] += self.pattern.groups[group].cards;
            }
            let mut stretch = copies[low..].iter().zip(&ending[low..]);
            stretch
                .try_fold(0u8, |spare, (copies, &due)| (spare + copies).checked_sub(due))
                .is_some()
        })
    }
}
