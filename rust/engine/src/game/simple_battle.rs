//! A shortcut through the commonest battle: two players lay two different cards, and neither goes out.
//! It does just what `battle.rs` would, in about a third of the time.

use std::hint::select_unpredictable;

use super::seats::Seats;
use super::state::{Laid, State};
use crate::cards::Extremes;
use crate::chance::Coins;
use crate::rules::{Lead, LowestBeats, Pickup, Rules, Table, Takes, Winnings};

impl State {
    /// Plays up to `most` battles while they are of this kind, and returns whether there was one.
    #[inline(always)]
    pub(super) fn simple_battles(&mut self, rules: &Rules, most: u64) -> bool {
        // Every field is named, so that the compiler asks what a new one does to such a battle.
        let &Rules {
            lowest_beats,
            ref upsets,
            joker: _, // The ranking has these two.
            order: _,
            takes,
            ref covered,
            ref pickup,
            winnings,
            lead,
            table,
            score_after,
            ties: _, // These concern only a tie.
            tied_aces: _,
            face_down: _,
            disputers: _,
            first_stands: _,
            dispute_limit: _,
            short: _,
            deadlock: _,
            gather: _,
            goal: _, // These concern only the end.
            ends: _,
        } = rules;
        let others = self.holders - Seats::only(self.leader);
        let is_crowd = others.has_several() && table == Table::Centre;
        if is_crowd
            || winnings != Winnings::Under
            || !covered.is_empty()
            || !upsets.pairs().is_empty()
        {
            return false;
        }
        let seats = [self.leader, others.first_from(self.leader)];
        let are_alone = self.players.len() == 2;
        let Ok([leader, follower]) = self.players.get_disjoint_mut(seats) else { return false };
        let most = if are_alone && lead == Lead::Fixed && score_after.is_none() { most } else { 1 };
        let (Extremes { six, ace }, pickups) = (self.extremes, seats.map(|s| pickup.of(s)));

        let (first_battle, mut last) = (self.counters.battles, None);
        while self.counters.battles - first_battle < most
            && let (Some(&led), Some(&followed)) = (leader.pile.front(), follower.pile.front())
        {
            let shows = |card| (led == card) | (followed == card);
            let is_upset = match lowest_beats {
                LowestBeats::Highest | LowestBeats::HighestInCrowd => shows(six) & shows(ace),
                LowestBeats::Nothing => false,
                LowestBeats::All => shows(six),
            };
            let is_higher = rules.ranking().height(led) > rules.ranking().height(followed);
            let leader_takes = is_higher ^ is_upset ^ (takes == Takes::Weakest);
            let kept =
                select_unpredictable(leader_takes, follower.pile.len(), leader.pile.len()) - 1;
            if led == followed || kept == 0 {
                break;
            }
            leader.pile.pop_front();
            follower.pile.pop_front();

            let led_is_first = match pickups[usize::from(!leader_takes)] {
                Pickup::TakerFirst => leader_takes,
                Pickup::TakerLast => !leader_takes,
                Pickup::AsLaid => true,
                Pickup::BySeat => seats[0] < seats[1],
                Pickup::HighFirst => is_higher,
                Pickup::LowFirst => !is_higher,
                Pickup::Random => leader_takes ^ Coins::new(self.seed).swaps(self.counters.battles),
            };
            // Choices here would be compiled as branches, which fail half of the time.
            let (cards, mut players) = ([followed, led, followed], [&mut *follower, &mut *leader]);
            let taker = &mut players[usize::from(leader_takes)].pile;
            taker.push_back(cards[usize::from(led_is_first)]);
            taker.push_back(cards[usize::from(led_is_first) + 1]);
            let loser = &mut players[usize::from(!leader_takes)];
            loser.fewest_held = loser.fewest_held.min(kept);
            if are_alone && leader.pile.len() != follower.pile.len() {
                let ahead = seats[usize::from(leader.pile.len() < follower.pile.len())];
                self.lead_changes += u64::from(self.ahead == Some(1 - ahead));
                self.ahead = Some(ahead);
            }
            self.counters.battles += 1;
            last = Some((led, followed, leader_takes));
        }

        let Some((led, followed, leader_takes)) = last else { return false };
        let laid = |seat: usize, card| Laid { card, seat: seat as u8, face_up: true, layer: 0 };
        self.table.extend([laid(seats[0], led), laid(seats[1], followed)]);
        self.taker = Some(seats[usize::from(!leader_takes)]);
        self.counters.cards_played += 2 * (self.counters.battles - first_battle);
        self.see_who_is_ahead();
        true
    }
}
