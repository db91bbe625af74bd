//! The hunt for long and endless games.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use pyanitsa_engine::cards::Card;
use pyanitsa_engine::game::Unit;
use pyanitsa_engine::hunt::{Extent, Hunt, HuntResult, Target};
use pyanitsa_engine::methods::Choice;
use pyanitsa_engine::rules::AnyRules;
use pyanitsa_engine::setup::Setup;
use pyanitsa_engine::simd::Kernel;
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{any_rules, dict, duration, named, named_or_default, raise};
use crate::meter::watched;

/// Ctrl-C is not raised, but returned with what was found before it.
#[pyfunction]
#[pyo3(signature = (
    cards, rules, *, sizes, has_start, target, unit, max_battles, seed, steps, seconds, threads, kernel,
    report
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
    report: Py<PyAny>,
) -> PyResult<Bound<'_, PyDict>> {
    let setup = &Setup::new(rules, &cards, sizes, unit, max_battles).map_err(raise)?;
    let (time, cards, cap, progress) = (duration(seconds), &cards, kernel, &AtomicU64::new(0));
    let hunt = Hunt { setup, cards, has_start, target, seed, steps, time, threads, cap, progress };
    let show = |py: Python| report.call1(py, (progress.load(Relaxed),)).map(drop);
    let mut result = HuntResult::default();
    let interrupt = match watched(py, show, |stop| hunt.run(&mut result, stop)) {
        Err(error) if !error.is_instance_of::<PyKeyboardInterrupt>(py) => return Err(error),
        outcome => outcome.err().map(|error| error.into_value(py)),
    };
    let HuntResult { found, steps, searched } = result;
    let (piles, finder) = found.unzip();
    let extent = |&Extent { finder, length, disputes, without_upsets }: &Extent| {
        (finder.name(), length, disputes, without_upsets)
    };
    Ok(dict!(py, {
        piles: piles,
        method: finder.map(|finder| finder.name()),
        steps: steps,
        kernel: Choice::best(setup, kernel).kernel.name(),
        extents: Vec::from_iter(searched.extents.iter().map(extent)),
        undecided: searched.given_up.undecided,
        unreached: searched.given_up.unreached,
        interrupt: interrupt,
    }))
}
