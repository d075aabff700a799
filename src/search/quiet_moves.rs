//! Yields a position's moves in order of history without listing or sorting them.
//!
//! Most nodes use a few of some 120 moves. So each piece keeps its moves as lanes and offers only its best,
//! which one vector maximum finds; a second maximum chooses among the pieces.

use super::history::{self, History, Situation};
use crate::board::{Bitboard, Cell, Lanes, Piece, Slide};
use crate::cpu::{BLOCK, InstructionSet, NO_LANE};
use crate::rules::{Masks, Position};

#[derive(Clone, Copy)]
struct Mover {
    /// The moves that it has not yielded.
    lanes: Lanes,
    from: Cell,
    piece: Piece,
    best_lane: u8,
}

/// Room for one node's moves.
#[repr(align(64))]
pub(super) struct QuietMoves {
    /// The score of each mover's best lane.
    offers: [i16; Cell::LIMIT],
    movers: [Mover; Cell::LIMIT],
    count: usize,
    pub situation: Situation,
}

impl QuietMoves {
    pub(super) fn new() -> Self {
        let mover = Mover { lanes: Lanes(0), from: Cell::default(), piece: Piece::King, best_lane: 0 };
        Self { offers: [NO_LANE; _], movers: [mover; _], count: 0, situation: Situation::default() }
    }

    #[inline(always)]
    pub(super) fn generate<B: Bitboard>(
        &mut self,
        set: impl InstructionSet,
        masks: &Masks<B>,
        position: &Position<B>,
        history: &History<'_>,
    ) {
        let side = position.side_to_move();
        let mut count = 0;
        position.pieces(side).for_each_cell(
            #[inline(always)]
            |from| {
                let piece = position.piece_of(side, from);
                let mover = Mover { lanes: position.lanes(masks, piece, from), from, piece, best_lane: 0 };
                self.offer::<B>(set, count, mover, history);
                count += 1;
            },
        );
        self.count = count;
    }

    /// The next move, and its score to the nearest `BLOCK`.
    #[inline(always)]
    pub(super) fn next<B: Bitboard>(
        &mut self,
        set: impl InstructionSet,
        history: &History<'_>,
    ) -> Option<(Slide, i16)> {
        let (offer, index) = highest(
            self.count.div_ceil(BLOCK),
            #[inline(always)]
            |block| {
                let present = !u32::MAX.unbounded_shl((self.count - block * BLOCK) as u32);
                set.highest(&self.offers.as_chunks().0[block], present)
            },
        );
        if offer < NO_LANE + BLOCK as i16 {
            return None;
        }
        let mut mover = self.movers[index % Cell::LIMIT];
        let lane = mover.best_lane.into();
        mover.lanes.remove(lane);
        self.offer::<B>(set, index, mover, history);
        Some((Slide::new::<B>(mover.from, lane), offer))
    }

    #[inline(always)]
    fn offer<B: Bitboard>(
        &mut self,
        set: impl InstructionSet,
        index: usize,
        mover: Mover,
        history: &History<'_>,
    ) {
        let (score, lane) = highest(
            history::blocks::<B>(),
            #[inline(always)]
            |block| {
                let scores = history.lanes::<B>(set, self.situation, (mover.piece, mover.from), block);
                set.highest(&scores.0, (mover.lanes.0 >> (block * BLOCK)) as u32)
            },
        );
        self.movers[index % Cell::LIMIT] = Mover { best_lane: lane as u8, ..mover };
        self.offers[index % Cell::LIMIT] = score;
    }
}

/// The highest score of so many blocks, to the nearest `BLOCK`, and its index.
#[inline(always)]
fn highest(blocks: usize, highest_in: impl Fn(usize) -> i16) -> (i16, usize) {
    let (mut best, mut best_first) = (NO_LANE, 0);
    for block in 0..blocks {
        let score = highest_in(block);
        if score >= best {
            (best, best_first) = (score, block * BLOCK);
        }
    }
    (best, best_first + best as usize % BLOCK)
}
