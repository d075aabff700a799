use std::io;
use std::ops::RangeInclusive;

use thiserror::Error;

use crate::board::Move;
use crate::engine::{EngineError, ParseLevelError};
use crate::eval::network::NetworkError;
use crate::notation::line_reader::LineFault;
use crate::notation::{Excerpt, FenError, ParseMoveError, ParseSquareError, RulesError};
use crate::rules::MoveError;

/// Why a command cannot be obeyed. Each message is one line.
#[derive(Debug, Error)]
pub(super) enum CommandError {
    #[error(transparent)]
    Line(#[from] LineFault),
    #[error("unknown command {0}; 'help' lists the commands")]
    UnknownCommand(Excerpt),
    #[error("expected: {0}")]
    Usage(&'static str),
    #[error("{0} is not expected after '{1}'")]
    Surplus(Excerpt, &'static str),
    #[error("unknown option {0}; 'uci' lists the options")]
    UnknownOption(Excerpt),
    #[error("{name} must be a whole number from {} to {}, not {found}", range.start(), range.end())]
    OutOfRange { name: &'static str, range: RangeInclusive<usize>, found: Excerpt },
    #[cfg(feature = "tune")]
    #[error("{} must be a whole number from {} to {}, not {found}", .0.name, .0.range.start(), .0.range.end(), found = .1)]
    Tunable(&'static crate::search::Tunable, Excerpt),
    #[error("{0} must be true or false, not {1}")]
    NotBoolean(&'static str, Excerpt),
    #[error("{name} must be followed by {wanted}, not {found}")]
    NotNumber { name: Excerpt, wanted: &'static str, found: Excerpt },
    #[error("'go' has no limit called {0}")]
    UnknownLimit(Excerpt),
    #[error("the log {0} cannot be opened: {1}")]
    Log(Excerpt, io::Error),
    #[error("the network {0} cannot be used: {1}")]
    Network(Excerpt, NetworkError),
    #[error("there is no position, as the last 'position' command was refused")]
    NoPosition,
    #[error("there is no move to take back")]
    NothingToUndo,
    #[error("the game is over, so there is nothing to evaluate")]
    NothingToEvaluate,
    #[error("too many commands are waiting for a search that only 'stop' can end")]
    Backlog,
    #[error("the {0} was stopped before its end")]
    Stopped(&'static str),
    #[error("bad FEN: {0}")]
    Fen(#[from] FenError),
    #[error("illegal move {0}: {1}")]
    IllegalMove(Move, MoveError),
    #[error("illegal move {1} (number {0} of the list): {2}")]
    IllegalListedMove(usize, Move, MoveError),
    #[error(transparent)]
    Move(#[from] ParseMoveError),
    #[error(transparent)]
    Query(MoveError),
    #[error(transparent)]
    Square(#[from] ParseSquareError),
    #[error(transparent)]
    Rules(#[from] RulesError),
    #[error(transparent)]
    Level(#[from] ParseLevelError),
    #[error(transparent)]
    Engine(#[from] EngineError),
}

/// A number that must lie in a range.
pub(super) fn parse_in_range(
    name: &'static str,
    range: RangeInclusive<usize>,
    text: &str,
) -> Result<usize, CommandError> {
    let value = text.parse().ok().filter(|value| range.contains(value));
    value.ok_or_else(|| CommandError::OutOfRange { name, range, found: Excerpt::of(text) })
}
