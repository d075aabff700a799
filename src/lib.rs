#![doc = include_str!("../README.md")]

mod analysis;
mod arena;
mod board;
mod cli;
mod cpu;
mod engine;
mod eval;
mod files;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod notation;
mod play;
mod protocol;
mod rules;
mod search;
mod train;

pub use board::{Move, Piece, Side, Square};
#[doc(hidden)]
pub use cli::run as run_command_line;
pub use engine::{Engine, EngineError, Level, ParseLevelError};
pub use notation::{FenError, ParseMoveError, ParseSquareError, RulesError};
pub use rules::{Call, Game, MoveError, Outcome, Reason, Rules};
pub use search::{Clock, Limits, Line, Report, Score, Signals};
