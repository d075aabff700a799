//! The values in OpenTafl's messages, for an engine and for a host.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Error, Result};

use crate::board::{Move, Side};
use crate::notation::{Excerpt, dashed};
use crate::search::Clock;

/// Moves as `d1-d2|f4-g4`. Any other spelling of a move terminates OpenTafl.
pub(crate) fn write_moves(moves: &[Move]) -> String {
    moves.iter().copied().map(dashed).collect::<Vec<_>>().join("|")
}

pub(super) fn read_side(text: &str) -> Result<Side> {
    let side = Side::ALL.into_iter().find(|side| side.to_string() == text);
    side.with_context(|| format!("{} is not attackers or defenders", Excerpt::of(text)))
}

/// The `clock` message. An increment is never shown, but is added before the turn begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Clocks {
    /// By [`Side`].
    pub sides: [SideClock; 2],
    /// The length of a period of overtime.
    pub period_seconds: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SideClock {
    /// Of the main time, or else of the present period.
    pub left: Duration,
    pub is_in_overtime: bool,
    pub periods: u64,
}

impl Clocks {
    /// Only one period is counted on, so the rest are there for accidents.
    pub(super) fn of(&self, side: Side) -> Clock {
        let SideClock { left, is_in_overtime, periods } = self.sides[side as usize];
        if is_in_overtime {
            return Clock { byoyomi: left, ..Clock::default() };
        }
        let byoyomi = Duration::from_secs(if periods > 0 { self.period_seconds } else { 0 });
        Clock { remaining: left, byoyomi, ..Clock::default() }
    }
}

impl FromStr for Clocks {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let number = |text: &str| text.parse::<i64>().ok().map(|number| number.max(0).cast_unsigned());
        let side = |time: &str, periods| {
            let left = Duration::from_millis(number(time.trim_end_matches('*'))?);
            Some(SideClock { left, is_in_overtime: time.ends_with('*'), periods: number(periods)? })
        };
        let read = || {
            let fields: Vec<_> = text.split_whitespace().collect();
            let [attackers, defenders, period, attackers_periods, defenders_periods] =
                fields.try_into().ok()?;
            let sides = [side(attackers, attackers_periods)?, side(defenders, defenders_periods)?];
            Some(Self { sides, period_seconds: number(period)? })
        };
        read().with_context(|| format!("{} is not a clock's five numbers", Excerpt::of(text)))
    }
}

impl fmt::Display for Clocks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for side in self.sides {
            write!(f, "{}{} ", side.left.as_millis(), if side.is_in_overtime { "*" } else { "" })?;
        }
        write!(f, "{} {} {}", self.period_seconds, self.sides[0].periods, self.sides[1].periods)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_side_has_its_main_time_and_one_period() {
        for (text, expected) in [
            ("303000 300000 0 0 0 ", [(303_000, 0), (300_000, 0)]),
            ("921* 942 1 1 2", [(0, 921), (942, 1000)]),
            ("5000 -3* 30 0 1", [(5000, 0), (0, 0)]),
        ] {
            let clocks = Side::ALL.map(|side| text.parse::<Clocks>().unwrap().of(side));
            assert_eq!(
                clocks.map(|clock| (clock.remaining.as_millis(), clock.byoyomi.as_millis())),
                expected
            );
        }
        assert_eq!("921* 942 1 1 2".parse::<Clocks>().unwrap().to_string(), "921* 942 1 1 2");
    }
}
