//! One game, its battles, and many games.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use numpy::{
    IntoPyArray, PyArray2, PyArrayMethods, PyReadonlyArray1, PyReadonlyArray2, PyReadwriteArray2,
    PyReadwriteArray3,
};
use pyanitsa_engine::cards::{Card, Piles};
use pyanitsa_engine::deals::{Pack, Sample, advance};
use pyanitsa_engine::game::{self, Cycle, Fate, Game, State, Unit};
use pyanitsa_engine::job::{Many, Results};
use pyanitsa_engine::rules::{AnyRules, Rules};
use pyanitsa_engine::setup::Setup;
use pyanitsa_engine::simd::Kernel;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{any_rules, detached, dict, named_or_default, raise};
use crate::meter::watched;

pub fn cycle_fields(cycle: Cycle) -> (u64, Piles, usize) {
    (cycle.length, cycle.piles, cycle.leader)
}

#[pyfunction]
pub fn play(
    py: Python<'_>,
    piles: Piles,
    #[pyo3(from_py_with = any_rules)] rules: AnyRules,
    deck: Vec<Card>,
    seed: u64,
    max_battles: u64,
) -> PyResult<Bound<'_, PyDict>> {
    let Game { fate, state, cycle } =
        detached(py, |stop| game::play(&piles, &rules, &deck, seed, max_battles, stop))?;
    let places = if let Fate::Ended(places, _) = fate { Some(places) } else { None };
    let cycle_length = cycle.as_ref().map(|cycle| cycle.length);
    Ok(dict!(py, {
        outcome: fate.outcome().name(),
        winner: places.and_then(|places| places.winner()),
        drunkard: places.and_then(|places| places.drunkard()),
        // A list of bytes would arrive as `bytes`.
        places: places.map(|places| Vec::from_iter(places.by_seat().iter().map(|&p| u16::from(p)))),
        battles: state.counters.battles,
        disputes: state.counters.disputes,
        cards_played: state.counters.cards_played,
        deepest_dispute: state.counters.deepest_dispute,
        lead_changes: state.lead_changes,
        cycle_start: cycle_length.map(|length| state.counters.battles - length),
        cycle_length: cycle_length,
        piles: state.piles(),
        fewest_held: Vec::from_iter(state.players.iter().map(|player| player.fewest_held)),
        cycle: cycle.map(cycle_fields),
    }))
}

#[pyclass(module = "pyanitsa._core")]
pub struct Replay {
    state: State,
    rules: AnyRules,
    battles: u64,
}

