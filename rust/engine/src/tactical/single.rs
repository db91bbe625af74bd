//! The best reply to one known order.
//!
//! At any moment most ranks do the same: they all take, or all lose, or all lie face down. A *plan*
//! is a path through the [`Automaton`] that names only such a class of ranks for each card. Whether the
//! hand can carry out a plan is a matching problem.
//!
//! Margins are tried from the highest down, each by branch and bound over the plans that reach it
//! exactly. The bound puts a price on each rank. If even the cheapest plan costs more than the whole
//! hand, then no order of the hand follows any of them. That test is made in integers. The prices
//! come from the mixture of plans whose use of ranks is nearest to the hand: a rank that it overuses
//! is dear. If some mixture uses exactly the hand, no prices exist, and it shows where to branch.

use rustc_hash::FxHashMap;

use super::automaton::{Automaton, Step};
use super::nearest_point::{Corner, NearestPoint, dot};
use super::side::{Order, Side};
use crate::error::{Error, Result};
use crate::stop::StopCheck;

/// The most memory that the [`Choices`] may take.
const MAX_BYTES: usize = 200_000_000;
/// The largest price. A plan's cost stays far inside an `i32`.
const DEAREST: f64 = (1 << 22) as f64;
/// How many plans are priced at one branch, for each rank, before it is split regardless.
const PATIENCE: usize = 20;

/// The best order, and its margin.
pub fn best(side: &Side, automaton: &Automaton, stop: &mut StopCheck) -> Result<(Order, i32)> {
    let choices = Choices::new(automaton, stop)?;
    for &loss in &choices.losses[0] {
        let plans = choices.losing(loss, stop)?;
        let mut search = Search {
            side,
            classes: &choices.classes,
            costs: vec![0; plans.len() + 1],
            plans: &plans,
            plan: Vec::new(),
        };
        if let Some(order) = search.complete(0, Vec::new(), stop)? {
            return Ok((order, automaton.hope - loss));
        }
    }
    Err(Error::Invalid("no order of the hand follows the game".into()))
}

/// Laying any rank of a class, which is an index into [`Choices::classes`].
#[derive(Clone, Copy)]
struct Choice {
    class: usize,
    step: Step,
}

/// An automaton with its ranks in classes.
struct Choices {
    /// Each a set of ranks, as bits.
    classes: Vec<u64>,
    by_node: Vec<Box<[Choice]>>,
    /// By node, every total loss that a plan from there can have, in rising order.
    losses: Vec<Box<[i32]>>,
}

impl Choices {
    fn new(automaton: &Automaton, stop: &mut StopCheck) -> Result<Self> {
        let (nodes, mut kept) = (automaton.rows().len(), 0);
        let (mut classes, mut by_node) = (Vec::new(), vec![Box::default(); nodes]);
        let mut losses = vec![Box::<[i32]>::default(); nodes + 1];
        losses[nodes] = [0].into();
        let (mut totals, mut choices) = (Vec::new(), Vec::new());
        for (node, row) in automaton.rows().enumerate().rev() {
            totals.clear();
            choices.clear();
            for (rank, &step) in row.iter().enumerate() {
                let alike = row.iter().rev().fold(0, |set, &it| set << 1 | u64::from(it == step));
                if alike.trailing_zeros() as usize == rank {
                    let class = classes.iter().position(|&set| set == alike).unwrap_or_else(|| {
                        classes.push(alike);
                        classes.len() - 1
                    });
                    choices.push(Choice { class, step });
                    totals.extend(losses[step.next as usize].iter().map(|loss| loss + step.loss));
                }
            }
            stop.spend(row.len() + totals.len())?;
            totals.sort_unstable();
            totals.dedup();
            kept += 32 + size_of_val(&totals[..]) + size_of_val(&choices[..]);
            if kept > MAX_BYTES {
                return Err(Error::TooLarge(format!("more than {MAX_BYTES} bytes of plans")));
            }
            losses[node] = totals.as_slice().into();
            by_node[node] = choices.as_slice().into();
        }
        Ok(Self { classes, by_node, losses })
    }

    /// The plans that lose exactly `loss`, as a graph of their own, numbered like an automaton.
    fn losing(&self, loss: i32, stop: &mut StopCheck) -> Result<Vec<Vec<Choice>>> {
        let (mut nodes, mut numbers) = (vec![(0, loss)], FxHashMap::default());
        let mut plans = Vec::new();
        while let Some(choices) = self.by_node.get(nodes[plans.len()].0) {
            let to_lose = nodes[plans.len()].1;
            let follow = |&Choice { class, step }: &Choice| {
                let (node, rest) = (step.next as usize, to_lose - step.loss);
                self.losses[node].binary_search(&rest).ok()?;
                let next = *numbers.entry((node, rest)).or_insert_with(|| {
                    nodes.push((node, rest));
                    nodes.len() as u32 - 1
                });
                Some(Choice { class, step: Step { next, ..step } })
            };
            plans.push(choices.iter().filter_map(follow).collect());
            stop.spend(8 * choices.len())?;
        }
        Ok(plans)
    }
}

