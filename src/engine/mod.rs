//! The facade that every protocol and tool drives. It knows no protocol and prints nothing.

mod bench;
mod evaluation;
mod handicap;
mod level;

use std::cell::RefCell;
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use thiserror::Error;
use web_time::SystemTime;

pub(crate) use bench::{BENCH_DEPTH, bench, nodes_per_second};
pub use evaluation::Evaluation;
pub(crate) use evaluation::Explanation;
use handicap::{Handicap, Scratch};
pub use level::{Level, ParseLevelError};

use crate::cpu::CpuTier;
use crate::eval::Network;
use crate::rules::{Game, Rules};
use crate::search::{Caller, Limits, Report, Signals, Table, Team};

pub(crate) const DEFAULT_HASH_MEGABYTES: usize = 16;
pub(crate) const MAX_HASH_MEGABYTES: usize = 1 << 20;
pub(crate) const MAX_THREADS: usize = 1024;

/// Why a setting was not made, or a review not begun. The engine is left as it was.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum EngineError {
    /// The size of the table is out of range.
    #[error("the hash size must be from 1 to {MAX_HASH_MEGABYTES} MB")]
    HashOutOfRange,
    /// The machine cannot give a table of this many megabytes.
    #[error("this machine cannot give {0} MB of memory for the hash table")]
    OutOfMemory(usize),
    /// The number of threads is out of range.
    #[error("the number of threads must be from 1 to {MAX_THREADS}")]
    ThreadsOutOfRange,
    /// The system refused to start the threads, for this reason.
    #[error("the threads could not be started: {0}")]
    ThreadsRefused(String),
    /// The limits of a review are not [finite](Limits::is_finite), so its first search would never end.
    #[error("a review needs a limit of depth, nodes or time")]
    NoLimit,
}

/// A player: its threads, and what it has learned from earlier searches.
///
/// On one thread, the same searches by depth or nodes after [`new_game`](Self::new_game) give the same results.
/// A search runs on the caller's thread, which should have 1 MB of stack.
///
/// ```
/// use hnefi::{Engine, Game, Limits, Score};
///
/// let game = Game::from_fen(&"brandubh".parse()?, "7/7/7/2k4/7/5a1/7 d")?;
/// let mut engine = Engine::new();
/// engine.set_hash_size(4)?;
/// let report = engine.search(&game, &Limits::default().depth(5).lines(3));
/// assert_eq!((report.lines.len(), report.lines[0].score), (3, Score::Mate(2)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Engine {
    table: Table,
    team: Team,
    evaluation: Evaluation,
    /// The rules that the table's entries hold for, and the network in use under them.
    learned_under: Option<(Rules, Option<Arc<Network>>)>,
    handicap: Option<Handicap>,
    /// Made for the first move below full strength.
    scratch: Option<Scratch>,
    seed: Option<u64>,
}

impl Engine {
    /// An engine with one thread and a table of 16 MB, or the smallest table if even that cannot be had.
    pub fn new() -> Self {
        Self::with_table(Table::new(DEFAULT_HASH_MEGABYTES).unwrap_or_else(Table::minimal))
    }

    /// For the many engines of self-play. Its table suits searches of so many nodes: a small one is soon cleared, and
    /// stays in the processor's cache.
    pub(crate) fn for_short_searches(evaluation: &Evaluation, nodes: u64) -> Result<Self, EngineError> {
        let megabytes = nodes.div_ceil(50_000).min(64) as usize;
        let table = Table::new(megabytes).ok_or(EngineError::OutOfMemory(megabytes))?;
        Ok(Self { evaluation: evaluation.clone(), ..Self::with_table(table) })
    }

    fn with_table(table: Table) -> Self {
        Self {
            table,
            team: Team::new(CpuTier::active()),
            evaluation: Evaluation::default(),
            learned_under: None,
            handicap: None,
            scratch: None,
            seed: None,
        }
    }

    /// Replaces the transposition table by an empty one of this size.
    ///
    /// # Errors
    /// If the size is out of range, or more than the machine can give.
    pub fn set_hash_size(&mut self, megabytes: usize) -> Result<(), EngineError> {
        if !(1..=MAX_HASH_MEGABYTES).contains(&megabytes) {
            return Err(EngineError::HashOutOfRange);
        }
        if self.table.resize(megabytes) { Ok(()) } else { Err(EngineError::OutOfMemory(megabytes)) }
    }

