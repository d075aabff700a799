//! The few moves that are picked out by what they do.

use arrayvec::ArrayVec;

use super::triage::Threat;
use crate::board::{Bitboard, Role, Side, Slide};
use crate::rules::{Masks, Position};

/// More than the moves that can block a path across the largest board, of which none may be missed.
/// Other moves that do not fit come later, among the quiet ones.
const MAX_LISTED: usize = 64;

#[derive(Default)]
pub(super) struct MoveList(ArrayVec<Slide, MAX_LISTED>);

impl MoveList {
    #[inline(always)]
    pub(super) fn get(&self, index: usize) -> Option<Slide> {
        self.0.get(index).copied()
    }

    #[inline(always)]
    pub(super) fn iter(&self) -> impl Iterator<Item = Slide> {
        self.0.iter().copied()
    }

    #[inline(always)]
    pub(super) fn truncate(&mut self, length: usize) {
        self.0.truncate(length);
    }

    #[inline(always)]
    #[expect(clippy::manual_contains, reason = "the slice's own search is tuned for long slices")]
    pub(super) fn contains(&self, slide: Slide) -> bool {
        self.0.iter().any(|&listed| listed == slide)
    }

    #[inline(always)]
    pub(super) fn add(&mut self, slide: Slide) {
        if !self.contains(slide) && !self.0.is_full() {
            self.0.push(slide);
        }
    }

    #[inline(always)]
    pub(super) fn add_moves_to<B: Bitboard>(&mut self, masks: &Masks<B>, position: &Position<B>, targets: B) {
        for to in targets.cells() {
            position.slides_to(
                masks,
                position.side_to_move(),
                to,
                #[inline(always)]
                |slide| self.add(slide),
            );
        }
    }

    /// Adds the moves that sandwich a soldier, or take one by a jump.
    #[inline(always)]
    pub(super) fn add_captures<B: Bitboard>(&mut self, masks: &Masks<B>, position: &Position<B>) {
        let side = position.side_to_move();
        let reach = position.pieces(side).slides(masks.board & !position.occupied());
        let sandwiches = position.sandwich_squares(masks, side);
        position.capturing_jumps(
            masks,
            sandwiches,
            #[inline(always)]
            |slide| self.add(slide),
        );
        self.add_moves_to(masks, position, sandwiches & reach);
    }

    /// Adds the moves by which the king threatens to escape.
    #[inline(always)]
    pub(super) fn add_king_runs<B: Bitboard>(&mut self, masks: &Masks<B>, position: &Position<B>) {
        if position.side_to_move() == Side::Defenders {
            position.king_runs(
                masks,
                #[inline(always)]
                |slide| self.add(slide),
            );
        }
    }

    /// Adds the moves that may meet a threat to win at once.
    #[inline(always)]
    pub(super) fn add_defences<B: Bitboard>(
        &mut self,
        masks: &Masks<B>,
        position: &Position<B>,
        threat: Threat,
    ) {
        self.add_moves_to(masks, position, Position::<B>::path_of(threat.slide));
        let is_defenders_turn = position.side_to_move() == Side::Defenders;
        if is_defenders_turn || masks.has_chains() {
            self.add_captures(masks, position);
        }
        if is_defenders_turn {
            let king = position.king();
            for slide in position.lanes(masks, Role::King, king).slides::<B>(king) {
                self.add(slide);
            }
        }
    }
}
