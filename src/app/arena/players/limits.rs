use std::fmt;
use std::num::NonZeroU32;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::notation::Excerpt;

/// The longest time that any setting may name: thirty days.
pub(super) const MAX_MILLISECONDS: u64 = 30 * 24 * 3600 * 1000;

/// An engine that is told to think for a time answers just after it, so some overrun is no fault.
const MOVETIME_MARGIN_MS: u64 = 250;

/// How long an engine may think. It has a clock or a time for each move, or neither, but never both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Allowance {
    pub clock: Option<TimeControl>,
    pub movetime_ms: Option<u64>,
    pub nodes: Option<u64>,
    pub depth: Option<u64>,
    pub margin_ms: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct TimeControl {
    base_ms: u64,
    increment_ms: u64,
    /// The base is added again after each run of this many moves.
    moves: Option<NonZeroU32>,
}

/// One side's clock during a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GameClock {
    pub left: Duration,
    pub increment: Duration,
    /// Until more time is added, the next move included.
    pub moves_to_go: Option<u32>,
    control: TimeControl,
}

impl Allowance {
    /// The time after which a move loses the game, if the engine is timed.
    pub(super) fn allowance(&self, clock: Option<GameClock>) -> Option<Duration> {
        let margin = |default| Duration::from_millis(self.margin_ms.unwrap_or(default));
        let fixed = self.movetime_ms.map(|time| Duration::from_millis(time) + margin(MOVETIME_MARGIN_MS));
        clock.map(|clock| clock.left + margin(0)).or(fixed)
    }

    /// The limits as the command line spells them.
    pub(crate) fn settings(&self) -> String {
        let clock = self.clock.map(|control| format!("tc={control}"));
        let others = [("movetime", self.movetime_ms), ("nodes", self.nodes), ("depth", self.depth)];
        let others = others.into_iter().filter_map(|(key, value)| Some(format!("{key}={}", value?)));
        clock.into_iter().chain(others).collect::<Vec<_>>().join(" ")
    }
}

impl TimeControl {
    /// Reads `[MOVES/][MINUTES:]SECONDS[+INCREMENT]`.
    pub(super) fn parse(text: &str) -> Result<Self> {
        let (moves, times) = text.split_once('/').map_or((None, text), |(moves, times)| (Some(moves), times));
        let moves = moves.map(|moves| moves.trim().parse().ok().context("a count of moves is 1 or more"));
        let (base, increment) = times.split_once('+').unwrap_or((times, "0"));
        let (minutes, seconds) = base.split_once(':').unwrap_or(("0", base));
        let minutes: u16 =
            minutes.trim().parse().ok().context("the minutes of a clock are a whole number")?;
        let base_ms = 60_000 * u64::from(minutes) + parse_seconds(seconds)?;
        ensure!(base_ms > 0, "the clock must start with some time on it");
        Ok(Self { base_ms, increment_ms: parse_seconds(increment)?, moves: moves.transpose()? })
    }

    pub(crate) fn start(self) -> GameClock {
        GameClock {
            left: Duration::from_millis(self.base_ms),
            increment: Duration::from_millis(self.increment_ms),
            moves_to_go: self.moves.map(NonZeroU32::get),
            control: self,
        }
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(moves) = self.moves {
            write!(f, "{moves}/")?;
        }
        write!(f, "{}+{}", self.base_ms as f64 / 1000.0, self.increment_ms as f64 / 1000.0)
    }
}

impl GameClock {
    pub(crate) fn charge(&mut self, elapsed: Duration) {
        self.left = self.left.saturating_sub(elapsed).saturating_add(self.increment);
        self.moves_to_go = self.moves_to_go.map(|moves| moves - 1);
        if self.moves_to_go == Some(0) {
            let period = self.control.start();
            (self.left, self.moves_to_go) = (self.left.saturating_add(period.left), period.moves_to_go);
        }
    }

    /// A time for one move, for an engine that cannot read a clock. It never takes more than half.
    pub(super) fn share(self) -> Duration {
        (self.left / self.moves_to_go.unwrap_or(25) + self.increment * 3 / 4).min(self.left / 2)
    }
}

/// Reads a number of seconds, and gives milliseconds.
pub(crate) fn parse_seconds(text: &str) -> Result<u64> {
    let milliseconds = text.trim().parse::<f64>().ok().map(|seconds| seconds * 1000.0);
    let milliseconds =
        milliseconds.filter(|&time| time == 0.0 || (1.0..=MAX_MILLISECONDS as f64).contains(&time));
    milliseconds.map(|time| time.round() as u64).with_context(|| {
        format!("{} is not a number of seconds from 0.001 to {}", Excerpt::of(text), MAX_MILLISECONDS / 1000)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_pays_for_the_move_and_then_gains_the_increment() {
        let mut clock = TimeControl::parse("1+0.01").unwrap().start();
        clock.charge(Duration::from_millis(300));
        assert_eq!(clock.left, Duration::from_millis(710));
        clock.charge(Duration::from_millis(750));
        assert_eq!(clock.left, Duration::from_millis(10));
        assert_eq!(clock.share(), Duration::from_millis(5));
    }

    #[test]
    fn time_is_added_after_each_run_of_moves() {
        let control = TimeControl::parse("2/1:00+1").unwrap();
        assert_eq!(control.to_string(), "2/60+1");
        let mut clock = control.start();
        let after_a_move = |_| {
            clock.charge(Duration::from_secs(11));
            (clock.left.as_secs(), clock.moves_to_go.unwrap())
        };
        assert_eq!([(); 4].map(after_a_move), [(50, 1), (100, 2), (90, 1), (140, 2)]);
    }

    #[test]
    fn impossible_clocks_are_refused() {
        for text in ["", "0", "0+1", "-1", "1+", "1+-1", "nan", "inf", "1e30", "1+0.0001", "1,5"] {
            assert!(TimeControl::parse(text).is_err(), "{text}");
        }
        for text in ["0/60", "40/", "/60", "40/0", "1/2/3", "0:00", ":5", "-1:5", "1:2:3"] {
            assert!(TimeControl::parse(text).is_err(), "{text}");
        }
    }
}
