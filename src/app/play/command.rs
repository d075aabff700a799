//! What a player may type.

use thiserror::Error;

use crate::board::{Move, Square};
use crate::engine::{Level, ParseLevelError};
use crate::notation::{Excerpt, ParseMoveError, ParseSquareError, count_numbers};

pub(super) const HELP: &str = "\
d1 d3       Move the piece on d1 to d3
d1          Show where that piece may go; then a square moves it there
stop        End a chain of captures, in Berserk
undo        Take back your last move, or your resignation
hint        Suggest a move
rules       Explain the rules
board       Draw the board again
moves       List the moves so far
level NAME  Make the engine play easy, medium, hard or max
resign      Give up the game
quit        Leave; the game is saved after every move

On the board, [ ] marks the last move, x its captures, and ( ) a possible move.";

#[derive(Clone, Copy, Debug)]
pub(super) enum PlayCommand {
    Move(Move),
    Square(Square),
    Stop,
    Undo,
    Hint,
    Rules,
    Board,
    Moves,
    /// `None` asks what the level is.
    Level(Option<Level>),
    Resign,
    Help,
    Quit,
}

#[derive(Debug, Error)]
pub(super) enum ParseCommandError {
    #[error("{0} is not a move or a command: type help for the list")]
    Unknown(Excerpt),
    #[error(transparent)]
    Move(#[from] ParseMoveError),
    #[error(transparent)]
    Square(#[from] ParseSquareError),
    #[error(transparent)]
    Level(#[from] ParseLevelError),
}

impl PlayCommand {
    /// `None` for a blank line.
    pub(super) fn parse(line: &str) -> Result<Option<Self>, ParseCommandError> {
        let lower_case = line.to_lowercase();
        let words: Vec<_> = (lower_case
            .split(|character: char| character.is_whitespace() || character == ','))
        .filter(|word| !["", "to", "-"].contains(word))
        .collect();
        Ok(Some(match (words.as_slice(), count_numbers(line)) {
            ([], _) => return Ok(None),
            (["stop"], _) => Self::Stop,
            (["undo"], _) => Self::Undo,
            (["hint"], _) => Self::Hint,
            (["rules"], _) => Self::Rules,
            (["board"], _) => Self::Board,
            (["moves"], _) => Self::Moves,
            (["level"], _) => Self::Level(None),
            (["level", name], _) => Self::Level(Some(name.parse()?)),
            (["resign"], _) => Self::Resign,
            (["help" | "?"], _) => Self::Help,
            (["quit" | "exit" | "q"], _) => Self::Quit,
            ([square], 1) => Self::Square(square.parse()?),
            // The second try reads a record's spellings, and has an error that quotes what was typed.
            (squares, 2..) => Self::Move(squares.join("-").parse().or_else(|_| line.parse())?),
            _ => return Err(ParseCommandError::Unknown(Excerpt::of(line))),
        }))
    }
}
