//! Building endless deals: choose the results of the battles first, and the cards afterwards.
//!
//! A [`letters::Letter`] is the result of a battle. [`words`] lists the sequences of letters that
//! could repeat for ever, pruned by their [`levels`]. Each gives a [`pattern`] of comparisons among
//! the places of a position, for which [`ranks`] chooses cards. That is a loop, and [`to_deal`] plays
//! from it back to a deal. [`stacks`] joins small loops, and [`penalty`] does so for penalty games.
//!
//! `docs/loops.md` has a worked example.

pub mod builder;
pub mod effort;
mod form;
mod letters;
mod levels;
mod listing;
pub mod pattern;
pub mod penalty;
mod rank_table;
mod ranks;
pub mod stacks;
mod to_deal;
pub mod words;
pub mod workshop;
