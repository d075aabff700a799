//! Searches many positions at once, each on one thread. Even a single game keeps every worker busy.

use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::Scope;
use super::appraisal::Appraisal;
use super::positions::Positions;
use crate::engine::{Engine, EngineError, Evaluation};
use crate::records::Record;
use crate::rules::Game;
use crate::search::Limits;

pub(crate) struct Workers {
    pool: ThreadPool,
    shared: Arc<Shared>,
}

struct Shared {
    /// One is made only when a position finds none free, so memory follows the work and not the threads.
    free_engines: Mutex<Vec<Engine>>,
    hash_megabytes: usize,
    evaluation: Evaluation,
    limits: Limits,
}

/// The appraisals of one game's positions, while they are being made.
pub(crate) struct Pending {
    /// Each with the number of moves before its position.
    appraisals: Receiver<(usize, Result<Appraisal, EngineError>)>,
    count: usize,
}

impl Workers {
    pub(crate) fn start(
        count: usize,
        hash_megabytes: usize,
        evaluation: &Evaluation,
        limits: Limits,
    ) -> Result<Self> {
        let shared =
            Shared { free_engines: Mutex::default(), hash_megabytes, evaluation: evaluation.clone(), limits };
        // A table that the machine cannot give is refused before any input is read.
        let first = shared.engine()?;
        lock(&shared.free_engines).push(first);
        let pool = ThreadPoolBuilder::new().num_threads(count).build().context("cannot start the workers")?;
        Ok(Self { pool, shared: Arc::new(shared) })
    }

    /// Positions are taken up in the order in which they are submitted.
    pub(crate) fn submit(&self, record: &Record, scope: Scope) -> Pending {
        let positions = Arc::new(Mutex::new(Positions::new(record.first_position(), &record.game, scope)));
        let ((sender, appraisals), count) = (mpsc::channel(), scope.plies(&record.game).count());
        for _ in 0..count {
            let (positions, shared, sender) =
                (Arc::clone(&positions), Arc::clone(&self.shared), sender.clone());
            self.pool.spawn_fifo(move || {
                let (ply, game) = lock(&positions).next().expect("there is a task for each position");
                _ = sender.send((ply, shared.appraise(&game)));
            });
        }
        Pending { appraisals, count }
    }
}

impl Shared {
    fn appraise(&self, game: &Game) -> Result<Appraisal, EngineError> {
        let mut engine = self.engine()?;
        let appraisal = Appraisal::of(game, &mut engine, &self.limits);
        lock(&self.free_engines).push(engine);
        Ok(appraisal)
    }

    /// Engines are made one at a time, so that each check of the free memory sees the tables before it.
    fn engine(&self) -> Result<Engine, EngineError> {
        let mut free = lock(&self.free_engines);
        if let Some(engine) = free.pop() {
            return Ok(engine);
        }
        let mut engine = Engine::new();
        engine.set_evaluation(self.evaluation.clone());
        engine.set_hash_size(self.hash_megabytes).map(|()| engine)
    }
}

impl Pending {
    /// Gives them in the game's order, and calls `on_position` as each one is done.
    pub(crate) fn wait(self, mut on_position: impl FnMut()) -> Result<Vec<Appraisal>> {
        let mut appraisals = Vec::with_capacity(self.count);
        for _ in 0..self.count {
            let (ply, appraisal) = self.appraisals.recv().context("a worker has stopped")?;
            appraisals.push((ply, appraisal.context("lower --hash or --concurrency")?));
            on_position();
        }
        appraisals.sort_by_key(|&(ply, _)| ply);
        Ok(appraisals.into_iter().map(|(_, appraisal)| appraisal).collect())
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
