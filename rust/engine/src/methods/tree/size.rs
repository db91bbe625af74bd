//! How many leaves a tree has, roughly. That sets the depth of its chunks, so **this file is frozen**.
//!
//! A fair sample of the branches at one depth tells how many there are at the next, and those give the
//! next sample. Single random walks would nearly all stop short of where the leaves are.

use super::game::{Stop, UnnamedGame};
use super::order::Order;
use super::roots::Root;
use super::rules::TreeRules;
use crate::chance::Stream;
use crate::error::Result;
use crate::stop::StopCheck;

pub const SAMPLE: usize = 96;
/// Branches after this battle, or below this depth, are left out.
const LAST_BATTLE: u64 = 2048;
const LAST_DEPTH: u32 = 80;

pub fn estimate(rules: &TreeRules, roots: &[Root], most: usize) -> Result<u128> {
    let rules = &TreeRules { max_battles: rules.max_battles.min(LAST_BATTLE), ..rules.clone() };
    let (mut game, mut stream, mut never) = (UnnamedGame::new(rules), Stream::dealing(0), || false);
    let stop = &mut StopCheck::new(&mut never);
    // Each entry of the sample is a root and a way down from that root. Together the entries stand
    // for all the `nodes` of their depth.
    let mut sample: Vec<_> = roots.iter().map(|root| (root, 0)).collect();
    let (mut nodes, mut leaves) = (roots.len() as u128, roots.len() as u128);
    for depth in 0..LAST_DEPTH {
        stream.shuffle(&mut sample);
        sample.truncate(most);
        let mut children = Vec::new();
        for &(root, way) in &sample {
            let (mut battles, order, _): (_, Order<32>, _) = game.follow(root, way, depth, stop)?;
            if let Stop::Branch(_) = game.play(&mut battles, &order, stop)? {
                children.extend([(root, way), (root, way | 1 << depth)]);
            }
        }
        nodes = nodes * children.len() as u128 / sample.len().max(1) as u128;
        (leaves, sample) = (leaves + nodes / 2, children);
    }
    Ok(leaves)
}
