//! The wire dialects. Each translates text to and from the engine's facade.

pub(crate) mod bologna;
mod bot;
#[cfg(any(test, fuzzing))]
mod fuzz;
pub(crate) mod hnefatafl_org;
mod journal;
pub(crate) mod line_reader;
mod log;
mod mirror;
pub(crate) mod opentafl;
mod output;
mod socket;
pub(crate) mod uci;

use std::time::Duration;

use anyhow::anyhow;
use serde::de::DeserializeOwned;

pub(crate) use bot::Bot;
pub(crate) use journal::Journal;
pub(crate) use log::Log;

use crate::notation::Excerpt;

/// Nodes a second, or zero if no time has passed.
pub(crate) fn nodes_per_second(nodes: u64, elapsed: Duration) -> u64 {
    (u128::from(nodes) * 1_000_000_000).checked_div(elapsed.as_nanos()).unwrap_or(0) as u64
}

/// The first word, and the trimmed text after it.
pub(crate) fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// The parser's own error may quote any amount of the text, so it is cut short.
fn read_json<T: DeserializeOwned>(text: &str, what: &str) -> anyhow::Result<T> {
    serde_json::from_str(text)
        .map_err(|error| anyhow!("{what} is malformed: {}", Excerpt::of_message(&error.to_string())))
}
