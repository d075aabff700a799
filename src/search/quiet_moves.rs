//! Yields a position's moves in order of history without listing or sorting them.
//!
//! Most nodes use a few of some 120 moves. So each piece keeps its moves as lanes and offers only its best,
//! which one vector maximum finds; a second maximum chooses among the pieces.

use super::history::{self, Address, History, Reader, Situation};
use crate::board::{Bitboard, Cell, Lanes, Slide};
use crate::cpu::{BLOCK, InstructionSet, NO_LANE};
use crate::rules::{Masks, Position};

#[derive(Clone, Copy, Default)]
struct Mover {
    /// The moves that it has not yielded.
    lanes: Lanes,
    address: Address,
    from: Cell,
}

impl Mover {
    /// The score of its best lane, to the nearest `BLOCK`, and that lane.
    #[inline(always)]
    fn offer<B: Bitboard>(&self, set: impl InstructionSet, history: &Reader<'_>) -> (i16, u8) {
        let (score, lane) = highest(
            history::blocks::<B>(),
            #[inline(always)]
            |block| {
                let scores = history.lanes::<B>(set, self.address, block);
                set.highest(&scores.0, (self.lanes.0 >> (block * BLOCK)) as u32)
            },
        );
        (score, lane as u8)
    }
}

/// Room for one node's moves.
#[repr(align(64))]
pub(super) struct QuietMoves {
    /// The score of each mover's best lane, and `NO_LANE` in the rest of the last block.
    offers: [i16; Cell::LIMIT],
    best_lanes: [u8; Cell::LIMIT],
    movers: [Mover; Cell::LIMIT],
    blocks: usize,
    pub situation: Situation,
}

impl QuietMoves {
    pub(super) fn new() -> Self {
        Self {
            offers: [NO_LANE; _],
            best_lanes: [0; _],
            movers: [Mover::default(); _],
            blocks: 0,
            situation: Situation::default(),
        }
    }

    #[inline(always)]
    pub(super) fn generate<B: Bitboard>(
        &mut self,
        set: impl InstructionSet,
        masks: &Masks<B>,
        position: &Position<B>,
        history: &History<'_>,
    ) {
        let (side, history) = (position.side_to_move(), history.reader(self.situation));
        self.blocks = (position.pieces(side).len() as usize).div_ceil(BLOCK);
        self.offers.as_chunks_mut().0[self.blocks.saturating_sub(1)] = [NO_LANE; BLOCK];
        let mut index = 0;
        position.pieces(side).for_each_cell(
            #[inline(always)]
            |from| {
                let piece = position.piece_of(side, from);
                let lanes = position.lanes(masks, piece, from);
                let mover = Mover { lanes, address: Address::new::<B>(piece, from), from };
                (self.offers[index], self.best_lanes[index]) = mover.offer::<B>(set, &history);
                self.movers[index] = mover;
                index = (index + 1) % Cell::LIMIT;
            },
        );
    }

    /// The next move, and its score to the nearest `BLOCK`.
    #[inline(always)]
    pub(super) fn next<B: Bitboard>(
        &mut self,
        set: impl InstructionSet,
        history: &History<'_>,
    ) -> Option<(Slide, i16)> {
        let (offer, index) = highest(
            self.blocks,
            #[inline(always)]
            |block| set.highest(&self.offers.as_chunks().0[block], u32::MAX),
        );
        if offer < NO_LANE + BLOCK as i16 {
            return None;
        }
        let index = index % Cell::LIMIT;
        let (mover, lane) = (&mut self.movers[index], self.best_lanes[index].into());
        mover.lanes.remove(lane);
        (self.offers[index], self.best_lanes[index]) = mover.offer::<B>(set, &history.reader(self.situation));
        Some((Slide::new::<B>(mover.from, lane), offer))
    }
}

/// The highest score of one block or more, to the nearest `BLOCK`, and its index.
#[inline(always)]
fn highest(blocks: usize, highest_in: impl Fn(usize) -> i16) -> (i16, usize) {
    let (mut best, mut best_first) = (highest_in(0), 0);
    for block in 1..blocks {
        let score = highest_in(block);
        if score >= best {
            (best, best_first) = (score, block * BLOCK);
        }
    }
    (best, best_first + best as usize % BLOCK)
}
