//! The comparison tree: a census of distinct cards that branches on comparisons, not on deals.
//!
//! A game depends only on how its comparisons come out. So it is played with *unnamed* cards, each
//! known only by its place in the deal, together with the partial [`order`] that the battles so far
//! have revealed. Where that order decides a battle, play goes on. Where it does not, play branches
//! both ways. At a leaf the game has ended, or is proven to loop, and the deals behind the leaf are the
//! linear [`extensions`] of its order.
//!
//! A chunk is one of the [`roots`] and a way through the first few branches below it. Neither depends
//! on how soon a loop is proven, since a loop has no branches.

mod extensions;
mod game;
mod history;
mod loops;
mod order;
mod roots;
mod rules;
mod search;
mod sums;

use self::game::{Stop, UnnamedGame};
use self::order::Order;
use self::roots::Root;
use self::rules::TreeRules;
use self::search::Search;
use super::Ending;
use crate::chance::Stream;
use crate::deals::{Group, MAX_GAMES};
use crate::error::{Error, Result};
use crate::setup::Setup;
use crate::simd::Lanes;
use crate::stop::StopCheck;

/// A chunk has about two to this power of leaves, on average. Frozen, as are the probes.
const LEAVES_IN_A_CHUNK: u32 = 12;
const PROBES: u64 = 1024;
/// A probe gives up at this battle.
const PROBED_BATTLES: u64 = 2048;

/// The tree of one job.
pub struct Tree {
    rules: TreeRules,
    roots: Vec<Root>,
    /// How many branches a chunk's number chooses.
    depth: u32,
}

/// Leaves of a chunk that came to the same result.
pub struct Leaves<'a> {
    /// `Unsettled` if the members of the group may differ, and must each be played alone.
    pub ending: Ending,
    /// The battles of a game that ended, or of a cycle.
    pub battles: u64,
    /// How many groups they stand for.
    pub groups: u128,
    pub root: &'a Root,
    rules: &'a TreeRules,
    rows: &'a [u32],
}

impl Leaves<'_> {
    /// One of those groups.
    pub fn example(&self) -> Group {
        self.root.group(self.rules, self.rows)
    }
}

/// Takes the results of a chunk.
pub type TakeLeaves<'a> = dyn FnMut(Leaves, &mut StopCheck) -> Result<()> + 'a;

/// One thread's search.
pub trait CountLeaves {
    fn count(&mut self, chunk: u64, take: &mut TakeLeaves, stop: &mut StopCheck) -> Result<()>;
}

impl Tree {
    /// `None` if the tree does not fit. The whole deck must be dealt, with no card given.
    pub fn new(setup: &Setup) -> Result<Option<Self>> {
        let Some(rules) = TreeRules::of(setup) else { return Ok(None) };
        let roots = Root::all(&rules);
        let leaves = leaves_of_a_root(&rules, &roots)?;
        if leaves.saturating_mul(roots.len() as u128) > MAX_GAMES.into() {
            return Err(Error::TooLarge(format!("a tree has at most {MAX_GAMES} leaves")));
        }
        Ok(Some(Self { depth: leaves.ilog2().saturating_sub(LEAVES_IN_A_CHUNK), rules, roots }))
    }

    pub fn chunks(&self) -> u64 {
        (self.roots.len() as u64) << self.depth
    }

    pub fn deals(&self) -> u128 {
        (1..=self.rules.cards as u128).product()
    }

    pub fn search(&self, lanes: Lanes) -> Box<dyn CountLeaves + '_> {
        match self.rules.cards {
            ..=16 => Box::new(Search::<16>::new(self, lanes)),
            _ => Box::new(Search::<32>::new(self, lanes)),
        }
    }
}

/// Knuth's estimate: a walk that tosses a coin at each of `d` branches stands for 2^`d` leaves.
fn leaves_of_a_root(rules: &TreeRules, roots: &[Root]) -> Result<u128> {
    let rules = &TreeRules { max_battles: rules.max_battles.min(PROBED_BATTLES), ..rules.clone() };
    let (mut game, mut coins, mut never) = (UnnamedGame::new(rules), Stream::dealing(0), || false);
    let mut sum = 0;
    for _ in 0..PROBES {
        let root = &roots[coins.below(roots.len() as u64) as usize];
        let (mut order, mut depth) = (Order::<32>::at(root, rules), 0);
        let mut battles = game.start(root, &order);
        while let Stop::Branch(cards) =
            game.play(&mut battles, &order, &mut StopCheck::new(&mut never))?
        {
            let taker = coins.below(2) as usize;
            order = order.with(cards[taker], cards[1 - taker], root.unnamed);
            depth += 1;
        }
        sum += 1 << depth.min(100);
    }
    Ok(sum / u128::from(PROBES))
}
