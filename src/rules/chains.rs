//! Chains: a piece that has captured, and can again, is the *runner*, and keeps the turn.

use super::{Chains, Masks, Position};
use crate::board::{Bitboard, Cell, Lanes, Role, Side};

impl<B: Bitboard> Masks<B> {
    #[inline(always)]
    pub(crate) fn has_chains(&self) -> bool {
        B::IS_SPECIAL && self.chains != Chains::None
    }
}

impl<B: Bitboard> Position<B> {
    /// The moves by which the piece on `runner`, having captured, could go on.
    #[inline(never)]
    pub(super) fn continuations(&self, masks: &Masks<B>, side: Side, runner: Cell) -> Lanes {
        if !masks.has_chains() || !self.has_king() || masks.goals.contains(self.king()) {
            return Lanes::default();
        }
        let role = self.role_of(side, runner);
        let exits =
            if role == Role::King && masks.chains == Chains::Optional { masks.goals } else { B::EMPTY };
        let (eventful, mut lanes) = (self.eventful_squares(masks, side), 0);
        for slide in self.lanes(masks, role, runner).slides::<B>(runner) {
            let to = slide.to::<B>();
            let goes_on =
                exits.contains(to) || eventful.contains(to) && self.takes_a_piece(masks, side, slide);
            lanes |= u64::from(goes_on) << slide.lane::<B>();
        }
        Lanes(lanes)
    }

    /// The runner's moves: those, and where the rules allow it a stop.
    #[inline(always)]
    pub(super) fn runners_lanes(&self, masks: &Masks<B>, runner: Cell) -> Lanes {
        let stop = if masks.chains == Chains::Optional { B::bit(runner) } else { B::EMPTY };
        Lanes(self.continuations(masks, self.side_to_move(), runner).0 | Lanes::to(runner, stop).0)
    }

    /// A quick test that every position passes in which the side to move can begin a chain.
    #[inline(always)]
    pub(super) fn may_begin_chain(&self, masks: &Masks<B>) -> bool {
        let side = self.side_to_move();
        masks.has_chains()
            && (self.pieces(side).slides(masks.board & !self.occupied()) | self.all_landings(masks, side))
                .intersects(self.eventful_squares(masks, side))
    }

    /// The most plies that chains can add to the turns that are left: each takes a piece, or follows one that does.
    #[inline(always)]
    pub(crate) fn most_extra_plies(&self, masks: &Masks<B>) -> u32 {
        if masks.has_chains() { self.occupied().len() } else { 0 }
    }
}
