//! The values that more than one host's arguments take.

use std::time::Duration;

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::app::arena::parse_seconds;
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
