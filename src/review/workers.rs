//! Searches many positions at once, each on one thread. Even a single game keeps every worker busy.

use std::fmt;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::positions::Positions;
use super::{Appraisal, Review, Scope};
use crate::engine::{DEFAULT_HASH_MEGABYTES, Engine, EngineError, Evaluation, MAX_THREADS};
use crate::rules::Game;
use crate::search::{Limits, Signals};
use crate::sync::lock;

/// How often a caller who waits is asked whether to go on.
const POLL_PERIOD: Duration = Duration::from_millis(10);
const NODES_PER_MEGABYTE: u64 = 1 << 16;
const MAX_SUITED_MEGABYTES: u64 = 128;

/// Threads that review games and positions. Under a limit of nodes or depth, the results do not depend on their
/// number.
///
/// ```
/// use hnefi::review::{Scope, Workers};
/// use hnefi::{Evaluation, Game, Limits, Rules};
///
/// let workers = Workers::start(2, 1, &Evaluation::default(), Limits::default().nodes(1000))?;
/// let games = Rules::presets().take(3).map(Game::new);
/// let pending: Vec<_> = games.map(|game| workers.submit(&game, Scope::LastPosition)).collect();
/// for review in pending {
///     println!("{}", review.wait(|| {})?.appraisals()[0].lines[0].score);
/// }
/// # Ok::<(), hnefi::EngineError>(())
/// ```
pub struct Workers {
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

/// A review that [`Workers`] are making. It may outlive them. To drop it is to stop its searches.
#[derive(Debug)]
pub struct Pending {
    review: Review,
    /// Each with the number of moves before its position.
    appraisals: Receiver<(usize, Result<Appraisal, EngineError>)>,
    count: usize,
    cancel: StopOnDrop,
}

#[derive(Debug, Default)]
struct StopOnDrop(Signals);

impl Workers {
    /// Starts so many threads, each with a table of this size, to search every position within `limits`.
    ///
    /// # Errors
    /// If a number is out of range, the limits would never end a search, or the system refuses the memory or the
    /// threads, as WebAssembly does.
    pub fn start(
        threads: usize,
        hash_megabytes: usize,
        evaluation: &Evaluation,
        limits: Limits,
    ) -> Result<Self, EngineError> {
        if !(1..=MAX_THREADS).contains(&threads) {
            return Err(EngineError::ThreadsOutOfRange);
        }
        if !limits.is_finite() {
            return Err(EngineError::NoLimit);
        }
        let shared =
            Shared { free_engines: Mutex::default(), hash_megabytes, evaluation: evaluation.clone(), limits };
        // A table that the machine cannot give is refused before any input is read.
        let first = shared.engine()?;
        lock(&shared.free_engines).push(first);
        // Without a handler a worker's panic would abort the process. This way it reaches whoever waits.
        let pool = ThreadPoolBuilder::new().num_threads(threads).panic_handler(drop).build();
        let pool = pool.map_err(|error| EngineError::ThreadsRefused(error.to_string()))?;
        Ok(Self { pool, shared: Arc::new(shared) })
    }

    /// The megabytes of table that suit these limits. It is cleared for each position, so one larger than a search
    /// can fill only costs time.
    pub fn hash_size_for(limits: &Limits) -> usize {
        let suited = |nodes: u64| nodes.div_ceil(NODES_PER_MEGABYTE).clamp(1, MAX_SUITED_MEGABYTES) as usize;
        limits.nodes.map_or(DEFAULT_HASH_MEGABYTES, suited)
    }

    /// Returns at once. Positions are taken up in the order in which they are submitted.
    pub fn submit(&self, game: &Game, scope: Scope) -> Pending {
        let positions = Arc::new(Mutex::new(Positions::new(game, scope)));
        let ((sender, appraisals), count) = (mpsc::channel(), scope.plies(game).count());
        let pending =
            Pending { review: Review::begin(game, scope), appraisals, count, cancel: StopOnDrop::default() };
        for _ in 0..count {
            let (positions, shared) = (Arc::clone(&positions), Arc::clone(&self.shared));
            let (sender, signals) = (sender.clone(), pending.cancel.0.clone());
            self.pool.spawn_fifo(move || {
                let (ply, game) = lock(&positions).next().expect("there is a task for each position");
                if let Some(appraisal) = shared.appraise(&game, &signals).transpose() {
                    _ = sender.send((ply, appraisal));
                }
            });
        }
        pending
    }
}

impl fmt::Debug for Workers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Workers").field("threads", &self.pool.current_num_threads()).finish_non_exhaustive()
    }
}

impl Shared {
    fn appraise(&self, game: &Game, signals: &Signals) -> Result<Option<Appraisal>, EngineError> {
        let mut engine = self.engine()?;
        let appraisal = Appraisal::of(game, &mut engine, &self.limits, || signals.is_stopped());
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
    /// Waits for the review, and calls `on_position` as each of its positions is done.
    ///
    /// # Errors
    /// If the machine cannot give another worker its table.
    pub fn wait(self, on_position: impl FnMut()) -> Result<Review, EngineError> {
        Ok(self.wait_until(|| false, on_position)?.expect("nothing stops it"))
    }

    /// The same, but it gives `None` once `should_stop` returns true. That is asked on this thread, before each
    /// position and every 10 ms.
    ///
    /// # Errors
    /// As for [`wait`](Self::wait).
    pub fn wait_until(
        mut self,
        mut should_stop: impl FnMut() -> bool,
        mut on_position: impl FnMut(),
    ) -> Result<Option<Review>, EngineError> {
        let mut appraisals = Vec::with_capacity(self.count);
        while appraisals.len() < self.count {
            if should_stop() {
                return Ok(None);
            }
            match self.appraisals.recv_timeout(POLL_PERIOD) {
                Ok((ply, appraisal)) => {
                    appraisals.push((ply, appraisal?));
                    on_position();
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => panic!("a worker has panicked"),
            }
        }
        appraisals.sort_by_key(|&(ply, _)| ply);
        appraisals.into_iter().for_each(|(_, appraisal)| self.review.push(appraisal));
        Ok(Some(self.review))
    }
}

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.stop();
    }
}
