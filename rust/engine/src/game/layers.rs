//! The table of a streak, layer by layer.

use crate::cards::Card;

/// The most layers of a battle in a streak. Each layer has fewer than [`LAYER`] cards.
pub(super) const LAYERS: usize = 16;
pub(super) const LAYER: usize = 8;
/// The places that such a battle may write to, under the taker's pile.
pub const ROOM: usize = (LAYERS + 1) * LAYER;

pub type Layers = [Layer; LAYERS];

/// A layer's cards, player by player.
#[derive(Clone, Copy, Debug, Default)]
pub struct Layer {
    pub(super) cards: [Card; 2 * LAYER],
    /// Where each player's cards start.
    pub(super) starts: [u8; 4],
    pub(super) size: u8,
}