#[pymethods]
impl Replay {
    #[new]
    fn new(
        piles: Piles,
        #[pyo3(from_py_with = any_rules)] rules: AnyRules,
        deck: Vec<Card>,
        seed: u64,
        battles: u64,
    ) -> PyResult<Self> {
        let state = State::checked(&piles, &rules, &deck, seed).map_err(raise)?;
        Ok(Self { state, rules, battles })
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyDict>>> {
        let state = &mut self.state;
        let (leader, before) = (state.leader, state.counters);
        if state.over || before.battles == self.battles {
            return Ok(None);
        }
        state.battle(&self.rules);
        Ok(Some(dict!(py, {
            number: state.counters.battles,
            leader: leader,
            laid: Vec::from_iter(state.table.iter().map(|laid| (laid.seat, laid.card, laid.face_up))),
            disputes: state.counters.disputes - before.disputes,
            taker: state.taker,
            piles: state.piles(),
            held: Vec::from_iter(state.players.iter().map(|player| player.held() + player.bank)),
        })))
    }
}

#[pyfunction]
#[pyo3(signature = (cards, sizes, rules, *, deck, seed, start, max_battles, threads, kernel, details, report=None))]
#[expect(clippy::too_many_arguments)]
pub fn play_many<'py>(
    py: Python<'py>,
    cards: PyReadonlyArray1<'py, Card>,
    sizes: PyReadonlyArray2<'py, u16>,
    #[pyo3(from_py_with = any_rules)] rules: AnyRules,
    deck: Option<Vec<Card>>,
    seed: u64,
    start: u64,
    max_battles: u64,
    threads: usize,
    #[pyo3(from_py_with = named_or_default)] kernel: Kernel,
    details: bool,
    report: Option<Py<PyAny>>,
) -> PyResult<(&'static str, Bound<'py, PyDict>)> {
    let seats = sizes.as_array().ncols();
    let sizes: Vec<usize> = sizes.as_array().iter().map(|&size| size.into()).collect();
    let (cards, deck) = (cards.as_slice()?, deck.as_deref());
    let many = Many { cards, sizes: &sizes, seats, rules: &rules, deck, seed, start, max_battles };
    let cap = if details { Kernel::General } else { kernel };
    let done = AtomicU64::new(0);
    let show =
        |py: Python| report.iter().try_for_each(|it| it.call1(py, (done.load(Relaxed),)).map(drop));
    let Results { choice, columns, seeds } =
        watched(py, show, |stop| many.play(threads, cap, &done, stop))?;
    let by_seat = [seeds.len(), seats];
    let fields = dict!(py, {
        outcome: columns.outcome.into_pyarray(py),
        winner: columns.winner.into_pyarray(py),
        drunkard: columns.drunkard.into_pyarray(py),
        places: columns.places.into_pyarray(py).reshape(by_seat)?,
        battles: columns.battles.into_pyarray(py),
        disputes: columns.disputes.into_pyarray(py),
        cards_played: columns.cards_played.into_pyarray(py),
        cycle_start: columns.cycle_start.into_pyarray(py),
        cycle_length: columns.cycle_length.into_pyarray(py),
        seed: seeds.into_pyarray(py),
    });
    if choice.kernel == Kernel::General {
        fields.set_item("deepest_dispute", columns.deepest_dispute.into_pyarray(py))?;
        fields.set_item("lead_changes", columns.lead_changes.into_pyarray(py))?;
        fields.set_item("fewest_held", columns.fewest_held.into_pyarray(py).reshape(by_seat)?)?;
    }
    Ok((choice.kernel.name(), fields))
}

#[pyfunction]
#[pyo3(signature = (cards, sizes, rules, *, deck, seed, start, threads, battles, last, out))]
#[expect(clippy::too_many_arguments)]
pub fn held<'py>(
    py: Python<'py>,
    cards: PyReadonlyArray1<'py, Card>,
    sizes: PyReadonlyArray2<'py, u16>,
    #[pyo3(from_py_with = any_rules)] rules: AnyRules,
    deck: Option<Vec<Card>>,
    seed: u64,
    start: u64,
    threads: usize,
    battles: Vec<u64>,
    last: PyReadonlyArray1<'py, i64>,
    mut out: PyReadwriteArray3<'py, i32>,
) -> PyResult<()> {
    let seats = sizes.as_array().ncols();
    let sizes: Vec<usize> = sizes.as_array().iter().map(|&size| size.into()).collect();
    let (cards, deck, last) = (cards.as_slice()?, deck.as_deref(), last.as_slice()?);
    let (rules, out) = (&rules, out.as_slice_mut()?);
    let many = Many { cards, sizes: &sizes, seats, rules, deck, seed, start, max_battles: 0 };
    detached(py, |stop| many.held(&battles, last, out, threads, stop))
}

#[pyfunction]
pub fn arrangements(
    py: Python<'_>,
    mut cards: Vec<Card>,
    mut out: PyReadwriteArray2<'_, Card>,
) -> PyResult<()> {
    let out = out.as_slice_mut()?;
    detached(py, |stop| {
        out.chunks_exact_mut(cards.len().max(1)).try_for_each(|row| {
            row.iter_mut().zip(&cards).for_each(|(cell, &card)| *cell = card);
            advance(&mut cards);
            stop.spend(row.len())
        })
    })
}

#[pyfunction]
pub fn shuffles(
    py: Python<'_>,
    deck: Vec<Card>,
    sizes: Vec<usize>,
    given: Piles,
    seed: u64,
    start: u64,
    count: usize,
) -> PyResult<Bound<'_, PyArray2<Card>>> {
    let cards = detached(py, |stop| {
        let setup =
            Setup::new(AnyRules::Battles(Rules::default()), &deck, sizes, Unit::Battles, 1)?;
        let sample = Sample::new(Pack::new(&setup, &deck, &given)?, &setup.sizes, seed, 0);
        sample.shuffles(&setup.ranks, start, count, stop)
    })?;
    cards.into_pyarray(py).reshape([count, deck.len()])
}
