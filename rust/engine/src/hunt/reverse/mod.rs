//! Playing backwards: which positions could have come one battle before a given one.
//!
//! The bottom of a pile is the last trick that its owner took. [`shapes`] learns what a trick can look
//! like under the rules, and [`undo`] gives such a trick back to the seats of a [`position`].

pub mod position;
pub mod shapes;
pub mod undo;
