use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, PoisonError};

/// A handle by which other threads steer one search. Its clones steer the same search.
///
/// ```
/// use hnefi::{Engine, Game, Limits, Rules, Signals};
///
/// let (game, signals) = (Game::new(&Rules::default()), Signals::new());
/// let report = std::thread::scope(|scope| {
///     let search = scope.spawn(|| Engine::new().search_with(&game, &Limits::default(), &signals, |_| {}));
///     signals.stop();
///     search.join().unwrap()
/// });
/// assert!(report.best_move().is_some());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Signals(Arc<State>);

#[derive(Debug, Default)]
struct State {
    stopped: AtomicBool,
    pondering: AtomicBool,
    lock: Mutex<()>,
    changed: Condvar,
}

impl Signals {
    /// Signals for a search on the engine's own time.
    pub fn new() -> Self {
        Self::default()
    }

    /// Signals for a search on the opponent's time. It ignores its time limits and does not return until
    /// [`ponder_hit`](Self::ponder_hit) or [`stop`](Self::stop).
    pub fn pondering() -> Self {
        Self(Arc::new(State { pondering: AtomicBool::new(true), ..State::default() }))
    }

    /// Ends the search, whether or not it has begun. It still gives a move.
    pub fn stop(&self) {
        self.change(&self.0.stopped, true);
    }

    /// Says that the opponent has played the move that was pondered on: the clock runs from now.
    pub fn ponder_hit(&self) {
        self.change(&self.0.pondering, false);
    }

    /// Whether [`stop`](Self::stop) has been called.
    pub fn is_stopped(&self) -> bool {
        self.0.stopped.load(Ordering::Relaxed)
    }

    pub(crate) fn is_pondering(&self) -> bool {
        self.0.pondering.load(Ordering::Relaxed)
    }

    pub(crate) fn wait_while_pondering(&self) {
        let guard = self.0.lock.lock().unwrap_or_else(PoisonError::into_inner);
        drop(self.0.changed.wait_while(guard, |()| self.is_pondering() && !self.is_stopped()));
    }

    fn change(&self, flag: &AtomicBool, value: bool) {
        // Under the lock, so that no waiter can test the flag and then miss the notice.
        let _guard = self.0.lock.lock().unwrap_or_else(PoisonError::into_inner);
        flag.store(value, Ordering::Relaxed);
        self.0.changed.notify_all();
    }
}
