use std::fmt::Display;
use std::iter;

use super::error::CommandError;
use crate::board::{Move, Side, Square};
use crate::notation::{Section, split_word};
use crate::rules::{Game, MoveError, Rules, SquareKind};

pub(super) const NO_ANSWER: &str = "none";
const USAGE: CommandError = CommandError::Usage(
    "query gameover|p1turn|result|status|call|fen|rules|explanation|squares [KIND]|moves [SQUARE]|lastmove|captures [MOVE]",
);
const SQUARES_USAGE: CommandError =
    CommandError::Usage("query squares [throne|corners|attacker-camps|defender-camps|escapes]");

/// A kind of special square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Special {
    Kind(SquareKind),
    Escape,
}

const SPECIALS: [(&str, Special); 5] = [
    ("throne", Special::Kind(SquareKind::Throne)),
    ("corners", Special::Kind(SquareKind::Corner)),
    ("attacker-camps", Special::Kind(SquareKind::AttackerCamp)),
    ("defender-camps", Special::Kind(SquareKind::DefenderCamp)),
    ("escapes", Special::Escape),
];

impl Special {
    fn parse(text: &str) -> Result<Self, CommandError> {
        let named = SPECIALS.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        Ok(named.ok_or(SQUARES_USAGE)?.1)
    }

    fn squares(self, rules: &Rules) -> impl Iterator<Item = Square> {
        let is_special = move |&(square, found): &_| match self {
            Self::Kind(kind) => found == kind,
            Self::Escape => rules.is_escape(square),
        };
        rules.squares().filter(is_special).map(|(square, _)| square)
    }
}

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
    Explanation,
    Squares(Option<Special>),
    Moves(Option<Square>),
    LastMove,
    /// Those of the last move, unless one is given.
    Captures(Option<Move>),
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
            ("explanation", "") => Self::Explanation,
            ("squares", "") => Self::Squares(None),
            ("squares", kind) => Self::Squares(Some(Special::parse(kind)?)),
            ("moves", "") => Self::Moves(None),
            ("moves", square) => Self::Moves(Some(square.parse()?)),
            ("lastmove", "") => Self::LastMove,
            ("captures", "") => Self::Captures(None),
            ("captures", step) => Self::Captures(Some(step.parse()?)),
            _ => return Err(USAGE),
        })
    }

    /// The answer when there can be none. A game without a position is over, or a host would play on for ever.
    pub(super) fn fallback(self) -> &'static str {
        if self == Self::GameOver { "true" } else { NO_ANSWER }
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
            Self::Explanation => in_one_line(&game.rules().explanation()),
            Self::Squares(Some(kind)) => spaced(kind.squares(game.rules())),
            Self::Squares(None) => spaced(SPECIALS.iter().flat_map(|&(name, kind)| {
                iter::once(name.to_owned()).chain(kind.squares(game.rules()).map(|square| square.to_string()))
            })),
            Self::Moves(Some(square)) if !square.is_on_board(game.rules().size()) => {
                return Err(CommandError::Query(MoveError::OffBoard(square)));
            }
            Self::Moves(square) => spaced(
                game.legal_moves().into_iter().filter(|step| square.is_none_or(|from| from == step.from)),
            ),
            Self::LastMove => game.moves().last().map_or(NO_ANSWER.to_owned(), Move::to_string),
            Self::Captures(None) => spaced(game.last_captures()),
            Self::Captures(Some(step)) => {
                spaced(game.captures(step).map_err(|cause| CommandError::IllegalMove(step, cause))?)
            }
        })
    }
}

/// `Heading: Sentence. Sentence. | Heading: ...`.
fn in_one_line(explanation: &[Section]) -> String {
    let sections =
        explanation.iter().map(|Section { heading, points }| format!("{heading}: {}", spaced(points)));
    sections.collect::<Vec<_>>().join(" | ")
}

pub(super) fn spaced(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}
