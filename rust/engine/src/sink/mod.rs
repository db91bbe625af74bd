//! What becomes of each game's result.

mod breakdown;
mod columns;
mod counts;
mod cycles;
mod differences;
mod hands;
mod matches;
mod moments;
mod tally;
mod traits;

pub use self::traits::{Join, Played, Sink};
pub use breakdown::{By, Groups};
pub use columns::{ColumnWriter, Columns};
pub use counts::{Counts, Totals, Witness};
pub use cycles::Cycles;
pub use differences::{CameTo, Differences};
pub use matches::{Matches, Wanted};
pub use moments::Moments;
