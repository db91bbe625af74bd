//! The game against one known order, as an automaton that reads the player's cards.
//!
//! The automaton holds no rule of its own. Each step is found by having the general engine play one
//! battle. The automaton does not know which cards are used up, so it stays small, and it also
//! reads orders that the hand cannot make.

use std::collections::hash_map::Entry;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::side::{Side, lead_of};
use crate::cards::Card;
use crate::error::{Error, Result};
use crate::game::State;
use crate::rules::AnyRules;
use crate::stop::StopCheck;

/// The most steps of all automata together. They then take 256 MB, and a mixture copies them.
const MAX_STEPS: usize = 1 << 25;

/// Checks the steps of all the automata that are held at once.
pub fn check_size(steps: usize) -> Result<()> {
    match steps <= MAX_STEPS {
        true => Ok(()),
        false => Err(Error::TooLarge(format!("more than {MAX_STEPS} ways for the game to turn"))),
    }
}

/// What laying one card leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub next: u32,
    /// How much [`Automaton::hope`] falls.
    pub loss: i32,
}

/// Nodes are numbered in order of cards laid. Node 0 is the start, and the last is the end.
pub struct Automaton {
    /// A row for each node but the last, and a column for each rank.
    steps: Vec<Step>,
    ranks: usize,
    /// The first node after each number of cards.
    levels: Vec<u32>,
    /// The best margin if no rank could run out. An order's margin is this less its losses.
    pub hope: i32,
}

/// All that the rest of the game depends on, when the player is about to lay a card.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Moment {
    over: bool,
    leader: usize,
    /// Counted only while `score_after` can still cut the game short.
    battles: u64,
    /// The cards that the player, and the other, laid before this battle and in it.
    before: [usize; 2],
    on_table: [usize; 2],
    /// Which layers are face up, as far as the one that the card joins, which is the highest bit.
    layers: u128,
}

impl Automaton {
    pub fn new(side: &Side, other: &[Card], stop: &mut StopCheck) -> Result<Self> {
        let mut probe = Probe { side, other, state: State::default(), pile: Vec::new() };
        let ranks = side.ranks.len();
        let (mut steps, mut levels) = (Vec::new(), vec![0]);
        // Each moment comes with one way to reach it: the player's cards on the table.
        let mut level = vec![(Moment::default(), Vec::new())];
        for _ in 0..side.size {
            let first = steps.len() / ranks + level.len();
            levels.push(first as u32);
            let (mut numbers, mut next_level) = (FxHashMap::default(), Vec::new());
            for (moment, mut table) in level {
                for &card in &side.ranks {
                    table.push(card);
                    let (after, gain) = probe.lay(&moment, &table);
                    let next = match numbers.entry(after) {
                        Entry::Occupied(known) => *known.get(),
                        Entry::Vacant(new) => {
                            let kept = table[..new.key().on_table[0]].to_vec();
                            next_level.push((new.key().clone(), kept));
                            *new.insert((first + next_level.len() - 1) as u32)
                        }
                    };
                    steps.push(Step { next, loss: -gain });
                    table.pop();
                }
                stop.spend(ranks * side.size)?;
                check_size(steps.len())?;
            }
            level = next_level;
        }
        levels.push(levels[side.size] + 1);
        Ok(Self::from_gains(steps, ranks, levels))
    }

    /// Restates each step's loss as a loss against the best that its node allows.
    fn from_gains(mut steps: Vec<Step>, ranks: usize, levels: Vec<u32>) -> Self {
        let mut hopes = vec![0; steps.len() / ranks + 1];
        for (node, row) in steps.chunks_mut(ranks).enumerate().rev() {
            row.iter_mut().for_each(|step| step.loss -= hopes[step.next as usize]);
            hopes[node] = -row.iter().map(|step| step.loss).min().unwrap_or(0);
            row.iter_mut().for_each(|step| step.loss += hopes[node]);
        }
        Self { steps, ranks, levels, hope: hopes[0] }
    }

    #[inline]
    pub fn step(&self, node: u32, rank: usize) -> Step {
        self.steps[node as usize * self.ranks + rank]
    }

    /// The nodes that the automaton can be in after `place` cards.
    pub fn level(&self, place: usize) -> Range<u32> {
        self.levels[place]..self.levels[place + 1]
    }

    pub fn margin(&self, order: &[u8]) -> i32 {
        let lay = |(node, hope), &rank: &u8| {
            let step = self.step(node, rank.into());
            (step.next, hope - step.loss)
        };
        order.iter().fold((0, self.hope), lay).1
    }

    /// The steps from each node but the last.
    pub fn rows(&self) -> std::slice::Chunks<'_, Step> {
        self.steps.chunks(self.ranks)
    }
}

struct Probe<'a> {
    side: &'a Side,
    other: &'a [Card],
    state: State,
    pile: Vec<Card>,
}

impl Probe<'_> {
    /// Plays the battle of `moment`, in which the player's first cards are `table`. Returns the
    /// moment of his next card, and the margin gained by then.
    fn lay(&mut self, moment: &Moment, table: &[Card]) -> (Moment, i32) {
        if moment.over {
            return (moment.clone(), 0);
        }
        let Self { side, state, pile, .. } = self;
        // What happens before his next card cannot depend on that card, so any will do.
        pile.clear();
        pile.extend(table);
        pile.resize(side.size - moment.before[0], side.ranks[0]);
        side.deal(state, pile, &self.other[moment.before[1]..]);
        (state.leader, state.counters.battles) = (moment.leader, moment.battles);
        state.battle(&side.rules);

        let (mut on_table, mut layers) = ([0; 2], 0);
        for laid in &state.table {
            let who = usize::from(laid.seat) ^ side.seat;
            layers |= u128::from(laid.face_up) << laid.layer;
            if who == 0 && on_table[0] == table.len() {
                return (Moment { on_table, layers: layers | 2 << laid.layer, ..*moment }, 0);
            }
            on_table[who] += 1;
        }
        let gain = side.sign * lead_of(state);
        if state.over {
            return (Moment { over: true, ..Moment::default() }, gain);
        }
        let battles = state.counters.battles;
        let most = battles + state.players[0].held().min(state.players[1].held()) as u64;
        let counted = matches!(&side.rules, AnyRules::Battles(rules)
            if rules.score_after.is_some_and(|last| last.get() < most));
        let after = Moment {
            leader: state.leader,
            battles: if counted { battles } else { 0 },
            before: [0, 1].map(|who| moment.before[who] + on_table[who]),
            ..Moment::default()
        };
        (after, gain)
    }
}
