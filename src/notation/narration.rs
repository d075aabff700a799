//! What happens in a game, in a player's words.

use crate::board::Side;
use crate::rules::{Call, Reason};

impl Call {
    /// The call, and a sentence that says what it means.
    pub fn announcement(self) -> &'static str {
        match self {
            Self::Raichi => "Raichi! The king has a clear path to escape.",
            Self::Tuichu => "Tuichu! The king has more than one clear path to escape.",
        }
    }
}

impl Reason {
    /// Why the game has ended with this side to move, as a clause: `the king is captured`.
    pub fn explanation(self, side_to_move: Side) -> String {
        match self {
            Self::KingCaptured => "the king is captured".to_owned(),
            Self::KingEscaped => "the king has escaped".to_owned(),
            Self::ExitFort => "the king is on the edge, in a fort that cannot be broken".to_owned(),
            Self::Encircled => "the king and all his defenders are encircled".to_owned(),
            Self::Repetition => "the same position has come up too often".to_owned(),
            Self::NoMoves => format!("the {side_to_move} cannot move"),
            Self::MoveLimit => "the limit of moves is reached".to_owned(),
        }
    }
}
