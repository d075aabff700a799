//! How long to think. This is the only place where the search reads the time.

use std::time::Duration;

use web_time::Instant;

use super::budget::{Budget, Outlook};
use super::{Limits, Signals};
use crate::rules::Game;

/// A search looks at the time too seldom to keep to less than this.
const SHORTEST_TIMED_SEARCH: Duration = Duration::from_millis(1);

#[derive(Clone)]
pub(super) struct Timer<'a> {
    signals: &'a Signals,
    started: Instant,
    /// When the engine's own clock began to run; `None` while pondering.
    on_clock_since: Option<Instant>,
    began_pondering: bool,
    budget: Option<Budget>,
    move_time: Option<Duration>,
}

impl<'a> Timer<'a> {
    pub(super) fn start(limits: &Limits, signals: &'a Signals, game: &Game) -> Self {
        let (started, began_pondering) = (Instant::now(), signals.is_pondering());
        let outlook = Outlook::at(game.rules(), game.ply());
        Self {
            signals,
            started,
            on_clock_since: (!began_pondering).then_some(started),
            began_pondering,
            budget: limits.clock.map(|clock| Budget::of(clock, limits.overhead, outlook)),
            move_time: limits.move_time,
        }
    }

    /// The limits to search under. On a clock that is all but empty, they allow a node for each millisecond left.
    pub(super) fn tighten(&self, limits: &Limits) -> Limits {
        match (limits.clock, self.budget) {
            (Some(clock), Some(budget)) if budget.hard < SHORTEST_TIMED_SEARCH && !self.began_pondering => {
                let nodes = clock.remaining.saturating_add(clock.byoyomi).as_millis() as u64;
                limits.clone().nodes(nodes.min(limits.nodes.unwrap_or(u64::MAX)))
            }
            _ => limits.clone(),
        }
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Whether the search must end now.
    pub(super) fn is_up(&mut self) -> bool {
        let limit = self.budget.map(|budget| budget.hard).into_iter().chain(self.move_time).min();
        self.signals.is_stopped()
            // After a long ponder the iteration in hand is far longer than any that the clock would have begun.
            || self.began_pondering && self.has_spent_share(100)
            || limit.is_some_and(|limit| self.own_time().is_some_and(|used| used >= limit))
    }

    /// Whether a move that deserves `percent` of the usual time has had it. Pondering counts towards it.
    pub(super) fn has_spent_share(&self, percent: u32) -> bool {
        self.is_on_clock() && self.budget.is_some_and(|budget| self.elapsed() >= budget.soft(percent))
    }

    /// Whether time saved on this move is of use later.
    pub(super) fn is_on_clock(&self) -> bool {
        self.budget.is_some() && !self.signals.is_pondering()
    }

    fn own_time(&mut self) -> Option<Duration> {
        if self.on_clock_since.is_none() && !self.signals.is_pondering() {
            self.on_clock_since = Some(Instant::now());
        }
        self.on_clock_since.map(|since| since.elapsed())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rules;
    use crate::search::Clock;

    #[test]
    fn a_ponder_hit_ends_a_search_that_has_had_its_share() {
        let (limits, signals) = (
            Limits::default().clock(Clock::new(Duration::from_secs(25), Duration::ZERO)),
            Signals::pondering(),
        );
        let mut timer = Timer::start(&limits, &signals, &Game::new(&Rules::default()));
        timer.started -= Duration::from_secs(1);
        assert!(!timer.is_up());
        signals.ponder_hit();
        assert!(timer.is_up());
    }
}
