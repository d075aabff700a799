//! The wire dialects. Each translates text to and from the engine's facade.

pub(crate) mod line_reader;
mod output;
pub(crate) mod uci;

use std::time::Duration;

/// Nodes a second, or zero if no time has passed.
pub(crate) fn nodes_per_second(nodes: u64, elapsed: Duration) -> u64 {
    (u128::from(nodes) * 1_000_000_000).checked_div(elapsed.as_nanos()).unwrap_or(0) as u64
}
