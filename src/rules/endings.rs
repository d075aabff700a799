//! The endings that the board alone decides.

use super::{Masks, Outcome, Position, Reason};
use crate::board::{Bitboard, Direction, Role, Side};

impl<B: Bitboard> Position<B> {
    /// The win, if there is one, that outranks repetition, having no move and the move limit.
    #[inline(always)]
    pub(crate) fn board_win(&self, masks: &Masks<B>) -> Option<Outcome> {
        let (king, side) = (self.king(), self.side_to_move());
        if masks.king_on[king].may_end_game {
            if !self.has_king() {
                return Some(Outcome::win(Side::Attackers, Reason::KingCaptured));
            }
            if masks.goals.contains(king) {
                return Some(Outcome::win(Side::Defenders, Reason::KingEscaped));
            }
            if side == Side::Attackers && self.is_exit_fort(masks) {
                return Some(Outcome::win(Side::Defenders, Reason::ExitFort));
            }
        }
        let may_be_encircled =
            side == Side::Defenders && masks.encirclement_wins && self.may_be_encircled(masks);
        (may_be_encircled && self.is_encircled(masks))
            .then_some(Outcome::win(Side::Attackers, Reason::Encircled))
    }

    /// A quick test that every encirclement passes.
    ///
    /// The defenders had a way to the edge when they last moved, and their own move keeps it. Unless one of
    /// them has fallen since, only the square just filled can have cut it, and a path can step around any
    /// square that touches fewer than two attackers. But a jump can leave that way behind.
    #[inline(always)]
    fn may_be_encircled(&self, masks: &Masks<B>) -> bool {
        B::IS_SPECIAL
            || self.ring_in_doubt
            || (masks.touching[self.last_target] & self.pieces(Side::Attackers)).len() >= 2
    }

    #[inline(always)]
    fn is_encircled(&self, masks: &Masks<B>) -> bool {
        let open = masks.board & !self.pieces(Side::Attackers);
        self.pieces(Side::Defenders).flood_unless(open, masks.edges).is_some()
    }

    /// For a king on the edge. Nearly always a few steps from him meet an attacker, which settles it.
    #[inline(always)]
    fn is_exit_fort(&self, masks: &Masks<B>) -> bool {
        let open = masks.board & !self.soldiers(Side::Defenders);
        let room = B::bit(self.king()).flood_unless(open, self.pieces(Side::Attackers));
        room.is_some_and(|room| room.len() >= 2) && self.does_wall_hold(masks)
    }

    /// Whether the attackers could never reach the king, though every defender stood still.
    #[cold]
    fn does_wall_hold(&self, masks: &Masks<B>) -> bool {
        let attackers = self.pieces(Side::Attackers);
        let ground = masks.of(Role::Defender).hostile_ground(self.occupied());
        let (mut standing, mut outside) = (self.soldiers(Side::Defenders), attackers);
        while let Some(reached) = outside.flood_unless(masks.board & !standing, B::bit(self.king())) {
            outside = reached;
            let hammers = outside & masks.of(Role::Attacker).stands;
            let anvils = if attackers.len() > 1 { ground | hammers } else { ground };
            let struck = |all: B, way: Direction| all | hammers.step(way) & anvils.step(way.reverse());
            let loose = standing & Direction::ALL.into_iter().fold(B::EMPTY, struck);
            if loose.is_empty() {
                return true;
            }
            standing ^= loose;
        }
        false
    }
}
