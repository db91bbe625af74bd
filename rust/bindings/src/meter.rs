//! Showing the progress of one long call, and holding a solver to a limit on its steps.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use pyanitsa_engine::error::Error;
use pyanitsa_engine::stop::{INTERVAL, StopCheck};
use pyo3::prelude::*;

use crate::convert::detached;

const REPORT_INTERVAL: Duration = Duration::from_millis(100);

/// The most steps allowed, and a callable that takes the steps done and that limit.
#[derive(FromPyObject)]
pub struct Meter(u64, Py<PyAny>);

/// Like [`detached`]. Steps do not depend on the clock, so every machine refuses the same questions.
pub fn metered<T: Send>(
    py: Python<'_>,
    meter: Option<Meter>,
    work: impl FnOnce(&mut StopCheck) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let Some(Meter(limit, report)) = meter else { return detached(py, work) };
    let steps = AtomicU64::new(0);
    let show = |py: Python| report.call1(py, (steps.load(Relaxed), limit)).map(drop);
    watched(py, show, |stop| {
        let is_over = || steps.load(Relaxed) > limit;
        let result = work(&mut StopCheck::new(&mut || {
            steps.fetch_add(INTERVAL as u64, Relaxed);
            is_over() || stop.ask().is_err()
        }));
        result.map_err(|error| match error {
            Error::Stopped if is_over() => Error::TooLarge(format!("more than {limit} steps")),
            other => other,
        })
    })
}

/// Like [`detached`], but calls `show` now and then, and stops if that raises.
pub fn watched<T: Send>(
    py: Python<'_>,
    show: impl Fn(Python) -> PyResult<()> + Sync,
    work: impl FnOnce(&mut StopCheck) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let (mut shown, mut raised) = (Instant::now(), None);
    let result = detached(py, |stop| {
        work(&mut StopCheck::new(&mut || {
            if raised.is_none() && shown.elapsed() >= REPORT_INTERVAL {
                raised = Python::try_attach(|py| show(py).err()).flatten();
                shown = Instant::now();
            }
            raised.is_some() || stop.ask().is_err()
        }))
    });
    raised.map_or(result, Err)
}
