//! The walk over a chunk's subtree, depth first.

use super::game::{Stop, UnnamedGame};
use super::order::Order;
use super::sums::Sums;
use super::{CountLeaves, Leaves, TakeLeaves, Tree};
use crate::error::Result;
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
        }
    }

    #[inline(always)]
    fn walk(&mut self, mut battles: usize, stop: &mut StopCheck) -> Result<()> {
        let (unnamed, mut depth) = (self.sums.unnamed, 0);
        loop {
            let (from, cards) = match self.game.play(&mut battles, &self.orders[depth], stop)? {
                Stop::Branch(cards) => {
                    self.branches.push(Branch { battles, cards, depth });
                    (depth, cards)
                }
                Stop::Leaf(leaf) => {
                    self.sums.push(&self.orders[depth], leaf);
                    stop.spend(64)?;
                    let Some(branch) = self.branches.pop() else { break };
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
}

struct Walk<'a, 'b, 'c, const N: usize>(&'a mut Search<'b, N>, usize, &'a mut StopCheck<'c>);

impl<const N: usize> OnBits for Walk<'_, '_, '_, N> {
    type Output = Result<()>;

    #[inline(always)]
    fn run<W: Bits>(self) -> Result<()> {
        self.0.walk(self.1, self.2)
    }
}

impl<const N: usize> CountLeaves for Search<'_, N> {
    fn count(&mut self, chunk: u64, take: &mut TakeLeaves, stop: &mut StopCheck) -> Result<()> {
        let Tree { rules, roots, depth } = self.tree;
        let root = &roots[(chunk >> depth) as usize];
        let (battles, order, unused) =
            self.game.follow(root, (chunk % (1 << depth)).into(), *depth, stop)?;
        // A leaf above the chunks belongs to the one whose way has only zeros left.
        if unused != 0 {
            return Ok(());
        }
        self.orders[0] = order;
        self.sums.unnamed = root.unnamed;
        self.kernel.run(Walk(self, battles, stop))?;
        for ((ending, battles), groups, order) in self.sums.take() {
            take(Leaves { ending, battles, groups, root, rules, rows: &order.0 }, stop)?;
        }
        Ok(())
    }
}
