//! What `hnefi/engine.py` drives: an engine that is lent to a thread for each search.

use std::sync::{Arc, Mutex, OnceLock};
use std::thread::JoinHandle;
use std::{mem, process};

use hnefi::{Level, Report, Side, Signals};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::background::{self, Inbox, StopOnDrop, lock};
use crate::errors::{EngineError, illegal, raise, refusal};
use crate::game::Game;
use crate::limits::Limit;
use crate::moves::Move;
use crate::network::Network;
use crate::values::{self, Object};

#[pyclass(module = "hnefi._native", frozen)]
pub struct Engine {
    threads: usize,
    hash: usize,
    level: Level,
    seed: Option<u64>,
    network: Network,
    /// With the process that it belongs to. It is locked only without the GIL.
    state: Mutex<(State, u32)>,
}

#[derive(Default)]
enum State {
    /// Not made yet, or lost to a panic or a fork. The next use makes one.
    #[default]
    Absent,
    Idle(Box<hnefi::Engine>),
    /// The signals are stopped once the search has ended or is about to, and the thread then gives the engine back.
    Lent(Signals, JoinHandle<Box<hnefi::Engine>>),
}

#[pymethods]
impl Engine {
    #[new]
    fn new(
        py: Python<'_>,
        threads: usize,
        hash: usize,
        level: &str,
        seed: Option<u64>,
        network: Network,
    ) -> PyResult<Self> {
        let level = level.parse().map_err(raise::<PyValueError>)?;
        let state = Mutex::new((State::Absent, process::id()));
        let engine = Self { threads, hash, level, seed, network, state };
        // Settings that cannot be had are refused now, and not at the first search.
        engine.with_idle(py, |_| {})?;
        Ok(engine)
    }

    /// Plays at the engine's level, unless it is an analysis.
    #[pyo3(signature = (game, limit, lines, root_moves, *, is_analysis = false, tells_progress = true))]
    fn start(
        &self,
        game: &Bound<'_, Game>,
        limit: Limit,
        lines: usize,
        root_moves: Vec<Move>,
        is_analysis: bool,
        tells_progress: bool,
    ) -> PyResult<Search> {
        let (py, game) = (game.py(), game.try_borrow()?.0.clone());
        self.network.check(py, game.rules())?;
        for &Move(step) in &root_moves {
            game.captures(step).map_err(|cause| illegal(step, cause))?;
        }
        let limits = limit.with_lines(lines).first_moves(root_moves.iter().map(|step| step.0));
        if !limits.is_finite() && !is_analysis && self.level == Level::Max {
            return Err(PyValueError::new_err(
                "the search would never end: give a limit, as in Limit(time=1), or use analysis()",
            ));
        }

        let ((sender, progress), stop) = (Inbox::new(), StopOnDrop::default());
        let (signals, result) = (stop.0.clone(), Arc::new(OnceLock::new()));
        let search = Search { turn: game.side_to_move(), progress, result: Arc::clone(&result), stop };
        let run = move |mut engine: Box<hnefi::Engine>, signals: Signals| {
            // Dropped before the sender even in a panic, so whoever has heard the end finds the engine free.
            let (sender, ending) = (sender, StopOnDrop(signals));
            let should_stop = || ending.0.is_stopped();
            let on_progress = |report: &Report| _ = tells_progress.then(|| sender.send(report.clone()));
            _ = result.set(if is_analysis {
                engine.analyse_until(&game, &limits, should_stop, on_progress)
            } else {
                engine.search_until(&game, &limits, should_stop, on_progress)
            });
            engine
        };
        self.with_engine(py, |engine| {
            Ok((State::Lent(signals.clone(), background::spawn(|| run(engine, signals))?), search))
        })
    }

    fn evaluate(&self, game: &Bound<'_, Game>) -> PyResult<Option<i32>> {
        let (py, game) = (game.py(), game.try_borrow()?.0.clone());
        self.network.check(py, game.rules())?;
        self.with_idle(py, |engine| background::with_stack(|| engine.evaluate(&game)))
    }

    fn new_game(&self, py: Python<'_>) -> PyResult<()> {
        self.with_idle(py, hnefi::Engine::new_game)
    }
}

impl Engine {
    fn with_idle<R: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut hnefi::Engine) -> R + Send,
    ) -> PyResult<R> {
        self.with_engine(py, |mut engine| {
            let result = work(&mut engine);
            Ok((State::Idle(engine), result))
        })
    }

    /// Hands the engine to `work`, which says where it has put it.
    fn with_engine<R: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(Box<hnefi::Engine>) -> PyResult<(State, R)> + Send,
    ) -> PyResult<R> {
        py.detach(|| {
            let (state, owner) = &mut *lock(&self.state);
            if mem::replace(owner, process::id()) != *owner {
                // A forked child has none of its parent's threads, and would wait for them for ever.
                mem::forget(mem::take(state));
            }
            if matches!(state, State::Lent(signals, _) if !signals.is_stopped()) {
                return Err(EngineError::new_err(
                    "the engine is searching: stop that, or use another Engine",
                ));
            }
            let engine = match mem::take(state) {
                State::Absent => None,
                State::Idle(engine) => Some(engine),
                State::Lent(_, thread) => thread.join().ok(),
            };
            let result;
            (*state, result) = work(engine.map_or_else(|| self.build().map_err(refusal), Ok)?)?;
            Ok(result)
        })
    }

    fn build(&self) -> Result<Box<hnefi::Engine>, hnefi::EngineError> {
        let mut engine = Box::new(hnefi::Engine::new());
        engine.set_hash_size(self.hash)?;
        engine.set_threads(self.threads)?;
        engine.set_level(self.level);
        engine.set_seed(self.seed);
        engine.set_evaluation(self.network.0.clone());
        Ok(engine)
    }
}

/// A search in progress. To drop it is to stop it.
#[pyclass(module = "hnefi._native", frozen)]
pub struct Search {
    turn: Side,
    progress: Inbox<Report>,
    /// Set before the progress ends.
    result: Arc<OnceLock<Report>>,
    stop: StopOnDrop,
}

#[pymethods]
impl Search {
    /// Waits for the report of the next iteration, or gives `None` at the end.
    fn next_report<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.progress.receive(py)?.map(|report| values::report(py, &report, self.turn)).transpose()
    }

    fn wait<'py>(&self, py: Python<'py>) -> Object<'py> {
        while self.progress.receive(py)?.is_some() {}
        values::report(py, self.result.get().ok_or_else(background::panicked)?, self.turn)
    }

    fn stop(&self) {
        self.stop.0.stop();
    }
}
