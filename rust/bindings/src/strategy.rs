//! Strategies: Python's functions, the lookahead and perfect play.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use pyanitsa_engine::cards::Card;
use pyanitsa_engine::error::Error;
use pyanitsa_engine::rules::Rules;
use pyanitsa_engine::strategy::{
    self as engine, Lookahead, PerfectPlay, Progress, Question, Sees, Strategy,
};
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PyTuple};

use crate::convert::{named, raise};
use crate::meter::watched;

#[pyclass(frozen, module = "pyanitsa._core")]
pub struct Function(Arc<engine::Function>);

#[pymethods]
impl Function {
    #[new]
    fn new(call: Py<PyAny>, sees_piles: bool, checked: Py<PyAny>) -> Self {
        let ask = move |question: Question, cards: &[Card]| {
            Python::attach(|py| ask(call.bind(py), checked.bind(py), question, cards))
                .map_err(|raised| Error::Foreign(Arc::new(raised)))
        };
        Self(engine::Function::new(Box::new(ask), sees_piles).into())
    }
}

fn ask<'py>(
    call: &Bound<'py, PyAny>,
    checked: &Bound<'py, PyAny>,
    question: Question,
    cards: &[Card],
) -> PyResult<Vec<Card>> {
    let py = call.py();
    let (table, held) = (PyList::new(py, cards)?, PyTuple::new(py, question.held)?);
    let answer = match question.piles() {
        None => call.call1((table, held))?,
        Some(piles) => {
            let piles = piles.map(|pile| PyTuple::new(py, pile)).collect::<PyResult<Vec<_>>>()?;
            call.call1((table, held, PyTuple::new(py, piles)?))?
        }
    };
    match plain_order(&answer, cards) {
        Some(order) => Ok(order),
        None => checked.call1((question.seat, cards, answer))?.extract(),
    }
}

/// The answer, if it is a list of ints that holds the same cards.
fn plain_order(answer: &Bound<'_, PyAny>, cards: &[Card]) -> Option<Vec<Card>> {
    let card = |item: Bound<PyAny>| item.cast_exact::<PyInt>().ok()?.extract().ok();
    let order: Vec<Card> = answer.cast::<PyList>().ok()?.iter().map(card).collect::<Option<_>>()?;
    let mut both = [&order, cards].concat();
    let (one, other) = both.split_at_mut(order.len());
    one.sort_unstable();
    other.sort_unstable();
    (one == other).then_some(order)
}

#[pyclass(frozen, module = "pyanitsa._core")]
pub struct Solved(Arc<PerfectPlay>);

#[pymethods]
impl Solved {
    #[new]
    fn new(
        py: Python<'_>,
        deck: Vec<Card>,
        #[pyo3(from_py_with = named)] rules: Rules,
        is_free: [bool; 2],
        threads: usize,
        report: Py<PyAny>,
    ) -> PyResult<Self> {
        let settled = Progress::default();
        let show = |py: Python| report.call1(py, (settled.load(Relaxed),)).map(drop);
        let solved = watched(py, show, |stop| {
            PerfectPlay::solve(rules, &deck, is_free, threads, &settled, stop)
        });
        Ok(Self(solved?.into()))
    }

    fn wins(&self, first_pile: usize) -> (usize, usize) {
        self.0.wins(first_pile).into()
    }

    fn winner(&self, first: Vec<Card>, second: Vec<Card>) -> PyResult<Option<usize>> {
        self.0.winner([&first, &second]).map_err(raise)
    }
}

#[derive(FromPyObject)]
enum AnyStrategy<'py> {
    Function(PyRef<'py, Function>),
    Solved(PyRef<'py, Solved>),
    Lookahead {
        rollouts: u32,
        #[pyo3(from_py_with = named)]
        sees: Sees,
    },
}

#[pyclass(frozen, from_py_object, module = "pyanitsa._core")]
#[derive(Clone)]
pub struct Strategies(pub Arc<engine::Strategies>);

#[pymethods]
impl Strategies {
    #[new]
    fn new(by_seat: Vec<Option<AnyStrategy>>, has_shortcuts: bool) -> Self {
        let strategy = |strategy| match strategy {
            AnyStrategy::Function(function) => Strategy::Function(function.0.clone()),
            AnyStrategy::Solved(solved) => Strategy::Perfect(solved.0.clone()),
            AnyStrategy::Lookahead { rollouts, sees } => {
                Strategy::Lookahead(Lookahead { rollouts, sees })
            }
        };
        let by_seat = by_seat.into_iter().map(|seat| seat.map(strategy)).collect();
        Self(engine::Strategies::new(by_seat, has_shortcuts).into())
    }
}
