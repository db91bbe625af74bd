//! Loops of a penalty game, by the method of Casella and others (2024).
//!
//! [`guard`] lists the *good pieces*: stretches of a pile that come back as they were. [`joins`] lays
//! them end to end.

mod guard;
pub mod joins;
