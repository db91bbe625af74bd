//! One card of a penalty game in every game. This follows `game/penalty.rs`, with masks for its branches.

use super::games::{Games, Sets};
use super::rules::Penalties;
use crate::methods::sliced::numbers::{count_down, equals, set_where};
use crate::rules::Empty;
use crate::simd::Bits;

/// Returns the games that ended a battle.
#[inline(always)]
pub fn step<W: Bits, const K: usize, const O: usize>(
    games: &mut Games<W, K, O>,
    rules: &Penalties,
) -> W {
    // A seat whose turn finds it without cards lays nothing, and leaves the battle.
    let Sets { due, holders, waiting: creditor, .. } = games.sets;
    let seat = due.only_in(games.flags.going);
    let (layer, empty) = (seat & holders, seat - holders);
    let playing = games.sets.contenders - empty;
    let next = playing.first_from(seat.next());
    let mut taker = playing.only_in(empty.has_any() & !playing.has_several());

    let card = games.lay(layer);
    let mut has_laid = layer.has_any();
    if rules.empty == Empty::Loses {
        let loses = (layer - games.sets.holders).has_any();
        (taker, has_laid) = (taker | next.only_in(loses), has_laid & !loses);
    }
    let has_penalty = !equals(&card[..games.row.bits], 0);
    let passes = has_laid & (equals(games.left, 0) | has_penalty & W::all(rules.answer));
    taker = taker | creditor.only_in(has_laid & !passes & equals(games.left, 1));
    count_down(games.left, has_laid & !passes);
    for (owed, &penalty) in games.left.iter_mut().zip(&card) {
        *owed = passes.select(penalty, *owed);
    }
    games.sets.contenders = playing;
    games.sets.waiting.set(passes, layer);
    games.sets.due.set(passes | empty.has_any(), next);

    let taken = taker.has_any();
    games.row.clear_table(taken, taker);
    games.sets.holders = games.sets.holders | taker;
    games.sets.leader.set(taken, taker);
    games.close_battle(taken);
    begin_battle(games, taken);
    taken
}

#[inline(always)]
pub fn begin_battle<W: Bits, const K: usize, const O: usize>(games: &mut Games<W, K, O>, begin: W) {
    let Sets { leader, holders, contenders, due, .. } = &mut games.sets;
    contenders.set(begin, *holders);
    due.set(begin, *leader);
    set_where(games.left, begin, 0);
}
