//! The odds of a deal or a deck.

use pyanitsa_engine::cards::{Card, Piles};
use pyanitsa_engine::game::Unit;
use pyanitsa_engine::odds::{WHOLE, of_deal, of_deck};
use pyanitsa_engine::rules::AnyRules;
use pyanitsa_engine::setup::Setup;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{any_rules, dict, raise};
use crate::meter::{Meter, metered};

#[pyfunction]
#[pyo3(signature = (deck, rules, *, sizes, given, in_order, meter=None))]
pub fn odds(
    py: Python<'_>,
    deck: Vec<Card>,
    #[pyo3(from_py_with = any_rules)] rules: AnyRules,
    sizes: Vec<usize>,
    given: Piles,
    in_order: bool,
    meter: Option<Meter>,
) -> PyResult<Bound<'_, PyDict>> {
    let setup = Setup::new(rules, &deck, sizes, Unit::Battles, 1).map_err(raise)?;
    let odds = metered(py, meter, |stop| match in_order {
        true => of_deal(&setup, &given, stop),
        false => of_deck(&setup, &deck, &given, stop),
    })?;
    Ok(dict!(py, {
        whole: WHOLE,
        wins: odds.wins,
        losses: odds.losses,
        draws: odds.draws,
        endless: odds.endless,
        battles: odds.battles,
        missing_battles: odds.missing_battles,
        longest_wait: odds.longest_wait,
        can_end: odds.can_end,
        positions: odds.positions,
        endless_positions: odds.endless_positions,
    }))
}
