//! A shortcut through the battles in which nobody runs out of cards, for up to four players.
//!
//! It does just what `battle.rs` would, several times as fast. The same players stay in, so loops over
//! them unroll; nobody is short or stuck; and what the rules make of each leader and taker is worked out
//! beforehand. A battle changes no pile until it is settled. So whenever one turns out to be of another
//! kind, the run just ends, and `battle.rs` plays that battle from its start.
//!
//! These were tried, and were slower:
//! - Leaving disputes and covers to `battle.rs`, at about a thousand instructions each: 12 to 22 ns a
//!   card, against 4 to 8.
//! - An array of the piles' tops, which the compiler then adds to as a vector and reads back late.
//! - One copy of the loop for all rules, without [`Extras`] known to the compiler: by about 15%.

mod battles;
mod covered;

pub(super) use self::battles::Layers;
use self::battles::{ROOM, packed};
pub(super) use self::covered::is_small;
use self::covered::{Covered, TURN};
use super::battle::next_leader;
use super::judge::Judge;
use super::pickup::{first_seat, gather_of, reorder, reorders};
use super::referee::KnownPairs;
use super::seats::each;
use super::state::{Counters, Player, State};
use crate::cards::Card;
use crate::chance::Stream;
use crate::rules::{Gather, Lead, Pickup, Rules, Table, Winnings};

impl State {
    /// Plays up to `most` battles while they are of this kind. It stops early at a position that looks
    /// like the `saved` one, and returns whether it did.
    ///
    /// If seats have strategies, it also stops after a pickup that is not among the `known` ones, and
    /// leaves that in [`State::unchosen`].
    #[inline(always)]
    pub(super) fn run(
        &mut self,
        rules: &Rules,
        most: u64,
        saved: Option<&State>,
        known: Option<&KnownPairs>,
    ) -> bool {
        // Every field is named, so that the compiler asks what a new one does to a run.
        let &Rules {
            winnings,
            score_after,
            lowest_beats: _, // The judge has these.
            joker: _,
            order: _,
            upsets: _,
            takes: _,
            ties: _,
            tied_aces: _, // `Run` follows these.
            face_down: _,
            disputers: _,
            first_stands: _,
            dispute_limit: _,
            covered: _,
            pickup: _,
            gather: _,
            lead: _,
            table: _,
            short: _, // These matter only if somebody runs out.
            deadlock: _,
            goal: _,
            ends: _,
        } = rules;
        let most =
            score_after.map_or(most, |last| most.min(last.get() - 1 - self.counters.battles));
        let mut seats = self.holders.ascending();
        match each(|_| seats.next()) {
            _ if winnings == Winnings::Banked => false,
            [Some(a), Some(b), None, _, _] => self.run_of([a, b], rules, most, saved, known),
            [Some(a), Some(b), Some(c), None, _] => {
                self.run_of([a, b, c], rules, most, saved, known)
            }
            [Some(a), Some(b), Some(c), Some(d), None] => {
                self.run_of([a, b, c, d], rules, most, saved, known)
            }
            _ => false,
        }
    }

    #[inline(never)]
    fn run_of<const N: usize>(
        &mut self,
        seats: [usize; N],
        rules: &Rules,
        most: u64,
        saved: Option<&State>,
        known: Option<&KnownPairs>,
    ) -> bool {
        let judge = Judge::new(rules, self.extremes);
        let extras = Extras {
            is_uneven: !rules.covered.is_empty() || rules.first_stands,
            in_pairs: N > 2 && rules.table == Table::Neighbour,
            reshuffles: rules.winnings == Winnings::Reshuffled,
            reorders: seats.iter().any(|&seat| reorders(rules.pickup.of(seat))),
            keeps_details: self.keeps_details,
            chooses: known.is_some(),
        };
        let known = known.filter(|_| self.players.len() == 2);
        match judge.if_usual() {
            // The same code five times, but in four the compiler drops the tests for what is known.
            Some(judge) if extras == NONE => self.run_with(seats, judge, NONE, most, saved, known),
            Some(judge) if extras == DETAILS => {
                self.run_with(seats, judge, DETAILS, most, saved, known)
            }
            Some(judge) if extras == UNEVEN => {
                self.run_with(seats, judge, UNEVEN, most, saved, known)
            }
            Some(judge) if N == 2 && extras == CHOOSES => {
                self.run_with(seats, judge, CHOOSES, most, saved, known)
            }
            // A pile is reshuffled only when a card is due from it, which is not at each battle here.
            _ if extras.in_pairs && extras.reshuffles => false,
            _ => self.run_with(seats, judge, extras, most, saved, known),
        }
    }

