//! The hunt for long and endless games.

use pyanitsa_engine::cards::Card;
use pyanitsa_engine::game::Unit;
use pyanitsa_engine::hunt::{self as engine, Findings, Order, Question, Schedule, Target};
use pyanitsa_engine::methods::Choice;
use pyanitsa_engine::rules::AnyRules;
use pyanitsa_engine::setup::Setup;
use pyanitsa_engine::simd::Kernel;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use pythonize::pythonize;

use crate::convert::{any_rules, detached, dict, named, named_or_default, raise};
use crate::meter::watched;

#[pyclass(frozen, module = "pyanitsa._core")]
pub struct Hunt(engine::Hunt);

#[pymethods]
impl Hunt {
    #[new]
    #[pyo3(signature = (
        cards, rules, *, sizes, has_start, target, unit, max_battles, seed, steps, seconds, kernel,
        saved=None
    ))]
    #[expect(clippy::too_many_arguments)]
    fn new(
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
        #[pyo3(from_py_with = named_or_default)] kernel: Kernel,
        #[pyo3(from_py_with = named)] saved: Option<(Schedule, f64)>,
    ) -> PyResult<Self> {
        let hunt = detached(py, |stop| {
            let setup = Setup::new(rules, &cards, sizes, unit, max_battles)?;
            let question = Question::new(setup, target, seed, steps, kernel)?;
            match saved {
                Some((saved, earlier)) => engine::Hunt::resume(question, saved, earlier, seconds),
                None => engine::Hunt::new(question, has_start, seconds, stop),
            }
        });
        hunt.map(Self)
    }

    #[getter]
    fn seconds(&self) -> f64 {
        self.0.seconds()
    }

    #[getter]
    fn steps(&self) -> u64 {
        self.0.schedule().steps()
    }

    #[getter]
    fn is_over(&self) -> bool {
        self.0.is_over()
    }

    fn schedule<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let schedule = self.0.schedule().clone();
        Ok(pythonize(py, &schedule)?)
    }

    fn found<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (question, (piles, finder)) = (&self.0.question, self.0.best().unzip());
        let searched = self.0.schedule().covered(question);
        Ok(dict!(py, {
            deal: piles,
            method: pythonize(py, &finder)?,
            kernel: Choice::best(&question.setup, question.cap).kernel.name(),
            searched: searched,
        }))
    }

    fn run(&self, py: Python<'_>, threads: usize, report: Py<PyAny>) -> PyResult<()> {
        watched(py, |py| report.call0(py).map(drop), |stop| self.0.run(threads, stop))
    }

    fn run_wave(&self, py: Python<'_>, seconds: f64) -> PyResult<Option<u64>> {
        detached(py, |stop| self.0.run_wave(1, seconds, stop))
    }

    fn order<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize(py, &self.0.order())?)
    }

    fn is_open(&self, wave: u64) -> bool {
        self.0.is_open(wave)
    }

    fn fulfil<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = named)] order: Order,
        threads: usize,
    ) -> PyResult<(u64, Bound<'py, PyAny>)> {
        let (reached, found) =
            detached(py, |stop| engine::fulfil(&self.0.question, &order, threads, stop))?;
        Ok((reached, pythonize(py, &found)?))
    }

    fn add(
        &self,
        wave: u64,
        start: u64,
        stop: u64,
        #[pyo3(from_py_with = named)] found: Findings,
    ) -> PyResult<()> {
        self.0.add(wave, start..stop, found).map_err(raise)
    }
}