    /// Sets how many threads search, the caller's among them. Under a limit on address space, as by `ulimit -v`, a change
    /// also stops glibc from giving any later thread of the process an arena of its own.
    ///
    /// # Errors
    /// If the number is out of range, or the system refuses the threads, as WebAssembly does all but the caller's.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), EngineError> {
        if !(1..=MAX_THREADS).contains(&threads) {
            return Err(EngineError::ThreadsOutOfRange);
        }
        self.team.resize(threads).map_err(|error| EngineError::ThreadsRefused(error.to_string()))
    }

    /// Sets how well the engine plays. Below [`Level::Max`], a search's limits can only shorten it, and its
    /// one report begins with the line that it chose, which need not be the best that it saw.
    pub fn set_level(&mut self, level: Level) {
        self.handicap = Handicap::of(level);
    }

    /// With a seed, a level below [`Level::Max`] always answers the same game with the same move. With `None`,
    /// as at first, its games vary.
    pub fn set_seed(&mut self, seed: Option<u64>) {
        self.seed = seed;
    }

    /// Sets how positions are scored. What was learned is forgotten, since its scores are the old evaluation's.
    pub fn set_evaluation(&mut self, evaluation: Evaluation) {
        self.new_game();
        self.evaluation = evaluation;
    }

    /// How positions are scored.
    pub fn evaluation(&self) -> &Evaluation {
        &self.evaluation
    }

    /// The same for its own moves, which below [`Level::Max`] are the formula's.
    pub(crate) fn playing_evaluation(&self) -> &Evaluation {
        if self.handicap.is_some() { &Evaluation::Handwritten } else { &self.evaluation }
    }

    /// Forgets all that earlier searches have learned.
    pub fn new_game(&mut self) {
        if self.learned_under.take().is_some() {
            self.table.clear();
            self.team.clear();
        }
    }

    /// Searches the game's current position on this thread and any helpers, until a limit is reached.
    pub fn search(&mut self, game: &Game, limits: &Limits) -> Report {
        self.search_with(game, limits, &Signals::new(), |_| {})
    }

    /// Searches under the control of `signals`, calling `on_progress` after each iteration at full strength.
    pub fn search_with(
        &mut self,
        game: &Game,
        limits: &Limits,
        signals: &Signals,
        mut on_progress: impl FnMut(&Report),
    ) -> Report {
        let report =
            self.play_for(Caller { signals, on_progress: &mut on_progress, on_poll: &|| {} }, game, limits);
        signals.wait_while_pondering();
        report
    }

    /// Searches until a limit is reached or `should_stop` returns true, for a caller with no other thread to stop
    /// it from. It still gives a move. `on_progress` is called as by [`search_with`](Self::search_with).
    ///
    /// `should_stop` is asked on this thread every 4,096 nodes or so, which may be thousands of times a second. One
    /// that takes more than a microsecond or two should look at a clock first.
    ///
    /// ```
    /// use hnefi::{Engine, Game, Limits, Rules};
    ///
    /// let mut turns = 0..10;
    /// let should_stop = || turns.next().is_none();
    /// let report = Engine::new().search_until(&Game::new(&Rules::default()), &Limits::default(), should_stop, |_| {});
    /// assert!(report.best_move().is_some());
    /// ```
    pub fn search_until(
        &mut self,
        game: &Game,
        limits: &Limits,
        should_stop: impl FnMut() -> bool,
        on_progress: impl FnMut(&Report),
    ) -> Report {
        until(should_stop, on_progress, |caller| self.play_for(caller, game, limits))
    }

    /// As [`search_until`](Self::search_until), but at full strength whatever the level: that holds back an
    /// opponent, not an adviser.
    pub fn analyse_until(
        &mut self,
        game: &Game,
        limits: &Limits,
        should_stop: impl FnMut() -> bool,
        on_progress: impl FnMut(&Report),
    ) -> Report {
        until(should_stop, on_progress, |caller| self.analyse_for(caller, game, limits))
    }

    /// Searches at the engine's level. It never waits, not even while it ponders.
    pub(crate) fn play_for(&mut self, caller: Caller<'_>, game: &Game, limits: &Limits) -> Report {
        let Some(handicap) = self.handicap else { return self.analyse_for(caller, game, limits) };
        let scratch = self.scratch.get_or_insert_with(Scratch::new);
        // In WebAssembly the hasher's keys are the same in every run, and only the time varies.
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(SystemTime::now()));
        handicap.search(scratch, game, limits, caller, seed)
    }

    /// The same at full strength.
    pub(crate) fn analyse_for(&mut self, caller: Caller<'_>, game: &Game, limits: &Limits) -> Report {
        let rules = game.rules();
        let may_be_supplied = !cfg!(feature = "networks");
        let is_stale = |(learned, network): &(Rules, Option<_>)| {
            learned != rules
                || may_be_supplied && network.is_none() && self.evaluation.network_for(rules).is_some()
        };
        if self.learned_under.as_ref().is_some_and(is_stale) {
            self.new_game();
        }
        let (_, network) =
            self.learned_under.get_or_insert_with(|| (rules.clone(), self.evaluation.network_for(rules)));
        self.team.search(game, &mut self.table, network.as_deref(), limits, caller)
    }

    /// The static score for the side to move, without any search; `None` once the game is over.
    pub fn evaluate(&self, game: &Game) -> Option<i32> {
        game.outcome().is_none().then(|| self.evaluation.score(game))
    }
}

/// Runs a search for a caller who steers it by callbacks alone.
fn until(
    should_stop: impl FnMut() -> bool,
    mut on_progress: impl FnMut(&Report),
    search: impl FnOnce(Caller<'_>) -> Report,
) -> Report {
    let (signals, should_stop) = (&Signals::new(), RefCell::new(should_stop));
    let on_poll = &|| {
        if !signals.is_stopped() && should_stop.borrow_mut()() {
            signals.stop();
        }
    };
    search(Caller { signals, on_progress: &mut on_progress, on_poll })
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Engine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Engine").field("hash_megabytes", &self.table.megabytes()).finish_non_exhaustive()
    }
}
