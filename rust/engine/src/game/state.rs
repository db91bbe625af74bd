//! Everything about a game in progress, and the moves that all rules share.

use std::collections::VecDeque;

use super::seats::Seats;
use crate::cards::{Card, Extremes, Piles};
use crate::chance::Stream;
use crate::rules::{AnyRules, Winnings};

#[derive(Clone, Debug, Default)]
pub struct Player {
    pub pile: VecDeque<Card>,
    /// Winnings that wait to be reshuffled.
    pub side: Vec<Card>,
    /// How many cards he has banked.
    pub bank: usize,
    /// The last card that he laid.
    pub(super) showing: Card,
    /// The last battle that he began: for one who is out, the one in which he went out.
    pub(super) last_battle: u64,
    /// The fewest cards that he held between battles, while he was in.
    pub fewest_held: usize,
}

impl Player {
    #[inline]
    pub fn held(&self) -> usize {
        self.pile.len() + self.side.len()
    }
}

/// A card on the table.
#[derive(Clone, Copy, Debug)]
pub struct Laid {
    pub card: Card,
    pub seat: u8,
    pub face_up: bool,
    pub layer: u16,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counters {
    pub battles: u64,
    pub disputes: u64,
    pub cards_played: u64,
    /// The most disputes in one battle.
    pub deepest_dispute: u64,
}

/// A game between two battles. It is reused from deal to deal, and allocates nothing in play.
#[derive(Clone, Debug, Default)]
pub struct State {
    pub players: Vec<Player>,
    pub leader: usize,
    pub counters: Counters,
    /// How often the seat with strictly the most cards, banks included, has become another seat.
    pub lead_changes: u64,
    pub over: bool,
    /// The last battle's cards, in the order laid, and who took them.
    pub table: Vec<Laid>,
    pub taker: Option<usize>,
    pub(super) extremes: Extremes,
    pub(super) seed: u64,
    /// Who holds cards at this moment.
    pub(super) holders: Seats,
    /// Who is not out.
    pub(super) still_in: Seats,
    /// The last seat that had strictly the most cards.
    pub(super) ahead: Option<usize>,
    /// Whether the game ended by `short="draws"`.
    pub(super) abandoned: bool,
    /// Room for putting the table in order.
    pub(super) gathered: Vec<u64>,
}

impl State {
    /// Starts a game from piles that [`AnyRules::check`] has passed.
    pub fn deal<'a>(
        &mut self,
        piles: impl IntoIterator<Item = &'a [Card]>,
        extremes: Extremes,
        seed: u64,
    ) {
        let (mut seats, mut cards) = (0, 0);
        for pile in piles {
            if seats == self.players.len() {
                self.players.push(Player::default());
            }
            let player = &mut self.players[seats];
            player.pile.clear();
            player.pile.extend(pile);
            player.side.clear();
            (player.bank, player.fewest_held) = (0, pile.len());
            seats += 1;
            cards += pile.len();
        }
        self.players.truncate(seats);
        self.reserve(cards);
        self.holders = (0..seats).collect();
        self.still_in = self.holders;
        self.counters = Counters::default();
        (self.leader, self.taker, self.over, self.abandoned) = (0, None, false, false);
        (self.extremes, self.seed) = (extremes, seed);
        (self.lead_changes, self.ahead) = (0, None);
        self.see_who_is_ahead();
    }

    /// Makes the piles just dealt a game in progress, in which a seat without cards is out. `pasts` has
    /// each seat's bank and, if it is out, the battle in which it went out.
    pub fn resume(
        &mut self,
        leader: usize,
        battles: u64,
        pasts: impl Iterator<Item = (usize, u64)>,
    ) {
        for (player, past) in self.players.iter_mut().zip(pasts) {
            (player.bank, player.last_battle) = past;
        }
        self.holders = (0..self.players.len()).filter(|&s| self.players[s].held() > 0).collect();
        (self.still_in, self.leader, self.counters.battles) = (self.holders, leader, battles);
    }

    /// Makes room for any seat, or the table, to hold this many cards.
    pub fn reserve(&mut self, cards: usize) {
        for Player { pile, side, .. } in &mut self.players {
            pile.reserve(cards.saturating_sub(pile.len()));
            side.reserve(cards.saturating_sub(side.len()));
        }
        self.table.clear();
        self.table.reserve(cards);
        self.gathered.clear();
        self.gathered.reserve(cards);
    }

    /// Plays one battle of a game that is not over.
    #[inline(always)]
    pub fn battle(&mut self, rules: &AnyRules) {
        self.battles(rules, 1);
    }

