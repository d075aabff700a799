//! The wire dialects. Each translates text to and from the engine's facade.

pub(crate) mod bologna;
mod bot;
#[cfg(any(test, fuzzing))]
mod fuzz;
pub(crate) mod hnefatafl_org;
mod journal;
mod log;
mod mirror;
pub(crate) mod opentafl;
mod output;
mod socket;
pub(crate) mod uci;

use anyhow::anyhow;
use serde::de::DeserializeOwned;

pub(crate) use bot::Bot;
pub(crate) use journal::Journal;
pub(crate) use log::Log;

use crate::notation::json_error;

fn read_json<T: DeserializeOwned>(text: &str, what: &str) -> anyhow::Result<T> {
    serde_json::from_str(text).map_err(|error| anyhow!("{what} is malformed: {}", json_error(error)))
}
