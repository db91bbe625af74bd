//! One battle under [`Rules`], step by step as `docs/rules.md` tells it.

use super::seats::Seats;
use super::state::State;
use crate::cards::{Card, Extremes};
use crate::rules::{
    Deadlock, Disputers, Ends, Lead, LowestBeats, Rules, Short, Table, Takes, TiedAces, Ties,
};

/// What becomes of the table.
enum Settled {
    Taken(usize),
    /// Each takes back his own cards.
    Returned,
    Split(Seats),
    /// Nobody holds a card, so it stays.
    Left,
    /// It stays, and the game ends by `short="draws"`.
    Abandoned,
}

/// How a dispute's layers end.
enum Disputed {
    /// These contenders' showing cards are to be judged.
    Shown(Seats),
    Stuck(Seats),
    Settled(Settled),
}

struct Battle<'a> {
    state: &'a mut State,
    rules: &'a Rules,
    layers: u16,
    disputes: u64,
    have_laid: Seats,
}

impl State {
    #[inline(always)]
    pub(super) fn fight(&mut self, rules: &Rules, most: u64) {
        if !self.simple_battles(rules, most) {
            self.fight_in_full(rules);
        }
        self.over |= rules.score_after.is_some_and(|last| last.get() == self.counters.battles);
        if !self.over {
            self.leader = self.holders.first_from(match rules.lead {
                Lead::Fixed => 0,
                Lead::Rotates => self.leader + 1,
                Lead::Taker => self.taker.unwrap_or(self.leader),
            });
        }
    }

    #[inline(never)]
    fn fight_in_full(&mut self, rules: &Rules) {
        let mut battle =
            Battle { state: self, rules, layers: 0, disputes: 0, have_laid: Seats::NONE };
        let settled = battle.play();
        let disputes = battle.disputes;
        self.counters.disputes += disputes;
        self.counters.deepest_dispute = self.counters.deepest_dispute.max(disputes);
        self.clear_table(settled, rules);

        let were_in = self.still_in;
        self.close_battle();
        self.over |= rules.ends == Ends::FirstOut && self.still_in != were_in;
    }

    #[inline(always)]
    fn clear_table(&mut self, settled: Settled, rules: &Rules) {
        self.taker = None;
        match settled {
            Settled::Taken(taker) => {
                self.taker = Some(taker);
                self.pick_up(taker, rules);
            }
            Settled::Returned => {
                for index in 0..self.table.len() {
                    let laid = self.table[index];
                    self.give(laid.seat.into(), laid.card, rules.winnings);
                }
            }
            Settled::Split(stuck) => {
                let in_turn = stuck.clockwise_from(self.leader).cycle();
                for (index, seat) in (0..self.table.len()).zip(in_turn) {
                    self.give(seat, self.table[index].card, rules.winnings);
                }
            }
            Settled::Left => {}
            Settled::Abandoned => self.abandoned = true,
        }
    }
}

