//! This game's checks: the king about to escape, and about to be taken.

use super::{Masks, Position};
use crate::board::{Bitboard, Lanes, Role, Side, Slide, Strips};

impl<B: Bitboard> Position<B> {
    /// The king's lanes that end on a winning square.
    #[inline(always)]
    pub(crate) fn escape_lanes(&self, masks: &Masks<B>) -> Lanes {
        let goal_lanes = masks.king_on[self.king()].goal_lanes;
        if goal_lanes == 0 {
            return Lanes::default();
        }
        Lanes(self.lanes(masks, Role::King, self.king()).0 & goal_lanes)
    }

    /// Whether the attackers, who are to move, may have an answer to an escape that no single block gives: a chain,
    /// or taking away the soldier that the king would jump.
    #[inline(always)]
    pub(crate) fn may_have_special_defence(&self, masks: &Masks<B>) -> bool {
        self.landings(masks, Role::King, self.king()).intersects(masks.goals) || self.may_begin_chain(masks)
    }

    /// The soldiers of the side to move that alone stand between the king and a winning square.
    #[inline(always)]
    pub(crate) fn screens(&self, masks: &Masks<B>) -> B {
        let (king, mut screens) = (self.king(), B::EMPTY);
        let goal_lanes = masks.king_on[king].goal_lanes;
        if goal_lanes != 0 && self.side_to_move() == Side::Defenders {
            for lane in self.sight(masks.size, king) {
                let (cell, mut strips) = (Slide::new::<B>(king, lane).to::<B>(), self.strips);
                strips.toggle(cell);
                if masks.paths(Role::King, king).open_lanes::<B>(&strips).0 & goal_lanes != 0 {
                    screens |= B::bit(cell);
                }
            }
        }
        screens
    }

    /// Calls `visit` with each move of the king to a square that has a clear path to a winning one.
    #[inline(always)]
    pub(crate) fn king_runs(&self, masks: &Masks<B>, mut visit: impl FnMut(Slide)) {
        let king = self.king();
        for slide in
            Lanes(self.lanes(masks, Role::King, king).0 & masks.king_on[king].run_lanes).slides::<B>(king)
        {
            let to = slide.to::<B>();
            if self.lanes(masks, Role::King, to).0 & masks.king_on[to].goal_lanes != 0 {
                visit(slide);
            }
        }
    }

    /// How many of the king's four directions are clear to a winning square. Goals may stand in a row.
    pub(super) fn escape_paths(&self, masks: &Masks<B>) -> usize {
        let king = self.king().square::<B>();
        let mut is_clear = [false; 4];
        for slide in self.escape_lanes(masks).slides::<B>(self.king()) {
            let goal = slide.to::<B>().square::<B>();
            is_clear[2 * usize::from(goal.file() == king.file()) + usize::from(goal > king)] = true;
        }
        is_clear.into_iter().filter(|&clear| clear).count()
    }

    /// The squares that a move passes over and stops on.
    #[inline(always)]
    pub(crate) fn path_of(slide: Slide) -> B {
        let from = slide.from::<B>();
        let start = if slide.lane::<B>() < B::HALF { from.file::<B>() } else { B::HALF + from.rank::<B>() };
        let end = slide.lane::<B>();
        let lanes = if start < end { (2 << end) - (2 << start) } else { (1 << start) - (1 << end) };
        let mut path = B::EMPTY;
        for step in Lanes(lanes).slides::<B>(from) {
            path |= B::bit(step.to::<B>());
        }
        path
    }

    /// A move by which the attackers would take the king if it were their turn.
    #[inline(always)]
    pub(crate) fn king_capture(&self, masks: &Masks<B>) -> Option<Slide> {
        let king = self.king();
        let neighbours = masks.around[king].neighbours;
        if (neighbours & self.pieces(Side::Attackers)).len() < masks.king_on[king].least_besiegers.into() {
            return None;
        }
        let mut capture = None;
        for hammer in (neighbours & !self.occupied()).cells() {
            if self.is_king_trapped_from(masks, hammer) {
                self.slides_to(masks, Side::Attackers, hammer, |slide| capture = Some(slide));
            } else if self.can_commander_take_king_from(masks, hammer) {
                self.slides_to(masks, Side::Attackers, hammer, |slide| {
                    capture = capture.or(self.officers().contains(slide.from::<B>()).then_some(slide));
                });
            }
        }
        capture
    }
}
