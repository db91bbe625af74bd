//! The bit-sliced methods: a game in each *bit* of a vector.
//!
//! Take four games whose top cards are 2, 0, 3 and 1. We keep the low bits of those cards together,
//! 0011, and the high bits together, 1010. Each such vector is a *plane*. Comparing or moving a card in
//! all the games at once then takes a few ANDs, ORs and XORs for each plane, and a rule that applies to
//! only some games is a mask. A *stack* is all the planes of one vector's games, as [`layout`] lists them.
//!
//! There are two ways to hold a game in planes. The queue of [`pairs`] is the quicker, but needs two
//! seats that lay in step. The queue of [`cards`] plays nearly any rules. Each is a [`queue::Queue`], and
//! they share the rest: how to [`deal`], how to play in [`stages`], and how to read the [`results`].

pub mod cards;
mod deal;
mod layout;
mod numbers;
mod pack;
pub mod pairs;
mod queue;
mod results;
mod shuffle;
mod stages;
