//! Lists a position's moves without a branch for each.

use bytemuck::must_cast;
use wide::u16x8;

use super::{Bitboard, Cell, Lanes, MAX_SIZE, Slide};

/// The lanes that are written at a time.
const RUN: usize = 8;

/// For each byte, the places of its set bits.
static PLACES: [u16x8; 256] = {
    let mut places = [[0_u16; RUN]; 256];
    let mut byte = 0;
    while byte < places.len() {
        let (mut rest, mut count) = (byte, 0);
        while rest != 0 {
            places[byte][count] = rest.trailing_zeros() as u16;
            (rest, count) = (rest & (rest - 1), count + 1);
        }
        byte += 1;
    }
    must_cast(places)
};

pub(crate) struct SlideList {
    slides: [Slide; Self::LIMIT + RUN],
    length: usize,
}

impl SlideList {
    /// A power of two above the moves of any position, since no more than four lead to a square.
    pub(crate) const LIMIT: usize = (4 * (MAX_SIZE as usize).pow(2)).next_power_of_two();

    pub(crate) fn new() -> Self {
        Self { slides: [Slide::NONE; _], length: 0 }
    }

    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        self.length = 0;
    }

    #[inline(always)]
    pub(crate) fn add<B: Bitboard>(&mut self, from: Cell, lanes: Lanes) {
        let mut length = self.length;
        for half in [0, B::HALF] {
            for part in 0..B::STRIDE.div_ceil(RUN as u32) {
                let first = half + part * RUN as u32;
                let byte = (lanes.0 >> first) as u8;
                let slides = PLACES[usize::from(byte)] + u16x8::splat(Slide::new::<B>(from, first).0);
                self.slides[length % Self::LIMIT..][..RUN]
                    .copy_from_slice(&must_cast::<_, [Slide; RUN]>(slides));
                length += byte.count_ones() as usize;
            }
        }
        self.length = length;
    }

    #[inline(always)]
    pub(crate) fn as_slice(&self) -> &[Slide] {
        &self.slides[..self.length % Self::LIMIT]
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::board::{Medium, Narrow, Square, Wide};

    fn lists_every_lane<B: Bitboard>() {
        let (mut rng, mut list, mut expected) = (StdRng::seed_from_u64(1), SlideList::new(), Vec::new());
        let strip = (1 << B::STRIDE) - 1;
        for from in Square::all(B::STRIDE as u8).step_by(7).map(Cell::of::<B>) {
            let lanes = Lanes(rng.random::<u64>() & (strip | strip << B::HALF));
            list.add::<B>(from, lanes);
            expected.extend(lanes.slides::<B>(from));
        }
        assert_eq!(list.as_slice(), expected);
    }

    #[test]
    fn a_list_has_every_lane_in_order_at_every_width() {
        lists_every_lane::<Narrow>();
        lists_every_lane::<Medium>();
        lists_every_lane::<Wide>();
    }
}
