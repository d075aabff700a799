//! A node's quiet moves, best first. Most nodes use a few, so they are never sorted: one vector maximum finds
//! each.

use super::history::Situation;
use crate::board::{Slide, SlideList};
use crate::cpu::{InstructionSet, Keys};

const BLOCK: usize = size_of::<Keys>() / size_of::<u32>();
/// No merit is this large either way, so that a key fits 31 bits.
const MERIT_LIMIT: i32 = 1 << 18;

#[derive(Clone, Copy)]
pub(super) struct QuietMove {
    pub slide: Slide,
    /// The score that it is expected to have, or `i16::MAX` if only a search can tell.
    pub forecast: i16,
}

#[repr(align(64))]
pub(super) struct QuietMoves {
    /// Each move's merit above its index, as a positive number, and zero in the rest of the last block.
    keys: [u32; SlideList::LIMIT + BLOCK],
    moves: [QuietMove; SlideList::LIMIT],
    length: usize,
    /// The key of the next move, or zero. Finding it a move early lets that overlap with the search.
    upcoming: u32,
    pub situation: Situation,
}

/// Its own count of the moves stays in a register.
pub(super) struct Filler<'a> {
    quiets: &'a mut QuietMoves,
    length: usize,
}

impl Filler<'_> {
    /// Which moves are kept cannot be predicted, so each is written, and only counted if it is.
    #[inline(always)]
    pub(super) fn add_if(&mut self, is_kept: bool, quiet: QuietMove, merit: i32) {
        let index = self.length % SlideList::LIMIT;
        self.quiets.keys[index] = (merit + MERIT_LIMIT) as u32 * SlideList::LIMIT as u32 + index as u32;
        self.quiets.moves[index] = quiet;
        self.length += usize::from(is_kept);
    }
}

impl QuietMoves {
    pub(super) fn new() -> Self {
        let moves = [QuietMove { slide: Slide::NONE, forecast: 0 }; _];
        Self { keys: [0; _], moves, length: 0, upcoming: 0, situation: Situation::default() }
    }

    /// Replaces the moves by those that `add` gives, and counts them.
    #[inline(always)]
    pub(super) fn fill(&mut self, set: impl InstructionSet, add: impl FnOnce(&mut Filler<'_>)) -> usize {
        let mut filler = Filler { quiets: self, length: 0 };
        add(&mut filler);
        let length = filler.length % SlideList::LIMIT;
        self.keys[length..][..BLOCK].fill(0);
        self.length = length;
        self.upcoming = self.highest_below(set, u32::MAX / 2);
        length
    }

    /// The best of the moves not yet given, with its merit.
    #[inline(always)]
    pub(super) fn next(&mut self, set: impl InstructionSet) -> Option<(QuietMove, i32)> {
        let key = Some(self.upcoming).filter(|&key| key != 0)?;
        self.upcoming = self.highest_below(set, key);
        let merit = (key / SlideList::LIMIT as u32) as i32 - MERIT_LIMIT;
        Some((self.moves[key as usize % SlideList::LIMIT], merit))
    }

    /// The keys already given are left in place, since writing over one would stall the next load.
    #[inline(always)]
    fn highest_below(&self, set: impl InstructionSet, key: u32) -> u32 {
        let blocks = &self.keys.as_chunks().0[..self.length.div_ceil(BLOCK)];
        (key - 1).saturating_sub(set.least_gap(blocks, key - 1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::Baseline;

    #[test]
    fn every_move_comes_once_and_the_best_first() {
        let mut quiets = Box::new(QuietMoves::new());
        for count in [40, 3, 0] {
            let merit = |index: u16| i32::from(index * 7 % 11) * 40_000 - 200_000;
            let quiet = |index| QuietMove { slide: Slide(index), forecast: 0 };
            quiets.fill(Baseline, |filler| {
                (0..count).for_each(|index| filler.add_if(index != 1, quiet(index), merit(index)))
            });
            let mut expected: Vec<_> =
                (0..count).filter(|&index| index != 1).map(|index| (merit(index), index)).collect();
            expected.sort_by(|left, right| right.cmp(left));
            let given =
                std::iter::from_fn(|| quiets.next(Baseline)).map(|(quiet, merit)| (merit, quiet.slide.0));
            assert_eq!(given.collect::<Vec<_>>(), expected);
        }
    }
}
