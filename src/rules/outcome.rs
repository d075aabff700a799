use std::fmt;

use crate::board::Side;

/// How a game ended. It is displayed as the protocol reports it: `attackers king-captured`, `draw move-limit`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Outcome {
    /// `None` for a draw.
    pub winner: Option<Side>,
    /// The rule that ended the game.
    pub reason: Reason,
}

impl Outcome {
    #[inline(always)]
    pub(super) fn win(winner: Side, reason: Reason) -> Self {
        Self { winner: Some(winner), reason }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", winner_word(self.winner), self.reason)
    }
}

/// `attackers`, `defenders` or `draw`.
pub(crate) fn winner_word(winner: Option<Side>) -> String {
    winner.map_or("draw".to_owned(), |side| side.to_string())
}

/// A rule that ends a game. Where several hold, the first one listed decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// There is no king.
    KingCaptured,
    /// The king stands on a winning square.
    KingEscaped,
    /// The king is on the edge, free to move inside a wall that cannot be broken.
    ExitFort,
    /// The attackers have cut every defender off from the edge.
    Encircled,
    /// The position has occurred too often.
    Repetition,
    /// The side to move has no legal move.
    NoMoves,
    /// The agreed number of moves has been made.
    MoveLimit,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::KingCaptured => "king-captured",
            Self::KingEscaped => "king-escaped",
            Self::ExitFort => "exit-fort",
            Self::Encircled => "encircled",
            Self::Repetition => "repetition",
            Self::NoMoves => "no-moves",
            Self::MoveLimit => "move-limit",
        })
    }
}

/// The warning that the king's player gave in Linnaeus's account of Tablut.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Call {
    /// The king has one clear path to a winning square.
    Raichi,
    /// He has two or more.
    Tuichu,
}

impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Raichi => "raichi",
            Self::Tuichu => "tuichu",
        })
    }
}
