//! Every position one move away, for callers that want them all.

use super::{Masks, Position};
use crate::board::{Bitboard, Cell, Lanes, Role, Side, Strips};

impl<B: Bitboard> Position<B> {
    /// Calls `visit` with each position that `side`, which is to move, can make, and with whether the move is
    /// known to have captured nothing.
    ///
    /// Few squares can see a capture, and they are the same for every piece. Finding them first lets the moves
    /// to all the others run without a branch, and rewrite only what differs from the last.
    #[inline(always)]
    pub(super) fn for_each_child(&self, masks: &Masks<B>, side: Side, mut visit: impl FnMut(&Self, bool)) {
        let eventful = B::Strips::of(self.eventful_squares(masks, side).cells());
        let mut turned = *self;
        turned.end_turn(side);
        let mut child = turned;
        let mut visit_moves = {
            #[inline(always)]
            |role: Role, from: Cell| {
                let lanes = self.lanes(masks, role, from).0;
                let eventful = masks.paths(role, from).lanes_in::<B>(&eventful).0;
                let mut lifted = turned;
                lifted.toggle(side, role, from);
                for slide in Lanes(lanes & !eventful).slides::<B>(from) {
                    child.put_down(&lifted, role, slide.to::<B>());
                    visit(&child, true);
                }
                for slide in Lanes(lanes & eventful).slides::<B>(from) {
                    let mut child = *self;
                    child.make_as(masks, side, slide);
                    visit(&child, false);
                }
            }
        };
        self.soldiers(side).for_each_cell(
            #[inline(always)]
            |from| visit_moves(side.soldier(), from),
        );
        if side == Side::Defenders {
            visit_moves(Role::King, self.king());
        }
    }
}
