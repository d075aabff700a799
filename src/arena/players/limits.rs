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
pub(crate) struct Limits {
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
}

/// One side's clock during a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Clock {
    pub left: Duration,
    pub increment: Duration,
}

impl Limits {
    /// The time after which a move loses the game, if the engine is timed.
    pub(super) fn allowance(&self, clock: Option<Clock>) -> Option<Duration> {
        let margin = |default| Duration::from_millis(self.margin_ms.unwrap_or(default));
        let fixed = self.movetime_ms.map(|time| Duration::from_millis(time) + margin(MOVETIME_MARGIN_MS));
        clock.map(|clock| clock.left + margin(0)).or(fixed)
    }

    /// The limits as the command line spells them.
    pub(crate) fn settings(&self) -> String {
        let seconds = |milliseconds: u64| milliseconds as f64 / 1000.0;
        let clock =
            self.clock.map(|time| format!("tc={}+{}", seconds(time.base_ms), seconds(time.increment_ms)));
        let others = [("movetime", self.movetime_ms), ("nodes", self.nodes), ("depth", self.depth)];
        let others = others.into_iter().filter_map(|(key, value)| Some(format!("{key}={}", value?)));
        clock.into_iter().chain(others).collect::<Vec<_>>().join(" ")
    }
}

impl TimeControl {
    /// Reads `BASE` or `BASE+INCREMENT`, in seconds.
    pub(super) fn parse(text: &str) -> Result<Self> {
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        let control = Self { base_ms: parse_seconds(base)?, increment_ms: parse_seconds(increment)? };
        ensure!(control.base_ms > 0, "the clock must start with some time on it");
        Ok(control)
    }

    pub(crate) fn start(self) -> Clock {
        Clock {
            left: Duration::from_millis(self.base_ms),
            increment: Duration::from_millis(self.increment_ms),
        }
    }
}

impl Clock {
    pub(crate) fn charge(&mut self, elapsed: Duration) {
        self.left = self.left.saturating_sub(elapsed) + self.increment;
    }

    /// A time for one move, for an engine that cannot read a clock. It never takes more than half.
    pub(super) fn share(self) -> Duration {
        (self.left / 25 + self.increment * 3 / 4).min(self.left / 2)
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
    fn impossible_clocks_are_refused() {
        for text in ["", "0", "0+1", "-1", "1+", "1+-1", "nan", "inf", "1e30", "1+0.0001", "1,5", "40/60"] {
            assert!(TimeControl::parse(text).is_err(), "{text}");
        }
    }
}
