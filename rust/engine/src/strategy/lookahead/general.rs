//! A rollout under any rules, on the general engine.

use super::luck::Luck;
use super::stage::Stage;
use crate::cards::{Card, Code};
use crate::error::Result;
use crate::game::State;
use crate::stop::StopCheck;

pub struct Imagined {
    /// The guessed piles. The player's pile ends with the table that is to be put in order.
    pub piles: Vec<Vec<Code>>,
    pub luck: Luck,
}

impl Imagined {
    /// Plays on in `state` from the `real` game's moment, with the table in this `order`.
    pub fn score(
        &self,
        order: &[Code],
        real: &State,
        state: &mut State,
        stage: &Stage,
        stop: &mut StopCheck,
    ) -> Result<u64> {
        let Stage { seat, ranks, worth, .. } = stage;
        let code = |card: &Card| ranks.find(*card).unwrap_or(0);
        state.deal(self.piles.iter().map(Vec::as_slice), real.extremes(), 0);
        let mut unlaid = self.piles[*seat].len();
        state.players[*seat].pile[unlaid - order.len()..].copy_from_slice(order);
        state.relabel(|code| ranks.card(code));
        state.resume(real.leader, real.counters.battles, std::iter::repeat((0, 0)));
        state.keeps_details = false;

        // Where only neighbours play, the others could keep the player waiting for ever.
        let (mut luck, most) = (self.luck, 2 * unlaid * self.piles.len());
        for _ in 0..most {
            if state.over || unlaid == 0 {
                break;
            }
            state.battle(&stage.rules);
            stop.spend(state.table.len())?;
            let own = state.table.iter().filter(|laid| usize::from(laid.seat) == *seat);
            unlaid = unlaid.saturating_sub(own.count());
            if let Some(taker) = state.taker.filter(|&taker| stage.is_random[taker]) {
                let pile = &mut state.players[taker].pile;
                let first = pile.len() - state.table.len();
                pile[first..].iter_mut().for_each(|card| *card = code(card));
                luck.mix(&mut pile[first..]);
                pile[first..].iter_mut().for_each(|code| *code = ranks.card(*code));
            }
        }
        if !state.over {
            return Ok(worth.of_pile(state.players[*seat].pile.iter().map(code)));
        }
        let places = state.places(&stage.rules);
        let (places, own) = (places.by_seat(), places.by_seat()[*seat]);
        let below = places.iter().filter(|&&place| place > own).count();
        let level = places.iter().filter(|&&place| place == own).count() - 1;
        Ok(worth.of_place(below, level, places.len() - 1))
    }
}
