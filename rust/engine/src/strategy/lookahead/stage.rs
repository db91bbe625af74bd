//! What all of a seat's rollouts on one deck have in common.

use super::worth::Worth;
use crate::cards::Ranks;
use crate::rules::AnyRules;

pub(super) struct Stage {
    pub(super) seat: usize,
    /// The real rules, but that no pickup is random.
    pub(super) rules: AnyRules,
    /// By seat, whether its pickups are imagined as random.
    pub(super) is_random: Vec<bool>,
    pub(super) ranks: Ranks,
    pub(super) worth: Worth,
}
