use thiserror::Error;

use super::{Spec, SquareKind};
use crate::board::{Piece, Side, Square};

/// The highest count of plies that a position may have.
pub(super) const MAX_PLY_COUNT: u32 = 1_000_000;

/// A position as someone describes it, before any rule has been applied.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Setup {
    pub size: u8,
    /// On the board, and at most one a square.
    pub pieces: Vec<(Square, Piece)>,
    pub side_to_move: Side,
    pub ply: u32,
    /// The square of the piece that is in the middle of a chain.
    pub runner: Option<Square>,
}

/// Why a position does not fit the rules.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum SetupError {
    /// The board is not the rules' board.
    #[error("the board is {found}x{found}, but these rules are for {expected}x{expected}")]
    WrongSize {
        /// The side of the position's board.
        found: u8,
        /// The side of the rules' board.
        expected: u8,
    },
    /// A piece is off the board.
    #[error("{0} is off the board")]
    OffBoard(Square),
    /// Two pieces are on one square.
    #[error("there are two pieces on {0}")]
    SharedSquare(Square),
    /// There are two kings or more.
    #[error("there is more than one king")]
    SeveralKings,
    /// A piece is on a special square where it may not stand.
    #[error("the {0} on {1} may not stand there")]
    Misplaced(Piece, Square),
    /// The rules have no such piece.
    #[error("there is a {0} on {1}, and these rules have none")]
    ForeignPiece(Piece, Square),
    /// The piece that is said to be in the middle of a chain cannot go on with one.
    #[error("the side to move has no piece on {0} that could go on with a chain")]
    NoChain(Square),
    /// The count of plies is past any real game.
    #[error("the count of plies is over {MAX_PLY_COUNT}")]
    PlyTooHigh,
}

impl Setup {
    /// At the start of a turn, with no plies played.
    pub(crate) fn new(size: u8, pieces: Vec<(Square, Piece)>, side_to_move: Side) -> Self {
        Self { size, pieces, side_to_move, ply: 0, runner: None }
    }

    /// Whether this is the position that the rules begin with.
    pub(crate) fn is_start_of(&self, spec: &Spec) -> bool {
        (self.ply, self.side_to_move, self.pieces.len()) == (0, spec.first_to_move, spec.start.len())
            && self.runner.is_none()
            && self.pieces.iter().all(|entry| spec.start.contains(entry))
    }

    pub(super) fn validate(&self, spec: &Spec) -> Result<(), SetupError> {
        if self.size != spec.size {
            return Err(SetupError::WrongSize { found: self.size, expected: spec.size });
        }
        if self.ply > MAX_PLY_COUNT {
            return Err(SetupError::PlyTooHigh);
        }
        if self.pieces.iter().filter(|&&(_, piece)| piece == Piece::King).count() > 1 {
            return Err(SetupError::SeveralKings);
        }
        for &(square, piece) in &self.pieces {
            if piece.is_officer() && spec.specials.is_none() {
                return Err(SetupError::ForeignPiece(piece, square));
            }
            let enthroned = piece == Piece::King && spec.kind_of(square) == SquareKind::Throne;
            // Rules may start a piece on a square that it can never return to.
            let unmoved = || spec.start.contains(&(square, piece));
            if !(spec.may_stop(piece, square) || enthroned || unmoved()) {
                return Err(SetupError::Misplaced(piece, square));
            }
        }
        let is_movers = |runner| {
            self.pieces.iter().any(|&(square, piece)| square == runner && piece.side() == self.side_to_move)
        };
        self.runner
            .filter(|&runner| !is_movers(runner))
            .map_or(Ok(()), |runner| Err(SetupError::NoChain(runner)))
    }
}
