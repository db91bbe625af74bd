//! A solver's work, counted in steps: shown as progress, and held to a limit.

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
    let (mut steps, mut reported, mut raised) = (0, Instant::now(), None);
    let result = detached(py, |stop| {
        let result = work(&mut StopCheck::new(&mut || {
            steps += INTERVAL as u64;
            if steps <= limit && reported.elapsed() >= REPORT_INTERVAL {
                raised = Python::try_attach(|py| report.call1(py, (steps, limit)).err()).flatten();
                reported = Instant::now();
            }
            steps > limit || raised.is_some() || stop.ask().is_err()
        }));
        result.map_err(|error| match error {
            Error::Stopped if steps > limit => Error::TooLarge(format!("more than {limit} steps")),
            other => other,
        })
    });
    raised.map_or(result, Err)
}
