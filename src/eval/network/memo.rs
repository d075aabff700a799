//! The positions that a search has lately scored. It comes back to many: in each iteration, when it searches a move
//! again, and by another order of moves.

use super::gauges::Readings;
use crate::board::zobrist;
use crate::cpu;

/// More would be found more often, but would push the network's rows out of the processor's cache.
const NOTES: usize = 1 << 11;

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Note {
    pub key: u64,
    pub score: i32,
    pub readings: Readings,
}

#[derive(Default)]
pub(super) struct Memo {
    notes: Vec<Note>,
    /// Mixed into the keys, since changing it is quicker than clearing the notes.
    salt: u64,
}

impl Memo {
    /// Forgets all, as the next search may have other rules or another network. A lone score needs no room.
    pub(super) fn begin(&mut self, max_ply: usize) {
        self.notes.resize(if max_ply == 0 { 1 } else { NOTES }, Note::default());
        self.salt = zobrist::scramble(self.salt);
    }

    /// The key that a position's note has, and the one place where that may be.
    #[inline(always)]
    pub(super) fn place_of(&mut self, key: u64) -> (u64, &mut Note) {
        let index = (key >> 32) as usize & (self.notes.len() - 1);
        (key ^ self.salt, &mut self.notes[index])
    }

    /// The low half of the key makes no difference.
    #[inline(always)]
    pub(super) fn prefetch(&mut self, key: u64) {
        cpu::prefetch(self.place_of(key).1);
    }
}
