//! Who came where, once a game is over.

use super::state::State;
use crate::cards::MAX_SEATS;
use crate::rules::{AnyRules, Goal, Winnings};

#[derive(Clone, Copy, Debug)]
pub struct Places {
    places: [u8; MAX_SEATS],
    seats: usize,
}

impl Places {
    /// Takes each seat's place, counted from 1.
    pub fn new(by_seat: impl IntoIterator<Item = u8>) -> Self {
        let (mut places, mut seats) = ([1; MAX_SEATS], 0);
        for place in by_seat {
            (places[seats], seats) = (place, seats + 1);
        }
        Self { places, seats }
    }

    /// The places once every pile has been passed to the next seat.
    pub fn turned(mut self) -> Self {
        self.places[..self.seats].rotate_right(1);
        self
    }

    /// The places of two seats, of which one won or neither did.
    pub fn of_two(winner: Option<usize>) -> Self {
        let mut places = [1; MAX_SEATS];
        if let Some(winner) = winner {
            places[1 - winner] = 2;
        }
        Self { places, seats: 2 }
    }

    /// Each seat's place, from 1.
    pub fn by_seat(&self) -> &[u8] {
        &self.places[..self.seats]
    }

    pub fn winner(&self) -> Option<usize> {
        self.alone_in(1)
    }

    /// The seat that is alone in last place, if there is one.
    pub fn drunkard(&self) -> Option<usize> {
        self.alone_in(self.seats as u8)
    }

    fn alone_in(&self, place: u8) -> Option<usize> {
        let mut seats = (0..self.seats).filter(|&seat| self.places[seat] == place);
        seats.next().filter(|_| seats.next().is_none())
    }
}

impl State {
    pub fn places(&self, rules: &AnyRules) -> Places {
        let (banked, sheds) = match rules {
            AnyRules::Battles(rules) => {
                (rules.winnings == Winnings::Banked, rules.goal == Goal::Shed)
            }
            AnyRules::Penalties(_) => (false, false),
        };
        let standing = |seat: usize| {
            let player = &self.players[seat];
            match self.still_in.contains(seat) {
                _ if banked => (true, (player.bank + player.held()) as u64),
                true if self.abandoned => (true, 0),
                true => (true, player.held() as u64),
                false => (false, player.last_battle),
            }
        };
        let seats = self.players.len();
        let mut places = [1; MAX_SEATS];
        for seat in 1..seats {
            let own = standing(seat);
            for other in 0..seat {
                let order = standing(other).cmp(&own);
                let order = if sheds { order.reverse() } else { order };
                places[seat] += u8::from(order.is_gt());
                places[other] += u8::from(order.is_lt());
            }
        }
        Places { places, seats }
    }
}
