//! Which games the cut `merged-1` takes, and all that it knows of their rules.
//!
//! **This file is frozen.** It decides what each chunk holds, so it must give the same answers for
//! good, whatever the methods learn to play. A new rule merges only if it leaves first passes as they
//! are.

use crate::cards::Code;
use crate::rules::{
    AnyRules, Deadlock, Lead, LowestBeats, Pickup, Rules, Short, Takes, TiedAces, Winnings,
};
use crate::setup::Setup;

#[derive(Clone, Debug)]
pub struct Mergeable {
    pub face_down: u16,
    /// Bit `low` of word `high` is set if the lower rank takes the higher.
    pub upsets: Vec<u32>,
    /// Whether swapping the piles swaps the game.
    pub mirror: bool,
}

impl Mergeable {
    pub fn of(setup: &Setup) -> Option<Self> {
        let Setup { rules: AnyRules::Battles(rules), deck, ranks, sizes, .. } = setup else {
            return None;
        };
        let &Rules {
            lowest_beats,
            takes,
            tied_aces,
            ref face_down,
            upsets: ref named_upsets,
            first_stands,
            dispute_limit,
            short,
            deadlock,
            ref covered,
            ref pickup,
            winnings,
            lead,
            score_after,
            joker: _, // The order of the codes has these two.
            order: _,
            gather: _, // These two are the same for both seats, and change no taker.
            goal: _,
            ties: _, // These four tell apart only three seats or more.
            disputers: _,
            table: _,
            ends: _,
        } = rules;
        let can_tie = ranks.count() < deck.len();
        let ace = ranks.extremes().ace;
        let aces_tie = deck.iter().filter(|&&card| card == ace).count() > 1;
        let deadlock_has_order = can_tie && short != Short::Draws && deadlock != Deadlock::Draw;
        let leader_matters = pickup.contains(Pickup::AsLaid) || deadlock_has_order;
        if sizes.len() != 2
            || ranks.count() > 32
            || (can_tie && (first_stands || dispute_limit.is_some()))
            || (aces_tie && tied_aces != TiedAces::Dispute)
            || covered.iter().any(|&card| ranks.code(card).is_ok())
            || (leader_matters && lead != Lead::Fixed)
            || pickup.contains(Pickup::Random)
            || winnings != Winnings::Under
            || score_after.is_some()
        {
            return None;
        }

        let lower_takes = |low: usize, high: usize| {
            let six_beats = match lowest_beats {
                LowestBeats::Highest | LowestBeats::HighestInCrowd => high == ranks.count() - 1,
                LowestBeats::Nothing => false,
                LowestBeats::All => true,
            };
            (low == 0 && six_beats) != (takes == Takes::Weakest)
        };
        let changes_a_taker = |[stronger, weaker]: [Code; 2]| {
            let lower_takes = lower_takes(stronger.min(weaker).into(), stronger.max(weaker).into());
            lower_takes != ((stronger < weaker) == (takes == Takes::Strongest))
        };
        if named_upsets.among(ranks).any(changes_a_taker) {
            return None;
        }
        let upsets = (0..ranks.count())
            .map(|high| (0..high).map(|low| u32::from(lower_takes(low, high)) << low).sum())
            .collect();
        let [first, second] = [0, 1].map(|taker| match pickup.of(taker) {
            Pickup::AsLaid | Pickup::BySeat => [Pickup::TakerFirst, Pickup::TakerLast][taker],
            other => other,
        });
        let mirror = sizes[0] == sizes[1] && first == second && !deadlock_has_order;
        Some(Self { face_down: face_down.common(deck)?, upsets, mirror })
    }
}
