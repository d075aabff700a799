//! The random numbers whose XOR is a position's key. They are fixed, so that searches repeat everywhere.

use super::{Cell, CellMap, Role};

/// Present while the defenders are to move. Its low half is zero, so that the low half of a key depends on
/// the pieces alone.
pub(crate) const DEFENDERS_TO_MOVE: u64 = scramble(0) << 32;

static PIECES: [CellMap<u64>; 3] = {
    let mut keys = [const { CellMap::filled(0) }; 3];
    let mut index = 0;
    while index < 3 * Cell::LIMIT {
        keys[index / Cell::LIMIT].0[index % Cell::LIMIT] = scramble(index as u64 + 1);
        index += 1;
    }
    keys
};

#[inline(always)]
pub(crate) fn piece(role: Role, cell: Cell) -> u64 {
    PIECES[role as usize][cell]
}

/// Present beside a soldier's own number if he is an officer.
#[inline(always)]
pub(crate) fn officer(cell: Cell) -> u64 {
    scramble((3 * Cell::LIMIT + cell.index()) as u64 + 1)
}

/// Present while the piece on this cell is in the middle of a chain.
#[inline(always)]
pub(crate) fn runner(cell: Cell) -> u64 {
    scramble((4 * Cell::LIMIT + cell.index()) as u64 + 1)
}

/// Tells apart positions that differ only in how near the move limit is.
#[inline(always)]
pub(crate) fn plies_left(plies: u32) -> u64 {
    scramble(!(plies as u64))
}

/// The `index`th output of SplitMix64.
pub(crate) const fn scramble(index: u64) -> u64 {
    let mut bits = index.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
