//! Searches many positions at once, each on one thread. Even a single game keeps every worker busy.

use std::iter;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result};
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::Scope;
use super::appraisal::Appraisal;
use crate::engine::{Engine, Evaluation};
use crate::rules::{Game, Reason};
use crate::search::Limits;

pub(crate) struct Workers {
    pool: ThreadPool,
    shared: Arc<Shared>,
}

struct Shared {
    /// One for each of the pool's threads, so no lock is ever contended.
    engines: Vec<Mutex<Engine>>,
    limits: Limits,
}

/// The appraisals of one game's positions, in order, while they are being made.
pub(crate) struct Pending(Vec<Receiver<Appraisal>>);

impl Workers {
    pub(crate) fn start(
        count: usize,
        hash_megabytes: usize,
        evaluation: &Evaluation,
        limits: Limits,
    ) -> Result<Self> {
        let new_engine = |_| {
            let mut engine = Engine::new();
            engine.set_evaluation(evaluation.clone());
            engine.set_hash_size(hash_megabytes).map(|()| Mutex::new(engine))
        };
        let engines = (0..count).map(new_engine).collect::<Result<_, _>>()?;
        let pool = ThreadPoolBuilder::new().num_threads(count).build().context("cannot start the workers")?;
        Ok(Self { pool, shared: Arc::new(Shared { engines, limits }) })
    }

    /// Positions are taken up in the order in which they are submitted.
    pub(crate) fn submit(&self, game: &Game, scope: Scope) -> Pending {
        let game = Arc::new(game.clone());
        let submit_position = |ply| {
            let (game, shared) = (Arc::clone(&game), Arc::clone(&self.shared));
            let (sender, receiver) = mpsc::sync_channel(1);
            self.pool.spawn_fifo(move || _ = sender.send(shared.appraise(&position_at(&game, ply))));
            receiver
        };
        Pending(scope.plies(&game).map(submit_position).collect())
    }
}

impl Shared {
    fn appraise(&self, game: &Game) -> Appraisal {
        let engine = &self.engines[rayon::current_thread_index().expect("this runs in the pool")];
        Appraisal::of(game, &mut engine.lock().unwrap_or_else(PoisonError::into_inner), &self.limits)
    }
}

impl Pending {
    /// Calls `on_position` as each one is done.
    pub(crate) fn wait(self, mut on_position: impl FnMut()) -> Result<Vec<Appraisal>> {
        let receive = |receiver: &Receiver<_>| receiver.recv().inspect(|_| on_position());
        self.0.iter().map(receive).collect::<Result<_, _>>().context("a worker has stopped")
    }
}

fn position_at(whole: &Game, ply: usize) -> Game {
    let mut game = whole.clone();
    while game.moves().len() > ply {
        game.undo();
    }
    // Only a repetition can end a game that then goes on. Without its history the position can be searched.
    let is_repeated = game.outcome().is_some_and(|outcome| outcome.reason == Reason::Repetition);
    if is_repeated && (ply < whole.moves().len() || has_passed_an_end(whole)) {
        return Game::from_setup(game.rules(), game.setup()).unwrap_or(game);
    }
    game
}

/// Such a game was played under another rule of repetition, so the last one does not end it either.
fn has_passed_an_end(whole: &Game) -> bool {
    let mut game = whole.clone();
    iter::from_fn(|| game.undo().map(|_| game.outcome())).any(|outcome| outcome.is_some())
}