impl Battle<'_> {
    #[inline(always)]
    fn play(&mut self) -> Settled {
        let State { holders, leader, .. } = *self.state;
        let mut contenders = match self.rules.table {
            Table::Centre => holders,
            Table::Neighbour => Seats::only(leader) | Seats::only(holders.first_from(leader + 1)),
        };
        self.lay(contenders, true);
        loop {
            let tied = self.judge(contenders);
            let first = tied.first_from(leader);
            if !tied.has_several() {
                return Settled::Taken(first);
            }
            if self.rules.tied_aces == TiedAces::FirstLaid
                && self.state.players[first].showing == self.state.extremes.ace
            {
                return Settled::Taken(first);
            }
            if self.rules.dispute_limit == Some(self.disputes) {
                return Settled::Returned;
            }
            contenders = match self.dispute(tied) {
                Disputed::Shown(contenders) => contenders,
                Disputed::Settled(settled) => return settled,
                Disputed::Stuck(stuck) => match (self.rules.deadlock, self.state.holders) {
                    (Deadlock::FirstLaid, _) => return Settled::Taken(stuck.first_from(leader)),
                    (Deadlock::Split, _) => return Settled::Split(stuck),
                    (Deadlock::Draw, Seats::NONE) => return Settled::Left,
                    (Deadlock::Draw, holders) if holders.has_several() => {
                        self.lay(holders, true);
                        holders
                    }
                    (Deadlock::Draw, holder) => return Settled::Taken(holder.first_from(0)),
                },
            };
        }
    }

    /// Lays one layer. Each of `seats` holds cards.
    #[inline(always)]
    fn lay(&mut self, seats: Seats, face_up: bool) {
        let covered = if face_up { self.rules.covered.as_slice() } else { &[] };
        for seat in seats.clockwise_from(self.state.leader) {
            loop {
                let card = self.state.lay(seat, self.layers, face_up);
                let is_covered = !covered.is_empty() && covered.contains(&card);
                if !is_covered || !self.state.holders.contains(seat) {
                    break;
                }
            }
        }
        self.have_laid = self.have_laid | seats;
        self.layers += 1;
    }

    /// The contenders who are tied, or the one who takes.
    #[inline(always)]
    fn judge(&self, contenders: Seats) -> Seats {
        let shows = |seat: usize| (seat, self.state.players[seat].showing);
        let mut seats = contenders.clockwise_from(0);
        match [seats.next(), seats.next(), seats.next()] {
            // A known length lets the loops unroll.
            [Some(one), Some(other), None] => {
                self.judge_among(contenders, [shows(one), shows(other)].iter().copied())
            }
            _ => self.judge_among(contenders, contenders.clockwise_from(0).map(shows)),
        }
    }

    #[inline(always)]
    fn judge_among(
        &self,
        contenders: Seats,
        shown: impl Iterator<Item = (usize, Card)> + Clone,
    ) -> Seats {
        let showing = |card: Card| -> Seats {
            let bit = |(seat, shows)| if shows == card { Seats::only(seat) } else { Seats::NONE };
            shown.clone().map(bit).fold(Seats::NONE, |all, seat| all | seat)
        };
        let upset = self.rules.upsets.pairs().iter().find(|&&[stronger, weaker]| {
            showing(stronger) | showing(weaker) == contenders
                && showing(stronger) != contenders
                && showing(weaker) != contenders
        });
        let Extremes { six, ace } = self.state.extremes;
        let six_is_strongest = match self.rules.lowest_beats {
            LowestBeats::Highest => showing(six) | showing(ace) == contenders,
            LowestBeats::HighestInCrowd => !showing(ace).is_empty(),
            LowestBeats::Nothing => false,
            LowestBeats::All => true,
        };
        let (six, six_is_strongest) = upset.map_or((six, six_is_strongest), |pair| (pair[0], true));
        // The card rides in the low half, so that the best merit names the best card.
        let flip = if self.rules.takes == Takes::Weakest { !0 } else { 0 };
        let merit = |(_, card): (usize, Card)| {
            let promoted = u64::from(six_is_strongest & (card == six)) << 16;
            ((promoted | u64::from(self.rules.ranking().height(card))) ^ flip) << 16
                | u64::from(card)
        };
        let best_pair = match self.rules.ties {
            Ties::Best => None,
            Ties::Any => shown.clone().filter(|&(_, c)| showing(c).has_several()).map(merit).max(),
        };
        showing(best_pair.unwrap_or_else(|| shown.clone().map(merit).fold(0, u64::max)) as Card)
    }

    fn dispute(&mut self, tied: Seats) -> Disputed {
        self.disputes += 1;
        let mut contenders = match self.rules.disputers {
            Disputers::Tied => tied,
            Disputers::All => tied | (self.have_laid & self.state.holders),
        };
        let standing = match self.rules.first_stands {
            true => Seats::only(tied.first_from(self.state.leader)),
            false => Seats::NONE,
        };
        let face_down =
            self.face_down(self.state.players[tied.first_from(0)].showing, contenders - standing);
        for layer in 0..=face_down {
            let due = contenders - standing;
            let (able, short) = (due & self.state.holders, due - self.state.holders);
            match self.rules.short {
                _ if short.is_empty() => {}
                Short::Loses | Short::Shortens => {
                    contenders = contenders - short;
                    if contenders.is_empty() {
                        return Disputed::Stuck(short);
                    } else if !contenders.has_several() {
                        return Disputed::Settled(Settled::Taken(contenders.first_from(0)));
                    }
                }
                Short::LastCard if !able.is_empty() => {}
                Short::LastCard if layer == 0 => return Disputed::Stuck(contenders),
                Short::LastCard => break,
                Short::Draws => return Disputed::Settled(Settled::Abandoned),
            }
            self.lay(able, layer == face_down);
        }
        Disputed::Shown(contenders)
    }

    /// How many face-down layers the dispute that is starting has.
    fn face_down(&self, tied: Card, due: Seats) -> usize {
        let most = usize::from(self.rules.face_down.of(tied));
        if self.rules.short != Short::Shortens {
            return most;
        }
        let able = (due & self.state.holders).clockwise_from(0);
        able.map(|seat| self.state.players[seat].held() - 1).fold(most, usize::min)
    }
}
