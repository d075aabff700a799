//! Whether a game allows a move, and if not, why.

use thiserror::Error;

use super::game::MAX_PLIES;
use super::setup::MAX_PLY_COUNT;
use super::{Chains, Game, Jump, Outcome, Position, Timeline, with_timeline};
use crate::board::{Bitboard, Cell, Move, Piece, Side, Slide, Square};

/// Why a move cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The game has ended.
    #[error("the game is over ({0})")]
    GameOver(Outcome),
    /// One of the move's squares is not on this board.
    #[error("{0} is off the board")]
    OffBoard(Square),
    /// The move starts on an empty square.
    #[error("there is no piece on {0}")]
    NoPiece(Square),
    /// The piece belongs to the side that is not to move.
    #[error("the piece on {0} belongs to the {1}, and it is not their turn")]
    WrongSide(Square, Side),
    /// The move is not along a rank or a file, or goes nowhere.
    #[error("a piece moves along its rank or its file, by one square or more")]
    NotStraight,
    /// A piece is in the way or on the target.
    #[error("the piece on {0} is in the way")]
    Blocked(Square),
    /// The move is a jump over a piece that may not be jumped.
    #[error(
        "the piece on {0} is in the way, since only an enemy who is neither an officer nor the king may be jumped"
    )]
    Unjumpable(Square),
    /// The move is a jump by a piece that may jump only from or to a special square.
    #[error("the {0} jumps only from or to the throne or a corner")]
    RestrictedJump(Piece),
    /// The move is longer than the piece's speed allows.
    #[error("the {0} moves at most {1} square{s}", s = if *.1 == 1 { "" } else { "s" })]
    TooFar(Piece, u8),
    /// The move enters or stops on a special square that is barred to the piece.
    #[error("the {0} may not cross or stop on {1}")]
    Restricted(Piece, Square),
    /// The piece on this square is in the middle of a chain, and the move is not one that it may go on with. The flag
    /// says whether it may stop.
    #[error("the piece on {0} has captured, and must capture again{stop}", stop = if *.1 { format!(" or stop with {0}{0}", .0) } else { String::new() })]
    OutsideChain(Square, bool),
    /// The move recreates an earlier arrangement, which these rules forbid the defenders.
    #[error("the defenders may not recreate an earlier position")]
    Repeats,
    /// The game already has as many moves as one can hold.
    #[error("a game holds at most {MAX_PLIES} moves, and its count of plies ends at {MAX_PLY_COUNT}")]
    TooLong,
}

impl Game {
    pub(super) fn check(&self, step: Move) -> Result<Slide, MoveError> {
        if let Some(outcome) =
            with_timeline!(self.timeline(), |timeline| timeline.outcome_ignoring_repetition())
        {
            return Err(MoveError::GameOver(self.outcome().unwrap_or(outcome)));
        }
        let Move { from, to } = step;
        if let Some(square) = [from, to].into_iter().find(|square| !square.is_on_board(self.rules().size())) {
            return Err(MoveError::OffBoard(square));
        }
        let piece = self.piece_on(from).ok_or(MoveError::NoPiece(from))?;
        if piece.side() != self.side_to_move() {
            return Err(MoveError::WrongSide(from, piece.side()));
        }
        let is_stop = from == to && self.runner().is_some();
        if (from.file() == to.file()) == (from.rank() == to.rank()) && !is_stop {
            return Err(MoveError::NotStraight);
        }
        with_timeline!(self.timeline(), |timeline| self.check_path(timeline, piece, step))
    }

    fn check_path<B: Bitboard>(
        &self,
        timeline: &Timeline<B>,
        piece: Piece,
        step: Move,
    ) -> Result<Slide, MoveError> {
        let (position, slide) = (timeline.position(), Slide::of::<B>(step));
        if position.allows(timeline.masks(), slide) {
            return if timeline.is_banned(slide) { Err(MoveError::Repeats) } else { Ok(slide) };
        }
        if let Some(runner) = self.runner() {
            return Err(MoveError::OutsideChain(runner, self.rules().spec().chains() == Chains::Optional));
        }
        let mut path: Vec<_> = Position::<B>::path_of(slide).cells().map(Cell::square::<B>).collect();
        if step.to < step.from {
            path.reverse();
        }
        if let Some(error) = self.jump_error(piece, &path) {
            return Err(error);
        }
        if let Some(&square) = path.iter().find(|&&square| self.piece_on(square).is_some()) {
            return Err(MoveError::Blocked(square));
        }
        if let Some(reach) =
            self.rules().spec().reach[piece.role() as usize].filter(|&reach| usize::from(reach) < path.len())
        {
            return Err(MoveError::TooFar(piece, reach));
        }
        let paths = timeline.masks().paths(piece.role(), slide.from::<B>());
        let is_wall = |&to: &Square| paths.is_wall(Slide::of::<B>(Move { from: step.from, to }).lane::<B>());
        Err(MoveError::Restricted(piece, path.into_iter().find(is_wall).unwrap_or(step.to)))
    }

    /// For the path of a refused move, if that is a jump by a piece that can jump.
    fn jump_error(&self, piece: Piece, path: &[Square]) -> Option<MoveError> {
        let (spec, &[over, to]) = (self.rules().spec(), path) else { return None };
        let hurdle = self.piece_on(over)?;
        Some(match spec.jump_of(piece) {
            Jump::None => return None,
            _ if hurdle != (!piece.side()).soldier().piece() => MoveError::Unjumpable(over),
            _ if self.piece_on(to).is_some() => MoveError::Blocked(to),
            Jump::Restricted if spec.may_stop(piece, to) => MoveError::RestrictedJump(piece),
            _ => MoveError::Restricted(piece, to),
        })
    }
}