    #[inline(always)]
    fn run_with<const N: usize>(
        &mut self,
        seats: [usize; N],
        judge: Judge,
        extras: Extras,
        most: u64,
        saved: Option<&State>,
        known: Option<&KnownPairs>,
    ) -> bool {
        let rules = judge.rules;
        let covered = if extras.is_uneven { &rules.covered[..] } else { &[] };
        let Some(covered) = Covered::of(covered, self.has_small_ranks) else { return false };
        let (saved_tops, saved_size) = saved.map_or((u64::MAX, 0), |saved| {
            let top = |player: usize| saved.players[seats[player]].pile.first().copied();
            (
                packed::<N>(each(|player| top(player).unwrap_or(0))),
                saved.players[seats[0]].pile.len(),
            )
        });
        let Ok(mut players) = self.players.get_disjoint_mut(seats) else { return false };
        let mut fewest: [usize; N] = each(|player| players[player].fewest_held);
        let mut run = Run {
            rules,
            judge,
            extras,
            seed: self.seed,
            covered,
            sequels: &Sequel::table(rules, seats),
            hands: &mut players.each_mut().map(Hand::of),
            leader: seats.iter().filter(|&&seat| seat < self.leader).count(),
            counters: self.counters,
            table: &mut self.layers,
            known,
            unchosen: None,
        };

        let (first, last) = (run.counters.battles, run.counters.battles + most);
        let (mut ahead, mut lead_changes) = (self.ahead, self.lead_changes);
        let looks_saved = loop {
            if extras.reshuffles && run.reshuffle(seats).is_none() {
                break false;
            }
            let cards: [Card; N] = each(|player| run.hands[player].card(0));
            let is_alike = packed(cards) == saved_tops && run.hands[0].in_pile() == saved_size;
            if is_alike && run.counters.battles > first {
                break true;
            }
            if run.counters.battles == last || run.battle(cards).is_none() {
                break false;
            }
            if extras.keeps_details {
                let held: [usize; N] = each(|player| run.hands[player].held());
                fewest = each(|player| fewest[player].min(held[player]));
                lead_changes += ahead.update(seats.into_iter().zip(held));
            }
            if extras.chooses && run.unchosen.is_some() {
                self.unchosen = run.unchosen.map(|(taker, cards)| (seats[taker], cards));
                break false;
            }
        };

        (self.leader, self.counters) = (seats[run.leader], run.counters);
        (self.ahead, self.lead_changes) = (ahead, lead_changes);
        let spans: [_; N] = each(|player| (run.hands[player].top, run.hands[player].end));
        for ((player, (top, end)), fewest) in players.into_iter().zip(spans).zip(fewest) {
            player.pile.move_to(top, end);
            player.fewest_held = fewest;
            self.counters.cards_played += top as u64;
        }
        looks_saved
    }
}

/// What a run must do that most need not.
#[derive(Clone, Copy, PartialEq)]
struct Extras {
    /// The players of a layer may lay different numbers of cards, by covering or by standing.
    is_uneven: bool,
    /// Only the leader and his neighbour open a battle.
    in_pairs: bool,
    reshuffles: bool,
    /// Some player sorts or shuffles the table.
    reorders: bool,
    keeps_details: bool,
    /// Some seat has a strategy.
    chooses: bool,
}

const NONE: Extras = Extras {
    is_uneven: false,
    in_pairs: false,
    reshuffles: false,
    reorders: false,
    keeps_details: false,
    chooses: false,
};
const DETAILS: Extras = Extras { keeps_details: true, ..NONE };
const CHOOSES: Extras = Extras { chooses: true, ..NONE };
const UNEVEN: Extras = Extras { is_uneven: true, ..NONE };

/// A game of `N` players, who are numbered from 0 in the order of their seats.
struct Run<'a, 'b, const N: usize> {
    rules: &'a Rules,
    judge: Judge<'a>,
    extras: Extras,
    seed: u64,
    covered: Covered,
    /// By leader and taker.
    sequels: &'a [[Sequel; N]; N],
    hands: &'a mut [Hand<'b>; N],
    leader: usize,
    /// Without the cards that the run has played, which the hands' `top`s count.
    counters: Counters,
    table: &'a mut Layers,
    known: Option<&'a KnownPairs>,
    /// The last taker and the size of his table, if his strategy is still to be asked.
    unchosen: Option<(usize, usize)>,
}

