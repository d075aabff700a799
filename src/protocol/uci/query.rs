use std::fmt::Display;

use super::error::CommandError;
use crate::board::{Move, Side, Square};
use crate::protocol::split_word;
use crate::rules::{Game, MoveError};

const USAGE: CommandError =
    CommandError::Usage("query gameover|p1turn|result|status|call|fen|rules|moves [SQUARE]|captures MOVE");

/// A question about the current game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Query {
    GameOver,
    AttackersTurn,
    Result,
    Status,
    Call,
    Fen,
    Rules,
    Moves(Option<Square>),
    Captures(Move),
}

impl Query {
    pub(super) fn parse(text: &str) -> Result<Self, CommandError> {
        let (question, argument) = split_word(text);
        Ok(match (question.to_ascii_lowercase().as_str(), argument) {
            ("gameover", "") => Self::GameOver,
            ("p1turn", "") => Self::AttackersTurn,
            ("result", "") => Self::Result,
            ("status", "") => Self::Status,
            ("call", "") => Self::Call,
            ("fen", "") => Self::Fen,
            ("rules", "") => Self::Rules,
            ("moves", "") => Self::Moves(None),
            ("moves", square) => Self::Moves(Some(square.parse()?)),
            ("captures", step) if !step.is_empty() => Self::Captures(step.parse()?),
            _ => return Err(USAGE),
        })
    }

    /// What follows the word `response`.
    pub(super) fn answer(self, game: &Game) -> Result<String, CommandError> {
        Ok(match self {
            Self::GameOver => game.outcome().is_some().to_string(),
            Self::AttackersTurn => (game.side_to_move() == Side::Attackers).to_string(),
            Self::Result => match game.outcome().map(|outcome| outcome.winner) {
                Some(Some(Side::Attackers)) => "p1win",
                Some(Some(Side::Defenders)) => "p2win",
                Some(None) => "draw",
                None => "none",
            }
            .to_owned(),
            Self::Status => game.outcome().map_or("ongoing".to_owned(), |outcome| outcome.to_string()),
            Self::Call => game.call().map_or("none".to_owned(), |call| call.to_string()),
            Self::Fen => game.fen(),
            Self::Rules => game.rules().to_string(),
            Self::Moves(Some(square)) if !square.is_on_board(game.rules().size()) => {
                return Err(CommandError::Query(MoveError::OffBoard(square)));
            }
            Self::Moves(square) => spaced(
                game.legal_moves().into_iter().filter(|step| square.is_none_or(|from| from == step.from)),
            ),
            Self::Captures(step) => {
                spaced(game.captures(step).map_err(|cause| CommandError::IllegalMove(step, cause))?)
            }
        })
    }
}

pub(super) fn spaced(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}
