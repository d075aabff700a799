//! Where the pieces could go, for the evaluations. It is an estimate, and decides no rule.

use super::{Masks, Position};
use crate::board::{Bitboard, Direction, Role, Side};
use crate::cpu::InstructionSet;

/// All pieces are taken to cross the squares that the king may, so that their slides share most of their work.
pub(crate) struct Mobility<B> {
    /// The king's squares in one move, and in up to two.
    pub reach: B,
    pub range: B,
    /// The squares from which he would have a clear path to a winning one.
    pub launches: B,
    pub soldier_range: B,
    pub attacker_range: B,
}

impl<B: Bitboard> Position<B> {
    #[inline(always)]
    pub(crate) fn mobility(&self, set: impl InstructionSet, masks: &Masks<B>) -> Mobility<B> {
        let open = masks.of(Role::King).crosses & !self.occupied();
        let (attackers, soldiers) = (self.pieces(Side::Attackers), self.soldiers(Side::Defenders));
        let goals = masks.goals & open;
        let (reach, [range, launches, soldier_range, attacker_range]) = if masks.has_slow_pieces {
            let moves = |role, origins| steps(masks, role, origins, open);
            let reach = moves(Role::King, B::bit(self.king()));
            let king_moves = |origins| moves(Role::King, origins);
            (
                reach,
                [
                    king_moves(reach),
                    king_moves(goals),
                    moves(Role::Defender, soldiers),
                    moves(Role::Attacker, attackers),
                ],
            )
        } else {
            let reach = masks.rays.sight(self.king(), open) & open;
            (reach, B::slides_of_each(set, [reach, goals, soldiers, attackers], open))
        };
        Mobility { reach, range: range | reach, launches, soldier_range, attacker_range }
    }
}

/// The slides of pieces that may be slow.
#[inline(never)]
fn steps<B: Bitboard>(masks: &Masks<B>, role: Role, origins: B, open: B) -> B {
    let Some(reach) = masks.of(role).reach else { return origins.slides(open) };
    let along = |way| (0..reach).fold(B::EMPTY, |reached, _| (origins | reached).step(way) & open);
    Direction::ALL.into_iter().fold(B::EMPTY, |all, way| all | along(way))
}
