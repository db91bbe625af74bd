//! Where each plane of a queue of pairs lies in a stack.

use super::rules::PairRules;
use crate::game::Unit;
use crate::methods::sliced::layout::{FLAGS, Layout};
use crate::rules::Lead;

/// The cards come first: for each pair, seat 0's card and then seat 1's.
pub struct Planes {
    /// For each pair: seat 1 owns it.
    pub owners: usize,
    /// For each pair: it is still on the table.
    pub open: usize,
    /// Seat 1 leads. Before this plane lies one for each face-down layer of a dispute: number `i` says
    /// that more than `i` such layers are still to come.
    pub leader: usize,
    pub layout: Layout,
}

impl Planes {
    pub fn new(rules: &PairRules, words: usize, unit: Unit) -> Self {
        let owners = FLAGS + 2 * rules.card_bits * rules.pairs;
        let (open, hidden) = (owners + rules.pairs, owners + 2 * rules.pairs);
        let leader = hidden + rules.face_down;
        // A table is never deeper than `depth`, so the earlier `open` planes are always zero.
        let state =
            [FLAGS..open, hidden - rules.depth..leader + usize::from(rules.lead != Lead::Fixed)];
        let layout = Layout {
            most_per_step: 2,
            // The third counter is of steps, each of four cards.
            cards_per_count: [4, 2 * u64::from(rules.is_odd)],
            ..Layout::new(state, leader + 1..leader + 1, words, unit)
        };
        Self { owners, open, leader, layout }
    }
}
