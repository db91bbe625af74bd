//! The hunt for long and endless games.

use pyanitsa_engine::cards::{Card, Piles};
use pyanitsa_engine::game::Unit;
use pyanitsa_engine::hunt::{Hunt, HuntResult, Target};
use pyanitsa_engine::methods::Choice;
use pyanitsa_engine::rules::AnyRules;
use pyanitsa_engine::setup::Setup;
use pyanitsa_engine::simd::Kernel;
use pyo3::prelude::*;

use crate::convert::{any_rules, detached, duration, named, named_or_default, raise};

#[pyfunction]
#[pyo3(signature = (
    cards, rules, *, sizes, has_start, target, unit, max_battles, seed, steps, seconds, threads, kernel
))]
#[expect(clippy::too_many_arguments)]
pub fn hunt(
    py: Python<'_>,
    cards: Vec<Card>,
    #[pyo3(from_py_with = any_rules)] rules: AnyRules,
    sizes: Vec<usize>,
    has_start: bool,
    #[pyo3(from_py_with = named)] target: Target,
    #[pyo3(from_py_with = named)] unit: Unit,
    max_battles: u64,
    seed: u64,
    steps: u64,
    seconds: Option<f64>,
    threads: usize,
    #[pyo3(from_py_with = named_or_default)] kernel: Kernel,
) -> PyResult<(Option<Piles>, u64, &'static str)> {
    let setup = &Setup::new(rules, &cards, sizes, unit, max_battles).map_err(raise)?;
    let time = duration(seconds);
    let hunt =
        Hunt { setup, cards: &cards, has_start, target, seed, steps, time, threads, cap: kernel };
    let HuntResult { piles, steps } = detached(py, |stop| hunt.run(stop))?;
    Ok((piles, steps, Choice::best(setup, kernel).kernel.name()))
}