/// A player's cards. His pile is `places[top..end]`.
struct Hand<'a> {
    places: &'a mut [Card],
    top: usize,
    end: usize,
    side: &'a mut Vec<Card>,
}

impl<'a> Hand<'a> {
    #[inline(always)]
    fn of(player: &'a mut &mut Player) -> Self {
        let Player { pile, side, .. } = player;
        Self { top: 0, end: pile.len(), places: pile.with_room(ROOM + side.len()), side }
    }

    /// The card that has so many above it.
    #[inline(always)]
    fn card(&self, above: usize) -> Card {
        self.places[self.top + above]
    }

    /// That card and the places after it, which may lie past the pile's end.
    #[inline(always)]
    fn peek(&self, above: usize) -> Option<&[Card; TURN]> {
        self.places.get(self.top + above..)?.first_chunk()
    }

    #[inline(always)]
    fn in_pile(&self) -> usize {
        self.end - self.top
    }

    #[inline(always)]
    fn held(&self) -> usize {
        self.in_pile() + self.side.len()
    }

    /// So many places under the pile, unless its buffer ends before them.
    #[inline(always)]
    fn free(&mut self, cards: usize) -> Option<&mut [Card]> {
        self.places.get_mut(self.end..self.end + cards)
    }
}

/// What follows once a battle has its taker.
#[derive(Clone, Copy)]
#[repr(align(4))]
struct Sequel {
    pickup: Pickup,
    gather: Gather,
    /// The player whose cards are gathered first.
    first: u8,
    leader: u8,
}

impl Sequel {
    /// By leader and taker.
    fn table<const N: usize>(rules: &Rules, seats: [usize; N]) -> [[Self; N]; N] {
        let row = |leader: usize| {
            each(|taker| {
                let pickup = rules.pickup.of(seats[taker]);
                let first = (first_seat(pickup, taker, leader) % N) as u8;
                let leader = (next_leader(rules, leader, taker) % N) as u8;
                Self { pickup, gather: gather_of(pickup, rules), first, leader }
            })
        };
        // A fixed lead is always the first player's.
        if rules.lead == Lead::Fixed { [row(0); N] } else { each(row) }
    }
}

impl<const N: usize> Run<'_, '_, N> {
    /// Makes each empty pile anew from its side pile, for a battle that all are about to open.
    #[inline(always)]
    fn reshuffle(&mut self, seats: [usize; N]) -> Option<()> {
        for (hand, seat) in self.hands.iter_mut().zip(seats).filter(|(hand, _)| hand.in_pile() == 0)
        {
            let pile = hand.places.get_mut(hand.end..hand.end + hand.side.len())?;
            pile.copy_from_slice(hand.side);
            Stream::reshuffle(self.seed, seat, self.counters.battles).shuffle(pile);
            hand.end += pile.len();
            hand.side.clear();
        }
        Some(())
    }

    /// Ends a battle whose cards have been drawn, and written under the taker's pile.
    #[inline(always)]
    fn close(&mut self, taker: usize, cards: usize, disputes: u64, sequel: Sequel) {
        let Self { extras, counters, .. } = self;
        let held = [self.hands[0].held(), self.hands[1].held()];
        let hand = &mut self.hands[taker];
        let gathered = hand.end..hand.end + cards;
        if extras.reorders && reorders(sequel.pickup) {
            let cards = &mut hand.places[gathered.clone()];
            reorder(cards, sequel.pickup, self.rules, self.seed, counters.battles);
        }
        if extras.chooses {
            let table = &mut hand.places[gathered.clone()];
            let pair = self.known.zip(<[Card; 2]>::try_from(&*table).ok());
            match pair.and_then(|(known, pair)| known.swaps(taker, pair, held)) {
                Some(swaps) => table.swap(0, swaps.into()),
                None => self.unchosen = Some((taker, cards)),
            }
        }
        match extras.reshuffles {
            true => hand.side.extend_from_slice(&hand.places[gathered]),
            false if N == 2 => {
                self.hands[0].end += cards * (1 - taker);
                self.hands[1].end += cards * taker;
            }
            false => hand.end = gathered.end,
        }
        self.leader = sequel.leader.into();
        counters.battles += 1;
        counters.disputes += disputes;
        counters.deepest_dispute = counters.deepest_dispute.max(disputes);
    }
}
