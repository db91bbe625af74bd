//! Replies to a mixture of orders: the best by trying them all, or good ones by climbing.

use std::collections::BTreeMap;

use super::automaton::{Automaton, Step};
use super::side::{Order, Side};
use crate::chance::Stream;
use crate::error::Result;
use crate::stop::StopCheck;

/// Where the game against one order stands.
#[derive(Clone, Copy)]
struct Standing {
    node: u32,
    /// No way of going on has a better margin. After the last card it is the margin.
    hope: i32,
}

/// An order being laid against every order of a mixture at once.
pub struct Mixture<'a> {
    side: &'a Side,
    weights: Vec<f64>,
    /// For each place and rank, the steps of all automata. Nodes are numbered afresh in each place,
    /// automaton after automaton, so that laying a card reads one list from front to back.
    steps: Vec<Vec<Step>>,
    /// A row for each number of cards laid, and a column for each automaton.
    standings: Vec<Standing>,
}

/// Good orders, with their values: the best for each way to open.
pub struct Finds {
    /// How many cards an opening has.
    opening: usize,
    best: BTreeMap<Order, (f64, Order)>,
}

impl Finds {
    /// Keeps every order.
    pub fn all(side: &Side) -> Self {
        Self { opening: side.size, best: BTreeMap::new() }
    }

    /// Keeps a few thousand at most, which is every order of seven cards.
    pub fn varied(side: &Side) -> Self {
        let mut openings = 1;
        let is_few = |&laid: &usize| {
            openings *= side.ranks.len().min(side.size - laid);
            openings <= 8_000
        };
        Self { opening: (0..side.size).take_while(is_few).count(), best: BTreeMap::new() }
    }

    fn note(&mut self, order: &[u8], value: f64) {
        let opening = &order[..self.opening];
        if self.best.get(opening).is_none_or(|(best, _)| value > *best) {
            self.best.insert(opening.to_vec(), (value, order.to_vec()));
        }
    }

    pub fn best_first(self) -> Vec<(f64, Order)> {
        let mut finds: Vec<_> = self.best.into_values().collect();
        finds.sort_by(|one, other| other.0.total_cmp(&one.0));
        finds
    }
}

impl<'a> Mixture<'a> {
    pub fn new(side: &'a Side, automata: &[(&Automaton, f64)]) -> Self {
        let ranks = side.ranks.len();
        let mut steps = vec![Vec::new(); side.size * ranks];
        for (place, by_rank) in steps.chunks_mut(ranks).enumerate() {
            let mut first = 0;
            for (automaton, _) in automata {
                let (nodes, following) = (automaton.level(place), automaton.level(place + 1));
                for (rank, list) in by_rank.iter_mut().enumerate() {
                    let renumbered =
                        |step: Step| Step { next: first + step.next - following.start, ..step };
                    list.extend(nodes.clone().map(|node| renumbered(automaton.step(node, rank))));
                }
                first += following.len() as u32;
            }
        }
        let start = (0..).zip(automata).map(|(node, (it, _))| Standing { node, hope: it.hope });
        let standings = start.collect::<Vec<_>>().repeat(side.size + 1);
        let weights = automata.iter().map(|(_, weight)| *weight).collect();
        Self { side, weights, steps, standings }
    }

    /// Lays a card after the first `place`, and returns a bound on the value of all that can follow.
    fn lay(&mut self, place: usize, rank: u8) -> f64 {
        let width = self.weights.len();
        let (before, after) = self.standings[place * width..].split_at_mut(width);
        let objective = self.side.objective;
        let steps = &self.steps[place * self.side.ranks.len() + usize::from(rank)];
        let mut value = 0.0;
        for ((from, to), weight) in before.iter().zip(after).zip(&self.weights) {
            let step = steps[from.node as usize];
            *to = Standing { node: step.next, hope: from.hope - step.loss };
            value += weight * f64::from(objective.score(to.hope));
        }
        value
    }

    /// Finds the best order, and with `floor` the best of each opening that is worth more than that.
    pub fn try_all(
        &mut self,
        floor: Option<f64>,
        finds: &mut Finds,
        stop: &mut StopCheck,
    ) -> Result<()> {
        let left = self.side.copies.clone();
        let bar = f64::NEG_INFINITY;
        Walk { mixture: self, finds, left, order: Vec::new(), floor, best: bar, bar }.on(stop)
    }

    /// Improves an order by swapping two cards at a time, until no swap helps.
    pub fn climb(
        &mut self,
        luck: &mut Stream,
        finds: &mut Finds,
        stop: &mut StopCheck,
    ) -> Result<()> {
        let mut order = self.side.sorted();
        luck.shuffle(&mut order);
        let mut best = self.value(&order, 0, f64::NEG_INFINITY);
        loop {
            finds.note(&order, best);
            let before = best;
            for first in 0..order.len() {
                for second in first + 1..order.len() {
                    if order[first] != order[second] {
                        order.swap(first, second);
                        match self.value(&order, first, best) {
                            value if value > best => best = value,
                            _ => order.swap(first, second),
                        }
                        stop.spend(self.weights.len() * (order.len() - first))?;
                    }
                }
                self.lay(first, order[first]);
            }
            if best == before {
                return Ok(());
            }
        }
    }

    /// The value of an order whose first `laid` cards are laid already. If the value is at most
    /// `bar`, any number below `bar` may be returned.
    fn value(&mut self, order: &[u8], laid: usize, bar: f64) -> f64 {
        let mut value = bar;
        for (place, &rank) in order.iter().enumerate().skip(laid) {
            value = self.lay(place, rank);
            if value <= bar {
                break;
            }
        }
        value
    }
}

/// A depth-first walk over a hand's distinct orders.
struct Walk<'a, 'b> {
    mixture: &'a mut Mixture<'b>,
    finds: &'a mut Finds,
    left: Vec<u8>,
    order: Order,
    floor: Option<f64>,
    best: f64,
    /// What an order must beat to be of interest.
    bar: f64,
}

impl Walk<'_, '_> {
    fn on(&mut self, stop: &mut StopCheck) -> Result<()> {
        let place = self.order.len();
        for rank in 0..self.left.len() {
            if self.left[rank] == 0 {
                continue;
            }
            if place < self.finds.opening {
                self.bar = self.floor.map_or(self.best, |floor| floor.min(self.best));
            }
            stop.spend(self.mixture.weights.len())?;
            let value = self.mixture.lay(place, rank as u8);
            if value <= self.bar {
                continue;
            }
            self.order.push(rank as u8);
            self.left[rank] -= 1;
            if self.order.len() == self.mixture.side.size {
                (self.bar, self.best) = (value, self.best.max(value));
                self.finds.note(&self.order, value);
            } else {
                self.on(stop)?;
            }
            self.left[rank] += 1;
            self.order.pop();
        }
        Ok(())
    }
}
