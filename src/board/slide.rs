//! The engine's own form of a move.
//!
//! The squares that a piece could slide to are its *lanes*: first each file along its rank, then, from
//! `B::HALF` on, each rank along its file. All of a piece's moves are thus one integer, and their
//! scores are one vector.

use bytemuck::{Pod, Zeroable};

use super::{Bitboard, Cell, Move};

/// A set of one piece's lanes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Lanes(pub(crate) u64);

impl Lanes {
    /// Those of `from` that lead to these squares, which are all on its rank or file.
    #[inline(always)]
    pub(crate) fn to<B: Bitboard>(from: Cell, targets: B) -> Self {
        let mut lanes = 0;
        for to in targets.cells() {
            lanes |= 1 << Slide::between::<B>(from, to).lane::<B>();
        }
        Self(lanes)
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub(crate) fn len(self) -> u32 {
        self.0.count_ones()
    }

    #[inline(always)]
    pub(crate) fn contains(self, lane: u32) -> bool {
        self.0 >> lane & 1 != 0
    }

    /// The moves from `from` along these lanes.
    #[inline(always)]
    pub(crate) fn slides<B: Bitboard>(mut self, from: Cell) -> impl Iterator<Item = Slide> {
        std::iter::from_fn(
            #[inline(always)]
            move || {
                if self.is_empty() {
                    return None;
                }
                let lane = self.0.trailing_zeros();
                self.0 &= self.0 - 1;
                Some(Slide::new::<B>(from, lane))
            },
        )
    }
}

/// A move as `origin * LANES + lane`, which fits 15 bits on the largest board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Slide(pub(crate) u16);

impl Slide {
    /// From `a1` to itself, and so never legal.
    pub(crate) const NONE: Self = Self(0);
    /// A power of two above every slide.
    pub(crate) const LIMIT: usize = 1 << 15;

    #[inline(always)]
    pub(crate) fn new<B: Bitboard>(from: Cell, lane: u32) -> Self {
        Self(from.0 * B::LANES as u16 + lane as u16)
    }

    /// The slide between two cells that share a rank or a file. One from a cell to itself is along its file, which
    /// keeps it apart from [`NONE`](Self::NONE).
    #[inline(always)]
    pub(crate) fn between<B: Bitboard>(from: Cell, to: Cell) -> Self {
        let same_file = from.file::<B>() == to.file::<B>();
        Self::new::<B>(from, if same_file { B::HALF + to.rank::<B>() } else { to.file::<B>() })
    }

    /// The slide of a move that is straight and on the board.
    pub(crate) fn of<B: Bitboard>(step: Move) -> Self {
        Self::between::<B>(Cell::of::<B>(step.from), Cell::of::<B>(step.to))
    }

    pub(crate) fn to_move<B: Bitboard>(self) -> Move {
        Move { from: self.from::<B>().square::<B>(), to: self.to::<B>().square::<B>() }
    }

    #[inline(always)]
    pub(crate) fn from<B: Bitboard>(self) -> Cell {
        Cell(self.0 / B::LANES as u16)
    }

    #[inline(always)]
    pub(crate) fn lane<B: Bitboard>(self) -> u32 {
        u32::from(self.0) % B::LANES
    }

    #[inline(always)]
    pub(crate) fn to<B: Bitboard>(self) -> Cell {
        B::target(self)
    }

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        usize::from(self.0) % Self::LIMIT
    }

    /// The target's bit number, worked out from the lane.
    #[inline(always)]
    pub(super) const fn target_index(self, stride: u32, half: u32) -> u32 {
        let (from, lane) = (self.0 as u32 / (2 * half), self.0 as u32 % (2 * half));
        if lane < half { from - from % stride + lane } else { (lane - half) * stride + from % stride }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Medium, Narrow, Square, Wide};

    fn every_straight_move_survives<B: Bitboard>() {
        let squares = || Square::all(B::STRIDE as u8);
        for (from, to) in squares().flat_map(|from| squares().map(move |to| (from, to))) {
            if from.file() == to.file() || from.rank() == to.rank() {
                let slide = Slide::of::<B>(Move { from, to });
                assert_eq!(slide.to_move::<B>(), Move { from, to });
                assert!(slide != Slide::NONE && usize::from(slide.0) < Slide::LIMIT);
            }
        }
    }

    #[test]
    fn a_slide_holds_any_straight_move() {
        every_straight_move_survives::<Narrow>();
        every_straight_move_survives::<Medium>();
        every_straight_move_survives::<Wide>();
    }
}
