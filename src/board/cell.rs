use std::ops::{Index, IndexMut};

use super::{Bitboard, Square};

/// A square as its bit in a bitboard: `rank * STRIDE + file`. It has meaning only beside a bitboard type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cell(pub(super) u16);

impl Cell {
    /// A power of two above every cell, so that masking an index stands in for a bounds check.
    pub(crate) const LIMIT: usize = 512;
    /// Off every board.
    pub(crate) const NOWHERE: Self = Self(Self::LIMIT as u16 - 1);

    #[inline(always)]
    pub(crate) fn of<B: Bitboard>(square: Square) -> Self {
        Self(u16::from(square.rank()) * B::STRIDE as u16 + u16::from(square.file()))
    }

    #[inline(always)]
    pub(crate) fn square<B: Bitboard>(self) -> Square {
        Square::at(self.file::<B>() as u8, self.rank::<B>() as u8)
    }

    #[inline(always)]
    pub(crate) fn file<B: Bitboard>(self) -> u32 {
        u32::from(self.0) % B::STRIDE
    }

    #[inline(always)]
    pub(crate) fn rank<B: Bitboard>(self) -> u32 {
        u32::from(self.0) / B::STRIDE
    }

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        usize::from(self.0) % Self::LIMIT
    }
}

/// A value for each cell.
#[derive(Clone, Debug)]
pub(crate) struct CellMap<T>(pub(super) [T; Cell::LIMIT]);

impl<T: Copy> CellMap<T> {
    pub(crate) const fn filled(value: T) -> Self {
        Self([value; Cell::LIMIT])
    }
}

impl<T> Index<Cell> for CellMap<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, cell: Cell) -> &T {
        &self.0[cell.index()]
    }
}

impl<T> IndexMut<Cell> for CellMap<T> {
    #[inline(always)]
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.0[cell.index()]
    }
}