/// A whole plan, as its classes.
type Plan = Vec<usize>;

struct Search<'a> {
    side: &'a Side,
    classes: &'a [u64],
    plans: &'a [Vec<Choice>],
    /// The classes chosen so far.
    plan: Plan,
    /// By node, the least cost of going on from there.
    costs: Vec<i32>,
}

impl Search<'_> {
    /// An order that follows `self.plan` to `node`, and then some plan to the end. `corners` are
    /// plans that start in that way.
    fn complete(
        &mut self,
        node: usize,
        corners: Vec<Corner<Plan>>,
        stop: &mut StopCheck,
    ) -> Result<Option<Order>> {
        let so_far = self.carry_out(&self.plan);
        if so_far.is_none() || node == self.plans.len() {
            return Ok(so_far);
        }
        let ranks = self.side.ranks.len();
        let mut nearest_point = NearestPoint::of(corners);
        for _ in 0..PATIENCE * ranks {
            stop.spend(self.plans.len() - node + ranks * ranks)?;
            let overuse = nearest_point.nearest(ranks);
            let most = overuse.iter().fold(0.0, |most, cards| cards.abs().max(most));
            if most < 1e-7 && !nearest_point.corners.is_empty() {
                break;
            }
            let price = |cards: &f64| (cards / most.max(1e-7) * DEAREST).round();
            let prices: Vec<_> = overuse.iter().map(price).collect();
            let (plan, excess) = self.cheapest(node, &prices);
            // These are small whole numbers, so the sum is exact.
            if dot(&excess, &prices) > 0.0 {
                return Ok(None);
            }
            if let Some(order) = self.carry_out(&plan) {
                return Ok(Some(order));
            }
            if !nearest_point.add(excess, plan) {
                break;
            }
        }

        let depth = self.plan.len();
        let branch = |choice: &Choice| {
            let agree =
                nearest_point.corners.iter().filter(|corner| corner.label[depth] == choice.class);
            let corners: Vec<_> = agree.cloned().collect();
            (corners.iter().map(|corner| corner.weight).sum::<f64>(), *choice, corners)
        };
        let mut branches: Vec<_> = self.plans[node].iter().map(branch).collect();
        branches.sort_by(|one, other| other.0.total_cmp(&one.0));
        for (_, choice, corners) in branches {
            self.plan.push(choice.class);
            if let Some(order) = self.complete(choice.step.next as usize, corners, stop)? {
                return Ok(Some(order));
            }
            self.plan.pop();
        }
        Ok(None)
    }

    /// The cheapest way to finish the plan, and how many more of each rank it uses than the hand has.
    fn cheapest(&mut self, mut node: usize, prices: &[f64]) -> (Plan, Vec<f64>) {
        let offer = |&class: &u64| {
            bits(class).map(|rank| (prices[rank] as i32, rank)).min().unwrap_or_default()
        };
        let offers: Vec<_> = self.classes.iter().map(offer).collect();
        let cost = |choice: &Choice, costs: &[i32]| {
            offers[choice.class].0 + costs[choice.step.next as usize]
        };
        for (from, choices) in self.plans.iter().enumerate().skip(node).rev() {
            self.costs[from] = choices.iter().map(|it| cost(it, &self.costs)).min().unwrap_or(0);
        }
        let mut plan = self.plan.clone();
        let best_from =
            |node: usize| self.plans.get(node)?.iter().min_by_key(|it| cost(it, &self.costs));
        while let Some(choice) = best_from(node) {
            plan.push(choice.class);
            node = choice.step.next as usize;
        }
        let mut excess: Vec<_> = self.side.copies.iter().map(|&held| -f64::from(held)).collect();
        plan.iter().for_each(|&class| excess[offers[class].1] += 1.0);
        (plan, excess)
    }

    /// A card of the hand for each of a plan's classes, or `None` if the hand cannot supply them
    /// all.
    fn carry_out(&self, plan: &[usize]) -> Option<Order> {
        let wanted: Vec<_> = plan.iter().map(|&class| self.classes[class]).collect();
        let mut matching = Matching { wanted, left: self.side.copies.clone(), order: Vec::new() };
        for place in 0..plan.len() {
            let rank = matching.free_a_rank(place, &mut 0)?;
            matching.order.push(rank);
        }
        Some(matching.order)
    }
}

struct Matching {
    wanted: Vec<u64>,
    left: Vec<u8>,
    order: Order,
}

impl Matching {
    /// Finds a card for a place by one augmenting path, which may move other places' cards.
    fn free_a_rank(&mut self, place: usize, seen: &mut u64) -> Option<u8> {
        let fresh = self.wanted[place] & !*seen;
        *seen |= fresh;
        if let Some(rank) = bits(fresh).find(|&rank| self.left[rank] > 0) {
            self.left[rank] -= 1;
            return Some(rank as u8);
        }
        (0..self.order.len()).find_map(|holder| {
            let rank = Some(self.order[holder]).filter(|rank| fresh >> rank & 1 == 1)?;
            self.order[holder] = self.free_a_rank(holder, seen)?;
            Some(rank)
        })
    }
}

fn bits(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}
