//! What `hnefi/reviews.py` drives: many searches at once, a position on each thread.

use std::cell::OnceCell;
use std::num::NonZero;
use std::sync::Mutex;
use std::thread;

use hnefi::Side;
use hnefi::review::{self, Scope};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::background::lock;
use crate::errors::{RecordError, raise, refusal};
use crate::game::Game;
use crate::limits::Limit;
use crate::moves::Move;
use crate::network::Network;
use crate::record::Record;
use crate::values::{self, Object, class};

#[pyclass(module = "hnefi._native", frozen)]
pub struct Workers {
    workers: review::Workers,
    network: Network,
    #[pyo3(get)]
    threads: usize,
}

#[pymethods]
impl Workers {
    #[new]
    fn new(
        py: Python<'_>,
        limit: Limit,
        lines: usize,
        threads: Option<usize>,
        hash: Option<usize>,
        network: Network,
    ) -> PyResult<Self> {
        let limits = limit.with_lines(lines);
        if !limits.is_finite() {
            return Err(PyValueError::new_err(
                "the search would never end: give a limit, as in Limit(time=1)",
            ));
        }
        let threads = threads.unwrap_or_else(|| thread::available_parallelism().map_or(1, NonZero::get));
        let hash = hash.unwrap_or_else(|| review::Workers::hash_size_for(&limits));
        let workers = py.detach(|| review::Workers::start(threads, hash, &network.0, limits));
        Ok(Self { workers: workers.map_err(refusal)?, network, threads })
    }

    fn submit(&self, game: &Bound<'_, Game>, is_whole: bool) -> PyResult<Pending> {
        let rules = game.try_borrow()?.0.rules().clone();
        self.network.check(game.py(), &rules)?;
        let scope = if is_whole { Scope::WholeGame } else { Scope::LastPosition };
        Ok(Pending(Mutex::new(Some(self.workers.submit(&game.try_borrow()?.0, scope)))))
    }
}

/// A review that is being made. To drop it is to stop its searches.
#[pyclass(module = "hnefi._native", frozen)]
pub struct Pending(Mutex<Option<review::Pending>>);

#[pymethods]
impl Pending {
    /// Calls `on_progress` with the number of positions that are done. An exception, from it or from a signal's
    /// handler, stops the searches.
    #[pyo3(signature = (on_progress = None))]
    fn wait(&self, py: Python<'_>, on_progress: Option<Py<PyAny>>) -> PyResult<Review> {
        let pending = lock(&self.0).take().expect("it is waited for once");
        py.detach(|| {
            let (failure, mut done) = (OnceCell::new(), 0);
            let attempt = |call: &dyn Fn(Python<'_>) -> PyResult<()>| {
                _ = Python::attach(call).map_err(|error| failure.set(error));
            };
            let should_stop = || {
                attempt(&|py| py.check_signals());
                failure.get().is_some()
            };
            let review = pending.wait_until(should_stop, || {
                done += 1;
                if let Some(callback) = &on_progress {
                    attempt(&|py| callback.call1(py, (done,)).map(drop));
                }
            });
            match failure.into_inner() {
                Some(error) => Err(error),
                None => Ok(Review(review.map_err(refusal)?.expect("only a failure stops it"))),
            }
        })
    }
}

#[pyclass(module = "hnefi._native", frozen)]
pub struct Review(review::Review);

#[pymethods]
impl Review {
    fn reports<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let appraisals = self.0.appraisals().iter();
        values::tuple(py, appraisals.map(|found| values::report(py, &found.to_report(), found.side_to_move)))
    }

    fn judgements<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let judgements = self.0.judgements().iter().zip(self.0.appraisals()).map(|(judgement, before)| {
            let review::Judgement { step, side, loss, verdict, missed_win, .. } = *judgement;
            let verdict =
                verdict.map(|verdict| class!(py, "Verdict").call1((verdict.name(),))).transpose()?;
            let better = judgement.is_faulted().then(|| Move(before.lines[0].moves[0]));
            class!(py, "Judgement").call1((
                Move(step),
                values::side(py, side)?,
                loss,
                verdict,
                missed_win,
                better,
            ))
        });
        values::tuple(py, judgements)
    }

    fn summary<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = values::to_side)] side: Side,
    ) -> Object<'py> {
        let review::Summary { accuracy, inaccuracies, mistakes, blunders, missed_wins, .. } =
            self.0.summary(side);
        class!(py, "Summary").call1((accuracy, inaccuracies, mistakes, blunders, missed_wins))
    }

    fn annotate(&self, record: &mut Record) -> PyResult<()> {
        self.0.annotate(&mut record.0).map_err(raise::<RecordError>)
    }
}
