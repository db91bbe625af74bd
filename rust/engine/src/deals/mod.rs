//! Where deals come from, and the form in which methods and sinks see them.

mod arrangements;
mod batch;
mod classes;
mod fillings;
mod first_pass;
mod given;
mod group;
mod mergeable;
mod merged;
mod multiset;
mod packing;
mod sample;
mod source;
mod turned;

pub use self::batch::{Batch, Deals};
pub use self::given::Pack;
pub use self::source::{
    BLOCK, Emit, MAX_GAMES, Source, games_per_chunk, rows_per_block, rows_per_large_block,
};
pub use arrangements::Arrangements;
pub use classes::{Classes, Restorations};
pub use group::{Group, Split, Tricks};
pub use merged::Merged;
pub use multiset::advance;
pub use packing::Packing;
pub use sample::{Dealt, Sample};
pub use turned::Turned;
