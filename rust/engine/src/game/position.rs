//! Saving and comparing positions: the piles and the leader between two battles.

use super::state::State;
use crate::cards::{Card, Piles};
use crate::rules::{AnyRules, Lead};

/// A loop of positions, named by the least of them.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cycle {
    pub length: u64,
    pub piles: Piles,
    pub leader: usize,
    /// For two seats, the piles and leader of the least position once the seats are swapped.
    pub mirror: Option<(Piles, usize)>,
}

impl State {
    /// Makes this state's position that of another with as many seats.
    pub(super) fn copy_position(&mut self, other: &Self) {
        for (player, original) in self.players.iter_mut().zip(&other.players) {
            player.pile.set(&original.pile);
            player.unseen = original.unseen;
        }
        self.leader = other.leader;
    }

    #[inline(always)]
    pub(super) fn same_position(&self, other: &Self, rules: &AnyRules) -> bool {
        let mut pairs = self.players.iter().zip(&other.players).map(|(a, b)| (&a.pile, &b.pile));
        self.leader == other.leader
            && self.players.iter().zip(&other.players).all(|(a, b)| a.unseen == b.unseen)
            && pairs.clone().all(|(a, b)| a.len() == b.len())
            && pairs.all(|(a, b)| match rules {
                AnyRules::Penalties(rules) if !self.tells_ranks_apart => {
                    a.iter().zip(b.iter()).all(|(&a, &b)| rules.penalty(a) == rules.penalty(b))
                }
                _ => a[..] == b[..],
            })
    }

    /// Whether this position comes first, pile by pile and then by leader.
    pub(super) fn precedes(&self, other: &Self) -> bool {
        let piles = self.players.iter().map(|player| &player.pile[..]);
        let order = piles.cmp(other.players.iter().map(|player| &player.pile[..]));
        order.then(self.leader.cmp(&other.leader)).is_lt()
    }

    /// Makes `least` this position of two seats with the seats swapped, if that comes before it.
    pub(super) fn lower_mirror(&self, least: &mut Option<(Piles, usize)>, rules: &AnyRules) {
        let [first, second] = &self.players[..] else { return };
        let has_fixed_lead = matches!(rules, AnyRules::Battles(rules) if rules.lead == Lead::Fixed);
        let (piles, leader) =
            ([&second.pile[..], &first.pile[..]], usize::from(!has_fixed_lead && self.leader == 0));
        if least.as_ref().is_none_or(|(kept, lead)| (piles, leader) < ([&kept[0], &kept[1]], *lead))
        {
            *least = Some((piles.map(<[Card]>::to_vec).into(), leader));
        }
    }

    /// Replaces each card by the one that stands for all that count as equal to it.
    pub(super) fn forget_ranks(&mut self, rules: &AnyRules) {
        let (AnyRules::Penalties(rules), false) = (rules, self.tells_ranks_apart) else { return };
        let mut known = rustc_hash::FxHashMap::<u16, Card>::default();
        self.relabel(|card| {
            *known.entry(rules.penalty(card)).or_insert_with(|| rules.representative(card))
        });
    }
}
