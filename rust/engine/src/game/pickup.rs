//! The order in which a taker gathers the table.

use super::seats::Seats;
use super::state::{Laid, State};
use crate::cards::Card;
use crate::chance::{Coins, Stream};
use crate::rules::{Gather, Pickup, Rules};

impl State {
    #[inline(always)]
    pub(super) fn pick_up(&mut self, taker: usize, rules: &Rules) {
        let Self { players, table, gathered: keys, leader, seed, counters, .. } = self;
        let Some(places) = players[taker].win(table.len(), rules.winnings) else { return };
        self.holders = self.holders | Seats::only(taker);

        let pickup = rules.pickup.of(taker);
        let first = first_seat(pickup, taker, *leader);
        let seat = |laid: &Laid| steps(first, laid.seat.into()) as u64;
        match gather_of(pickup, rules) {
            _ if table.len() == 2 => {
                let swapped = usize::from(seat(&table[0]) > seat(&table[1]));
                places.copy_from_slice(&[table[swapped].card, table[1 - swapped].card]);
            }
            Gather::Layers => by_layers(table, places, *leader, first),
            Gather::LayersReversed => sort(table, places, keys, |laid, age| {
                u64::from(!laid.layer) << 32 | seat(laid) << 16 | u64::from(!age)
            }),
            Gather::Players => {
                sort(table, places, keys, |laid, age| seat(laid) << 16 | u64::from(age));
            }
            Gather::PlayersReversed => {
                sort(table, places, keys, |laid, age| seat(laid) << 16 | u64::from(!age));
            }
        }
        if reorders(pickup) {
            reorder(places, pickup, rules, *seed, counters.battles);
        }
    }
}

/// The seat whose cards are gathered first, which may be one past the last seat.
#[inline(always)]
pub fn first_seat(pickup: Pickup, taker: usize, leader: usize) -> usize {
    match pickup {
        Pickup::TakerLast => taker + 1,
        Pickup::AsLaid => leader,
        Pickup::BySeat => 0,
        Pickup::TakerFirst | Pickup::HighFirst | Pickup::LowFirst | Pickup::Random => taker,
    }
}

/// How the table is gathered before [`reorder`].
#[inline(always)]
pub fn gather_of(pickup: Pickup, rules: &Rules) -> Gather {
    if reorders(pickup) { Gather::Layers } else { rules.gather }
}

#[inline(always)]
pub fn reorders(pickup: Pickup) -> bool {
    matches!(pickup, Pickup::HighFirst | Pickup::LowFirst | Pickup::Random)
}

/// Sorts or shuffles a gathered table, for a pickup that [`reorders`]. A shuffle is fixed by the
/// seed and the number of battles played.
#[inline(never)]
pub fn reorder(cards: &mut [Card], pickup: Pickup, rules: &Rules, seed: u64, battles: u64) {
    let flip = if pickup == Pickup::HighFirst { !0 } else { 0 };
    let key = |card: &Card| rules.ranking().height(*card) ^ flip;
    match (&*cards, pickup) {
        ([_, _], Pickup::Random) => cards.swap(0, Coins::new(seed).swaps(battles).into()),
        (_, Pickup::Random) => Stream::pickup(seed, battles).shuffle(cards),
        ([one, other], _) => cards.swap(0, (key(one) > key(other)).into()),
        _ => cards.sort_unstable_by_key(key),
    }
}

/// How far it is clockwise from one seat to another, at a table of the most seats.
#[inline(always)]
pub fn steps(from: usize, to: usize) -> usize {
    to.wrapping_sub(from) % 64
}

/// Gathers layer by layer. A layer lies clockwise from the leader, and is rotated to start at the
/// seat `first`.
#[inline(always)]
fn by_layers(table: &[Laid], places: &mut [Card], leader: usize, first: usize) {
    let passed = steps(leader, first);
    let mut start = 0;
    while start < table.len() {
        let (mut end, mut before_first) = (start, 0);
        while end < table.len() && table[end].layer == table[start].layer {
            before_first += usize::from(steps(leader, table[end].seat.into()) < passed);
            end += 1;
        }
        let mut from = start + before_first;
        for place in &mut places[start..end] {
            from = std::hint::select_unpredictable(from == end, start, from);
            *place = table[from].card;
            from += 1;
        }
        start = end;
    }
}

/// Gathers in the order of a key, made from a card and how many were laid before it.
#[inline(always)]
fn sort(table: &[Laid], places: &mut [Card], keys: &mut Vec<u64>, key: impl Fn(&Laid, u16) -> u64) {
    keys.clear();
    // The card itself rides in the low bits.
    let with_card =
        |(age, laid): (usize, &Laid)| key(laid, age as u16) << 16 | u64::from(laid.card);
    keys.extend(table.iter().enumerate().map(with_card));
    // Most tables are then in order, which spares the sort its mispredicted branches.
    for [one, other] in keys.as_chunks_mut().0 {
        (*one, *other) = (u64::min(*one, *other), u64::max(*one, *other));
    }
    keys.sort_unstable();
    places.iter_mut().zip(keys).for_each(|(place, key)| *place = *key as Card);
}
