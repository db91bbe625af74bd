//! Censuses and samples.

use std::collections::BTreeMap;
use std::sync::Arc;

use num_bigint::BigUint;
use numpy::{IntoPyArray, PyArray2, PyArrayMethods};
use pyanitsa_engine::cards::{Card, Piles};
use pyanitsa_engine::game::{Outcome, Unit};
use pyanitsa_engine::job::{self as engine, Attempt, Cut, Found, PATH_BITS, PIECES, Scope, Shard};
use pyanitsa_engine::rules::AnyRules;
use pyanitsa_engine::setup::Setup;
use pyanitsa_engine::simd::Kernel;
use pyanitsa_engine::sink::{
    self, By, CameTo, Counts, Cycles, Differences, Groups, Join, Moments, Totals, Wanted, Witness,
};
use pyo3::exceptions::{PyTimeoutError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{any_rules, detached, dict, duration, named, named_or_default, raise};
use crate::game::{CycleFields, cycle_fields};
use crate::strategy::Strategies;

#[pyclass(frozen, module = "pyanitsa._core")]
pub struct Job(Arc<engine::Job>);

#[pyclass(module = "pyanitsa._core")]
pub struct Matches(Found);

#[derive(FromPyObject)]
struct Task {
    #[pyo3(from_py_with = as_shard)]
    shard: Shard,
    start: u64,
    stop: u64,
    seconds: Option<f64>,
    threads: usize,
    method: String,
    #[pyo3(from_py_with = named)]
    kernel: Kernel,
    limit: Option<f64>,
    pieces: Option<(u64, u64)>,
}

type CycleCounts = Vec<(CycleFields, BigUint)>;
type GroupFields<'py> = Vec<(Option<i64>, Bound<'py, PyDict>)>;
type Spans = Vec<(BigUint, BigUint)>;
type Changes = (Vec<([CameTo; 2], BigUint)>, BTreeMap<i64, BigUint>);

fn as_shard(value: &Bound<'_, PyAny>) -> PyResult<Shard> {
    let (index, count) = value.extract()?;
    Shard::new(index, count).map_err(raise)
}

#[pyfunction]
#[pyo3(signature = (cut, *, deck, rules, sizes, given, unit, max_battles, games, seed, in_order=false, strategies=None))]
#[expect(clippy::too_many_arguments)]
pub fn job(
    cut: &str,
    deck: Vec<Card>,
    #[pyo3(from_py_with = any_rules)] rules: AnyRules,
    sizes: Vec<usize>,
    given: Piles,
    #[pyo3(from_py_with = named)] unit: Unit,
    max_battles: u64,
    games: Option<u64>,
    seed: Option<u64>,
    in_order: bool,
    strategies: Option<Strategies>,
) -> PyResult<Option<Job>> {
    let Some(&cut) = Cut::ALL.iter().find(|known| known.name() == cut) else { return Ok(None) };
    let scope = match (games, seed.unwrap_or(0)) {
        (None, _) => Scope::Census,
        (Some(games), seed) if in_order => Scope::OneDeal { games, seed },
        (Some(games), seed) => Scope::Sample { games, seed },
    };
    let mut setup = Setup::new(rules, &deck, sizes, unit, max_battles).map_err(raise)?;
    setup.strategies = strategies.map(|strategies| strategies.0);
    Ok(engine::Job::new(setup, &given, scope, cut).map_err(raise)?.map(|job| Job(job.into())))
}