    /// Plays from one to `most` battles, as is quickest.
    #[inline(always)]
    pub(super) fn battles(&mut self, rules: &AnyRules, most: u64) {
        self.table.clear();
        match rules {
            AnyRules::Battles(rules) => self.fight(rules, most),
            AnyRules::Penalties(rules) => self.pay(rules),
        }
    }

    pub fn piles(&self) -> Piles {
        self.players.iter().map(|player| player.pile.iter().copied().collect()).collect()
    }

    /// Lays the top card of a seat that holds cards.
    #[inline(always)]
    pub(super) fn lay(&mut self, seat: usize, layer: u16, face_up: bool) -> Card {
        if self.players[seat].pile.is_empty() {
            self.reshuffle(seat);
        }
        let player = &mut self.players[seat];
        let card = player.pile.pop_front().expect("only a seat that holds cards lays");
        player.showing = card;
        if player.held() == 0 {
            self.holders = self.holders - Seats::only(seat);
        }
        self.table.push(Laid { card, seat: seat as u8, face_up, layer });
        card
    }

    #[cold]
    fn reshuffle(&mut self, seat: usize) {
        let Player { pile, side, .. } = &mut self.players[seat];
        Stream::reshuffle(self.seed, seat, self.counters.battles).shuffle(side);
        pile.extend(side.drain(..));
    }

    /// Puts a card where a seat's winnings go.
    #[inline(always)]
    pub(super) fn give(&mut self, seat: usize, card: Card, winnings: Winnings) {
        let player = &mut self.players[seat];
        match winnings {
            Winnings::Under => player.pile.push_back(card),
            Winnings::Reshuffled => player.side.push(card),
            Winnings::Banked => return player.bank += 1,
        }
        self.holders = self.holders | Seats::only(seat);
    }

    /// Counts the battle and marks who is out. The game is over unless two seats hold cards.
    #[inline(always)]
    pub(super) fn close_battle(&mut self) {
        self.counters.battles += 1;
        self.counters.cards_played += self.table.len() as u64;
        for seat in self.still_in.clockwise_from(0) {
            let player = &mut self.players[seat];
            player.last_battle = self.counters.battles;
            if self.holders.contains(seat) {
                player.fewest_held = player.fewest_held.min(player.held());
            }
        }
        if !self.abandoned {
            self.still_in = self.holders;
        }
        self.over = self.abandoned || !self.holders.has_several();
        self.see_who_is_ahead();
    }

    /// Counts a change of lead, if there has been one.
    pub(super) fn see_who_is_ahead(&mut self) {
        let (mut most, mut ahead) = (0, None);
        for (seat, player) in self.players.iter().enumerate() {
            let cards = player.held() + player.bank;
            if cards >= most {
                (most, ahead) = (cards, (cards > most).then_some(seat));
            }
        }
        self.lead_changes += u64::from(ahead.zip(self.ahead).is_some_and(|(new, old)| new != old));
        self.ahead = ahead.or(self.ahead);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::play;
    use crate::rules::Rules;
    use crate::stop::StopCheck;

    #[test]
    fn lead_changes_are_those_seen_battle_by_battle() {
        let mut total = 0;
        for seed in 0..300 {
            let winnings = [Winnings::Under, Winnings::Reshuffled, Winnings::Banked][seed % 3];
            let rules = AnyRules::Battles(Rules { winnings, ..Rules::default() });
            let mut deck: Vec<Card> = (0..24).map(|card| card / 4).collect();
            Stream::pickup(seed as u64, 0).shuffle(&mut deck);
            let piles: Piles = deck.chunks([12, 8, 13, 7][seed % 4]).map(Vec::from).collect();
            let game = play(&piles, &rules, &deck, 0, 500, &mut StopCheck::new(&mut || false));
            let stopped = game.unwrap().state;

            let mut state = State::checked(&piles, &rules, &deck, 0).unwrap();
            let mut ahead = Vec::new();
            loop {
                let held = Vec::from_iter(state.players.iter().map(|p| p.held() + p.bank));
                let most = (0..held.len()).filter(|&s| held.iter().all(|&other| other <= held[s]));
                if let [only] = Vec::from_iter(most)[..] {
                    ahead.push(only);
                }
                if state.counters.battles == stopped.counters.battles {
                    break;
                }
                state.battle(&rules);
            }
            ahead.dedup();
            assert_eq!(stopped.lead_changes, ahead.len().saturating_sub(1) as u64, "{piles:?}");
            total += stopped.lead_changes;
        }
        assert!(total > 300);
    }
}
