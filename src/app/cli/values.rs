//! Readers of the values that flags take.

use std::str::FromStr;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::app::arena::{MAX_GAMES, parse_seconds};
use crate::board::Side;

/// Reads the attackers' name or the defenders'.
pub(super) fn side_parser(names: [&'static str; 2]) -> impl TypedValueParser<Value = Side> {
    let side = move |name: String| Side::ALL[usize::from(name.eq_ignore_ascii_case(names[1]))];
    PossibleValuesParser::new(names).map(side)
}

/// Reads a number of seconds above zero.
pub(super) fn duration(text: &str) -> Result<Duration> {
    let milliseconds = parse_seconds(text)?;
    ensure!(milliseconds > 0, "the time cannot be 0");
    Ok(Duration::from_millis(milliseconds))
}

pub(super) fn parse_games(text: &str) -> Result<u32, String> {
    let games = text.parse().ok().filter(|games| (2..=MAX_GAMES).contains(games) && games % 2 == 0);
    games.ok_or(format!(
        "each opening is played from both sides, so give an even number from 2 to {MAX_GAMES}"
    ))
}

/// A list such as `0,2-5`.
#[derive(Clone, Debug, Default)]
pub(super) struct Cores(pub Vec<usize>);

impl FromStr for Cores {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let range = |part: &str| {
            let (first, last) = part.split_once('-').unwrap_or((part, part));
            let [first, last] = [first, last].map(|core| core.trim().parse::<u16>().ok());
            Some(first?..=last?).filter(|range| !range.is_empty())
        };
        let ranges: Option<Vec<_>> = text.split(',').map(range).collect();
        let ranges = ranges.ok_or("list the cores' numbers, as in 0,2-5")?;
        let listed = (0..=u16::MAX).filter(|core| ranges.iter().any(|range| range.contains(core)));
        Ok(Self(listed.map(usize::from).collect()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cores_are_listed_singly_or_in_ranges() {
        assert_eq!("7,0, 2-4,3".parse::<Cores>().unwrap().0, [0, 2, 3, 4, 7]);
        assert!(["", "1,", "4-2", "-1", "all"].iter().all(|text| text.parse::<Cores>().is_err()));
    }
}
