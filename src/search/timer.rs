//! How long to think. This is the only place where the search reads the time.

use std::time::{Duration, Instant};

use super::{Clock, Limits, Signals};

/// The moves that the remaining time is spread over when nothing says how many are left.
const HORIZON: u32 = 25;
/// How many times its share a difficult move may take.
const MAX_OVERRUN: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Budget {
    /// No iteration begins after this, scaled by how unsure the search is, and the period.
    share: Duration,
    /// Byoyomi, which is lost unless it is used.
    period: Duration,
    /// The search is cut off here.
    hard: Duration,
}

impl Budget {
    /// `moves_left` is how many moves the side can have before the move limit.
    fn of(clock: Clock, overhead: Duration, moves_left: u32) -> Self {
        let moves = clock.moves_to_go.unwrap_or(HORIZON).min(moves_left).clamp(1, HORIZON);
        let usable = clock.remaining.saturating_sub(overhead);
        let period = clock.byoyomi.saturating_sub(overhead.saturating_sub(clock.remaining));
        // Less than the whole increment is planned, and less still on a low clock, so that a long game keeps a reserve.
        let share = (usable / moves).saturating_add((clock.increment / 2).min(usable / 16));
        let most = if moves == 1 { usable / 10 * 9 } else { usable / 2 };
        let hard = share.saturating_mul(MAX_OVERRUN).min(most);
        Self { share: share.min(hard), period, hard: hard.saturating_add(period) }
    }

    fn soft(self, percent: u32) -> Duration {
        (self.share / 100).saturating_mul(percent).saturating_add(self.period)
    }
}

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
    pub(super) fn start(limits: &Limits, signals: &'a Signals, moves_left: u32) -> Self {
        let (started, began_pondering) = (Instant::now(), signals.is_pondering());
        Self {
            signals,
            started,
            on_clock_since: (!began_pondering).then_some(started),
            began_pondering,
            budget: limits.clock.map(|clock| Budget::of(clock, limits.overhead, moves_left)),
            move_time: limits.move_time,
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

    const OVERHEAD: Duration = Duration::from_millis(10);

    fn ms(milliseconds: u64) -> Duration {
        Duration::from_millis(milliseconds)
    }

    #[test]
    fn a_move_never_plans_more_than_the_clock_holds() {
        for remaining in [0, 5, 11, 300, 60_000].map(ms) {
            for (increment, moves_to_go) in
                [(0, None), (10_000, None), (0, Some(1)), (500, Some(0)), (0, Some(40))]
            {
                let budget = Budget::of(
                    Clock { moves_to_go, ..Clock::new(remaining, ms(increment)) },
                    OVERHEAD,
                    u32::MAX,
                );
                assert!(
                    budget.soft(100) <= budget.hard && budget.hard <= remaining.saturating_sub(OVERHEAD),
                    "{budget:?}"
                );
            }
        }
    }

    #[test]
    fn a_long_game_at_the_hard_limit_stays_on_the_clock() {
        let (mut remaining, increment, lag) = (ms(1000), ms(10), ms(5));
        for _ in 0..2000 {
            let spent = Budget::of(Clock::new(remaining, increment), OVERHEAD, u32::MAX).hard + lag;
            assert!(spent < remaining);
            remaining = remaining - spent + increment;
        }
    }

    #[test]
    fn a_long_game_that_overruns_every_share_keeps_some_increments_in_hand() {
        let (mut remaining, increment) = (ms(1000), ms(10));
        for _ in 0..2000 {
            let budget = Budget::of(Clock::new(remaining, increment), OVERHEAD, u32::MAX);
            remaining = remaining - budget.soft(200).min(budget.hard) + increment;
        }
        assert!(remaining > OVERHEAD + 4 * increment, "{remaining:?}");
    }

    #[test]
    fn byoyomi_is_spent_in_full_less_the_overhead() {
        let budget = Budget::of(Clock { byoyomi: ms(1000), ..Clock::default() }, OVERHEAD, u32::MAX);
        assert_eq!([budget.soft(60), budget.soft(130), budget.hard], [ms(990); 3]);
    }

    #[test]
    fn the_last_moves_before_the_move_limit_get_more_time() {
        let share =
            |moves_left| Budget::of(Clock::new(ms(10_010), Duration::ZERO), OVERHEAD, moves_left).share;
        assert_eq!((share(150), share(5)), (ms(400), ms(2000)));
    }

    #[test]
    fn a_ponder_hit_ends_a_search_that_has_had_its_share() {
        let (limits, signals) =
            (Limits::default().clock(Clock::new(ms(25_000), Duration::ZERO)), Signals::pondering());
        let mut timer = Timer::start(&limits, &signals, u32::MAX);
        timer.started -= ms(1001);
        assert!(!timer.is_up());
        signals.ponder_hit();
        assert!(timer.is_up());
    }
}
