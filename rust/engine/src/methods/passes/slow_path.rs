//! Whatever interrupts a game's steps: a pile that runs out, a repeat, or a limit.

use super::game::{PassGame, Stepped};
use super::rules::PassRules;
use crate::cards::{Card, Extremes};
use crate::game::State;
use crate::methods::verdict::{Ending, Verdict};
use crate::rules::two_seats::TwoSeatRules;
use crate::rules::{AnyRules, Short};

/// A longer game is left to the general engine, which can be stopped.
const MOST_BATTLES: u64 = 1 << 22;

/// Deals with the interruptions. Each method returns a verdict, or `None` if the game goes on.
pub struct SlowPath {
    pub rules: PassRules,
    general: AnyRules,
    extremes: Extremes,
    max_battles: u64,
    state: State,
    cards: [Vec<Card>; 2],
}

impl SlowPath {
    pub fn new(two_seats: TwoSeatRules, ranks: usize, max_battles: u64) -> Self {
        Self {
            rules: PassRules::new(two_seats, ranks),
            general: AnyRules::Battles(two_seats.rules()),
            extremes: Extremes { six: 0, ace: ranks as Card - 1 },
            max_battles,
            state: State::default(),
            cards: Default::default(),
        }
    }

    pub fn first_due(&self, cards: usize) -> u64 {
        match self.rules.two_seats.has_chance() {
            true => self.max_battles.clamp(1, MOST_BATTLES),
            // Most games end sooner, and so never save a position.
            false => 10 * cards as u64,
        }
    }

    pub fn look_at(&mut self, game: &mut PassGame, stepped: Stepped) -> Option<Verdict> {
        match stepped {
            Stepped::Due => self.due(game),
            Stepped::Repeated => Some(self.endless(game)),
            Stepped::Going | Stepped::Short { .. } => None,
        }
    }

    fn due(&self, game: &mut PassGame) -> Option<Verdict> {
        let has_chance = self.rules.two_seats.has_chance();
        if has_chance && game.battles > self.max_battles {
            return Some(Verdict::bare(game.tag, Ending::Unfinished));
        }
        if game.battles > MOST_BATTLES.min(4 * self.max_battles + 1000) {
            return Some(Verdict::bare(game.tag, Ending::Unsettled));
        }
        if !has_chance {
            game.save();
            game.due = 2 * game.battles;
        }
        None
    }

    #[inline(always)]
    pub fn short(&mut self, game: &mut PassGame, ties: u32) -> Option<Verdict> {
        let layers = game.sizes[0].min(game.sizes[1]);
        let holds = [0, 1].map(|seat| game.sizes[seat] + game.sizes[2 + seat] > layers);
        if holds == [true; 2] {
            game.reshuffle_at(layers);
            return self.look_at(game, game.stepped());
        }
        let ending = Ending::of(&self.rules.two_seats, holds, layers > 0);
        let plays_on = matches!(self.rules.two_seats.short, Short::LastCard | Short::Shortens);
        if (plays_on && layers > 0) || ending == Ending::Unsettled {
            return self.battle(game);
        }
        game.battles += u64::from(layers > 0);
        game.disputes += u64::from(ties);
        game.cards_played += 2 * layers as u64;
        Some(self.ended(game, ending))
    }

    #[inline(always)]
    fn ended(&self, game: &PassGame, ending: Ending) -> Verdict {
        let counters = [game.battles, game.disputes, game.cards_played];
        Verdict::ended(game.tag, ending, counters, self.max_battles)
    }

    /// Hands a game's position to the general engine.
    fn resume(&mut self, game: &PassGame) {
        let widened = |pile: usize| game.cards(pile).iter().map(|&code| Card::from(code));
        for (seat, cards) in self.cards.iter_mut().enumerate() {
            cards.clear();
            cards.extend(widened(seat));
        }
        self.state.deal(self.cards.iter().map(Vec::as_slice), self.extremes, game.seed);
        self.state.counters.battles = game.battles;
        for (seat, player) in self.state.players.iter_mut().enumerate() {
            player.side.extend(widened(2 + seat));
        }
    }

    fn battle(&mut self, game: &mut PassGame) -> Option<Verdict> {
        self.resume(game);
        self.state.battle(&self.general);
        game.battles += 1;
        game.disputes += self.state.counters.disputes;
        game.cards_played += self.state.counters.cards_played;
        if self.state.over {
            let winner = self.state.places(&self.general).winner();
            return Some(self.ended(game, winner.map_or(Ending::Draw, Ending::win)));
        }
        for (seat, player) in self.state.players.iter().enumerate() {
            game.set(seat, player.pile.iter());
            game.set(2 + seat, player.side.iter());
        }
        self.look_at(game, game.stepped())
    }

    /// Passes can step over a repeat, so the cycle's length is found battle by battle.
    fn endless(&mut self, game: &PassGame) -> Verdict {
        self.resume(game);
        let mut length = 0;
        while length == 0
            || self.state.players.iter().zip(&self.cards).any(|(p, cards)| p.pile[..] != cards[..])
        {
            self.state.battle(&self.general);
            length += 1;
        }
        let length = if self.rules.two_seats.even_cycles { length << (length % 2) } else { length };
        Verdict::endless(game.tag, length, game.battles, self.max_battles)
    }
}