#[pymethods]
impl Job {
    #[getter]
    fn cut(&self) -> &'static str {
        self.0.cut.name()
    }

    #[getter]
    fn deals(&self) -> BigUint {
        self.0.deals()
    }

    #[getter]
    fn pieces_per_chunk(&self) -> BigUint {
        if self.0.cut == Cut::Tree1 { BigUint::from(1u8) << PATH_BITS } else { PIECES.into() }
    }

    fn chunks(&self, #[pyo3(from_py_with = as_shard)] shard: Shard) -> u64 {
        self.0.chunks(shard)
    }

    fn choices(
        &self,
        #[pyo3(from_py_with = named_or_default)] kernel: Kernel,
    ) -> Vec<(&'static str, &'static str)> {
        self.0.choices(kernel).iter().map(|it| (it.method.name(), it.kernel.name())).collect()
    }

    fn count<'py>(&self, py: Python<'py>, task: Task) -> PyResult<(u64, Bound<'py, PyDict>)> {
        let (reached, counts) = self.run(py, task, || Counts::new(self.0.setup.sizes.len()))?;
        Ok((reached, self.count_fields(py, counts)?))
    }

    fn count_paths<'py>(
        &self,
        py: Python<'py>,
        task: Task,
        spans: Vec<(BigUint, BigUint)>,
    ) -> PyResult<(Spans, Bound<'py, PyDict>)> {
        let task = self.engine_task(&task)?;
        let spans = Vec::from_iter(spans.into_iter().map(|(start, end)| start..end));
        let (done, counts) = detached(py, |stop| self.0.run_paths(&task, &spans, stop))?;
        Ok((
            done.into_iter().map(|it| (it.start, it.end)).collect(),
            self.count_fields(py, counts)?,
        ))
    }

    fn tree_seconds(&self, py: Python<'_>, task: Task) -> PyResult<f64> {
        let engine::Task { choice, time, .. } = self.engine_task(&task)?;
        detached(py, |stop| self.0.tree_seconds(choice, time.unwrap_or_default(), stop))
    }

    fn find(
        &self,
        py: Python<'_>,
        task: Task,
        #[pyo3(from_py_with = named)] outcome: Option<Outcome>,
        min_length: Option<u64>,
    ) -> PyResult<(u64, Matches)> {
        let sink = || sink::Matches::new(Wanted { outcome, min_length });
        let (reached, matches) = self.run(py, task, sink)?;
        Ok((reached, Matches(Found::new(self.0.clone(), matches.into_groups()))))
    }

    fn cycles(&self, py: Python<'_>, task: Task, limit: usize) -> PyResult<(u64, CycleCounts)> {
        let (reached, cycles) = self.run(py, task, || Cycles::new(limit))?;
        let counts = cycles.weights.into_iter();
        Ok((reached, counts.map(|(cycle, n)| (cycle_fields(cycle), self.0.scaled(n))).collect()))
    }

    fn groups<'py>(
        &self,
        py: Python<'py>,
        task: Task,
        #[pyo3(from_py_with = named)] by: By,
        weights: BTreeMap<Card, i64>,
    ) -> PyResult<(u64, GroupFields<'py>)> {
        let empty = Groups::new(&self.0.setup, by, &weights).map_err(raise)?;
        let (reached, groups) = self.run(py, task, || empty.clone())?;
        let fields = |(key, totals)| Ok((key, self.outcome_fields(py, &totals)?));
        Ok((reached, groups.into_totals().into_iter().map(fields).collect::<PyResult<_>>()?))
    }

    fn paired(
        &self,
        #[pyo3(from_py_with = any_rules)] rules: AnyRules,
        #[pyo3(from_py_with = named_or_default)] kernel: Kernel,
    ) -> PyResult<Self> {
        Ok(Self(self.0.paired(rules, kernel).map_err(raise)?.into()))
    }

    fn differences(&self, py: Python<'_>, task: Task) -> PyResult<(u64, Changes)> {
        let (reached, found) = self.run(py, task, Differences::default)?;
        let lengths = found.lengths.iter().map(|(&by, &n)| (by, self.0.scaled(n))).collect();
        let changes = found.changes.iter().map(|(&both, &n)| (both, self.0.scaled(n))).collect();
        Ok((reached, (changes, lengths)))
    }

    fn moments<'py>(
        &self,
        py: Python<'py>,
        task: Task,
    ) -> PyResult<(u64, Bound<'py, PyArray2<u64>>)> {
        let empty = Moments::new(&self.0.setup).map_err(raise)?;
        let (reached, moments) = self.run(py, task, || empty.clone())?;
        Ok((reached, moments.sums.into_pyarray(py).reshape(empty.shape())?))
    }
}

impl Job {
    fn engine_task(&self, task: &Task) -> PyResult<engine::Task> {
        let &Task { shard, start, stop, seconds, threads, ref method, kernel, .. } = task;
        let choice = (self.0.choices(kernel).into_iter())
            .find(|choice| choice.method.name() == method && choice.kernel == kernel)
            .ok_or_else(|| PyValueError::new_err(format!("the method {method:?} does not fit")))?;
        Ok(engine::Task { shard, chunks: start..stop, time: duration(seconds), threads, choice })
    }

    fn run<S: Join>(
        &self,
        py: Python,
        task: Task,
        sink: impl Fn() -> S + Send + Sync,
    ) -> PyResult<(u64, S)> {
        let (limit, pieces, task) = (task.limit, task.pieces, self.engine_task(&task)?);
        if let Some((first, end)) = pieces {
            return detached(py, |stop| self.0.run_pieces(&task, first..end, sink, stop));
        }
        match detached(py, |stop| self.0.run_within(&task, duration(limit), sink, stop))? {
            Attempt::Done(reached, sink) => Ok((reached, sink)),
            Attempt::Overdue(chunk) => Err(PyTimeoutError::new_err(chunk)),
        }
    }

    fn table(&self, weights: impl IntoIterator<Item = (u64, u128)>) -> BTreeMap<u64, BigUint> {
        let counted = weights.into_iter().filter(|&(_, weight)| weight > 0);
        counted.map(|(key, weight)| (key, self.0.scaled(weight))).collect()
    }

    fn outcome_fields<'py>(
        &self,
        py: Python<'py>,
        totals: &Totals,
    ) -> PyResult<Bound<'py, PyDict>> {
        let job = &self.0;
        let list =
            |weights: &[u128]| Vec::from_iter(weights.iter().map(|&weight| job.scaled(weight)));
        Ok(dict!(py, {
            deals: job.scaled(totals.deals),
            wins: list(&totals.wins),
            losses: list(&totals.losses),
            draws: job.scaled(totals.draws),
            endless: job.scaled(totals.endless),
            unfinished: job.scaled(totals.unfinished),
            lengths: self.table(totals.lengths.iter().map(|(&length, &n)| (length, n))),
        }))
    }

    fn count_fields<'py>(&self, py: Python<'py>, counts: Counts) -> PyResult<Bound<'py, PyDict>> {
        let (job, totals) = (&self.0, counts.totals());
        let witness = |witness: Option<Witness>| {
            let Witness { length, codes, seed, .. } = witness?;
            Some((length, job.setup.piles(&job.classes().restore(codes).next()?), seed))
        };
        let fields = self.outcome_fields(py, &totals)?;
        let places = totals.places.into_iter().map(|weights| self.table((1..).zip(weights)));
        let more = dict!(py, {
            places: Vec::from_iter(places),
            cycle_lengths: self.table(totals.cycle_lengths),
            longest: witness(counts.longest),
            shortest: witness(counts.shortest),
            endless_deal: witness(counts.endless),
        });
        fields.update(more.as_mapping())?;
        Ok(fields)
    }
}

#[pymethods]
impl Matches {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self) -> Option<Piles> {
        self.0.next()
    }
}
