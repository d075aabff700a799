//! Squares, pieces and bitboards. Nothing here knows a rule.

mod bitboard;
mod cell;
mod narrow;
mod piece;
mod rays;
mod slide;
mod slide_list;
mod square;
mod strips;
mod symmetry;
mod wide;
pub(crate) mod zobrist;

pub(crate) use bitboard::{Bitboard, Direction};
pub(crate) use cell::{Cell, CellMap};
pub(crate) use narrow::{Narrow, Special};
pub(crate) use piece::Role;
pub use piece::{Piece, Side};
pub(crate) use rays::Rays;
pub(crate) use slide::{Lanes, Slide};
pub(crate) use slide_list::SlideList;
pub use square::{Move, Square};
pub(crate) use strips::Strips;
pub(crate) use symmetry::Symmetry;
pub(crate) use wide::{Medium, Wide};

/// The side of the smallest board.
pub(crate) const MIN_SIZE: u8 = 5;
/// The side of the largest board.
pub(crate) const MAX_SIZE: u8 = 19;
