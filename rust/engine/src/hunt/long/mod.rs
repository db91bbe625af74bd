//! Longer games from long ones: the [`backwards`] search, through the [`branches`] that lead into a game.

pub mod backwards;
mod branches;
pub mod pile_model;
