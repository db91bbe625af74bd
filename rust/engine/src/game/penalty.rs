//! One battle under [`PenaltyRules`].

use super::seats::Seats;
use super::state::State;
use crate::rules::{PenaltyRules, Winnings};

impl State {
    pub(super) fn pay(&mut self, rules: &PenaltyRules) {
        let (mut playing, mut seat) = (self.holders, self.leader);
        let (mut creditor, mut owed) = (seat, 0);
        let taker = loop {
            if !self.holders.contains(seat) {
                playing = playing - Seats::only(seat);
                seat = playing.first_from(seat);
                if !playing.has_several() {
                    break seat;
                }
                continue;
            }
            let penalty = rules.penalty(self.lay(seat, 0, true));
            if owed == 0 || (rules.answer && penalty > 0) {
                (creditor, owed) = (seat, penalty);
                seat = playing.first_from(seat + 1);
            } else if owed == 1 {
                break creditor;
            } else {
                owed -= 1;
            }
        };
        for index in 0..self.table.len() {
            self.give(taker, self.table[index].card, Winnings::Under);
        }
        (self.leader, self.taker) = (taker, Some(taker));
        self.close_battle();
    }
}
