//! The walk over a chunk's subtree, depth first.

use std::cell::Cell;

use super::game::{Stop, UnnamedGame};
use super::leaves::{CountLeaves, Leaves, TakeLeaves, Tree};
use super::order::Order;
use super::sums::Sums;
use crate::error::{Error, Result};
use crate::simd::{Bits, OnBits, Slices};
use crate::stop::StopCheck;

/// A branch at which seat 1 has yet to take.
#[derive(Clone, Copy)]
struct Branch {
    battles: usize,
    cards: [usize; 2],
    depth: usize,
}

pub struct Search<'a, const N: usize> {
    tree: &'a Tree,
    kernel: Slices,
    game: UnnamedGame<'a>,
    /// The order at each depth of the present path.
    orders: Vec<Order<N>>,
    branches: Vec<Branch>,
    sums: Sums<N>,
    leaves: u64,
}

impl<'a, const N: usize> Search<'a, N> {
    pub fn new(tree: &'a Tree, kernel: Slices) -> Self {
        Self {
            tree,
            kernel,
            game: UnnamedGame::new(&tree.rules),
            orders: vec![Order([0; N]); N * N / 2],
            branches: Vec::new(),
            sums: Sums::new(),
            leaves: 0,
        }
    }

    /// Goes down from a chunk's top to where a path ends. Returns the battles played by then.
    fn descend(
        &mut self,
        mut battles: usize,
        path: &[bool],
        stop: &mut StopCheck,
    ) -> Result<usize> {
        for (depth, &second_takes) in path.iter().enumerate() {
            let Stop::Branch(cards) = self.game.play(&mut battles, &self.orders[depth], stop)?
            else {
                return Err(Error::Invalid("this chunk has no such path".into()));
            };
            if !second_takes {
                self.branches.push(Branch { battles, cards, depth });
            }
            let [taker, other] = if second_takes { [cards[1], cards[0]] } else { cards };
            self.orders[depth + 1] = self.orders[depth].with(taker, other, self.sums.unnamed);
        }
        Ok(battles)
    }

    /// Walks on from a node at `depth`, until no branch is left or the search `should_pause`.
    #[inline(always)]
    fn walk(
        &mut self,
        start: [usize; 2],
        should_pause: &Cell<bool>,
        stop: &mut StopCheck,
    ) -> Result<()> {
        let (unnamed, [mut battles, mut depth]) = (self.sums.unnamed, start);
        loop {
            let (from, cards) = match self.game.play(&mut battles, &self.orders[depth], stop)? {
                Stop::Branch(cards) => {
                    self.branches.push(Branch { battles, cards, depth });
                    (depth, cards)
                }
                Stop::Leaf(leaf) => {
                    self.leaves += 1;
                    let effort = self.sums.push(&self.orders[depth], leaf);
                    stop.spend(64 + effort)?;
                    let Some(branch) = self.branches.pop_if(|_| !should_pause.get()) else { break };
                    battles = branch.battles;
                    (branch.depth, [branch.cards[1], branch.cards[0]])
                }
            };
            if let [.., known, next] = &mut self.orders[..from + 2] {
                *next = known.with(cards[0], cards[1], unnamed);
            }
            depth = from + 1;
        }
        self.sums.count_waiting(true);
        Ok(())
    }

    /// The path to the next node that a paused walk would have met.
    fn next_path(&mut self) -> Option<Vec<bool>> {
        let mut path = vec![true; self.branches.pop()?.depth + 1];
        self.branches.drain(..).for_each(|branch| path[branch.depth] = false);
        Some(path)
    }
}

struct Walk<'a, 'b, 'c, const N: usize> {
    search: &'a mut Search<'b, N>,
    /// The battles and the depth.
    start: [usize; 2],
    should_pause: &'a Cell<bool>,
    stop: &'a mut StopCheck<'c>,
}

impl<const N: usize> OnBits for Walk<'_, '_, '_, N> {
    type Output = Result<()>;

    #[inline(always)]
    fn run<W: Bits>(self) -> Result<()> {
        self.search.walk(self.start, self.should_pause, self.stop)
    }
}

impl<const N: usize> CountLeaves for Search<'_, N> {
    fn count(
        &mut self,
        chunk: u64,
        from: &[bool],
        is_due: &dyn Fn() -> bool,
        take: &mut TakeLeaves,
        stop: &mut StopCheck,
    ) -> Result<Option<Vec<bool>>> {
        let Tree { rules, roots, depth } = self.tree;
        let root = &roots[(chunk >> depth) as usize];
        let (battles, order, unused) =
            self.game.follow(root, (chunk % (1 << depth)).into(), *depth, stop)?;
        // A leaf above the chunks belongs to the one whose way has only zeros left.
        if unused != 0 {
            return Ok(None);
        }
        self.orders[0] = order;
        self.sums.unnamed = root.unnamed;
        let (start, should_pause) =
            ([self.descend(battles, from, stop)?, from.len()], &Cell::new(false));
        let mut should_stop = || {
            should_pause.set(is_due());
            stop.ask().is_err()
        };
        let walk_stop = &mut StopCheck::new(&mut should_stop);
        self.kernel.run(Walk { search: self, start, should_pause, stop: walk_stop })?;
        for ((ending, battles), groups, order) in self.sums.take() {
            take(&Leaves { ending, battles, groups, root, rules, rows: &order.0 }, stop)?;
        }
        Ok(self.next_path())
    }

    fn leaves(&self) -> u64 {
        self.leaves
    }
}
