//! Iterative-deepening alpha-beta on any number of threads, which share only the table and a stop flag.

mod budget;
mod deepening;
mod escapes;
mod history;
mod limits;
mod lines;
mod mate_line;
mod move_list;
mod moves;
mod node;
mod parameters;
mod picker;
mod proof;
mod quiescence;
mod quiet_moves;
mod report;
mod score;
mod searcher;
mod sieve;
mod signals;
mod singular;
mod table;
mod team;
mod timer;
mod triage;
mod tunables;
mod turns;

pub use limits::{Clock, Limits};
pub use report::{Line, Report};
pub use score::Score;
pub use signals::Signals;
pub(crate) use table::Table;
pub(crate) use team::{Caller, Team};
#[cfg(feature = "tune")]
pub(crate) use {parameters::TUNABLES, tunables::Tunable};

/// The longest line that the search follows.
const MAX_PLY: usize = 128;
/// The deepest iteration, leaving room for extensions and quiescence.
pub(crate) const MAX_DEPTH: u32 = 100;
