use std::fmt::Display;

use thiserror::Error;

/// An error or a warning about a file of records. It is displayed as `line 3: …`.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("line {line}: {message}")]
#[non_exhaustive]
pub struct Problem {
    /// What sort of thing is wrong.
    pub kind: ProblemKind,
    /// From 1.
    pub line: u64,
    /// The cause, in one line for a person to read.
    pub message: String,
}

/// The sorts of [`Problem`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ProblemKind {
    /// The input cannot be read, is not Unicode text, or is too large.
    Input,
    /// The input holds no game or position.
    Empty,
    /// The text is malformed, or may mean two things.
    Syntax,
    /// The rules are unknown, in doubt, or not the ones that were asked for.
    Rules,
    /// The first position is not one under the rules.
    Position,
    /// A move is not legal, or does not make the captures that it lists.
    Move,
    /// The record's result or captures are not those on the board, or it goes on past the end.
    Mismatch,
}

impl ProblemKind {
    pub(crate) fn at(self, line: u64, message: impl Display) -> Problem {
        Problem { kind: self, line, message: message.to_string() }
    }
}
