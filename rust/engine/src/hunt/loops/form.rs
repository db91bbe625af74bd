//! A *word* is a sequence of letters after which the piles have their sizes again and the same seat
//! leads. Its length is counted in layers.

pub const MOST_LAYERS: usize = 96;

/// Which words to list.
#[derive(Clone, Copy, Debug)]
pub struct Form {
    pub layers: usize,
    pub piles: [usize; 2],
    pub leader: usize,
    /// The fewest cards that each seat may hold between battles.
    pub least: [usize; 2],
    /// Whether the piles have their sizes again after each pass through them.
    pub aligned: bool,
    /// The most disputes in a battle.
    pub disputes: usize,
    /// Whether to list the words that need an upset, which no level can prune.
    pub upsets: bool,
}
