//! The library's limits from `hnefi.Limit`, which has checked its own values.

use std::time::Duration;

use hnefi::{Clock, Limits};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::errors::raise;

#[derive(FromPyObject)]
pub struct Limit {
    time: Option<Seconds>,
    depth: Option<u32>,
    nodes: Option<u64>,
    mate: Option<u32>,
    clock: Option<Seconds>,
    increment: Seconds,
    byoyomi: Seconds,
    moves_to_go: Option<u32>,
    overhead: Seconds,
}

#[derive(FromPyObject)]
struct Seconds(#[pyo3(from_py_with = duration)] Duration);

fn duration(seconds: &Bound<'_, PyAny>) -> PyResult<Duration> {
    Duration::try_from_secs_f64(seconds.extract()?).map_err(raise::<PyValueError>)
}

impl Limit {
    pub fn with_lines(self, lines: usize) -> Limits {
        let mut limits = Limits::default().lines(lines).overhead(self.overhead.0);
        if let Some(Seconds(time)) = self.time {
            limits = limits.move_time(time);
        }
        if let Some(depth) = self.depth {
            limits = limits.depth(depth);
        }
        if let Some(nodes) = self.nodes {
            limits = limits.nodes(nodes);
        }
        if let Some(moves) = self.mate {
            limits = limits.mate(moves);
        }
        if let Some(Seconds(remaining)) = self.clock {
            let mut clock = Clock::new(remaining, self.increment.0);
            (clock.byoyomi, clock.moves_to_go) = (self.byoyomi.0, self.moves_to_go);
            limits = limits.clock(clock);
        }
        limits
    }
}
