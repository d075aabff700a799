use super::rays::Rays;
use crate::board::{Bitboard, Direction, Piece, Side};
use crate::cpu::InstructionSet;
use crate::rules::{Masks, Position};

/// Where the pieces could go. All are taken to cross the squares that the king may, so that their slides share
/// most of their work.
pub(super) struct Mobility<B> {
    /// The king's squares in one move, and in up to two.
    pub reach: B,
    pub range: B,
    /// The squares from which he would have a clear path to a winning one.
    pub launches: B,
    pub soldier_range: B,
    pub attacker_range: B,
}

/// Finds the [`Mobility`] of one rule set's positions.
pub(super) struct Mobilities<'a, B: Bitboard> {
    masks: &'a Masks<B>,
    rays: Rays<B>,
    has_slow_pieces: bool,
}

impl<'a, B: Bitboard> Mobilities<'a, B> {
    pub(super) fn new(masks: &'a Masks<B>) -> Self {
        let has_slow_pieces = Piece::ALL.into_iter().any(|piece| masks.of(piece).reach.is_some());
        Self { masks, rays: Rays::new(masks.board), has_slow_pieces }
    }

    #[inline(always)]
    pub(super) fn of(&self, set: impl InstructionSet, position: &Position<B>) -> Mobility<B> {
        let open = self.masks.of(Piece::King).crosses & !position.occupied();
        let (attackers, soldiers) = (position.pieces(Side::Attackers), position.soldiers(Side::Defenders));
        let goals = self.masks.goals & open;
        let (reach, [range, launches, soldier_range, attacker_range]) = if self.has_slow_pieces {
            let moves = |piece, origins| self.steps(piece, origins, open);
            let reach = moves(Piece::King, B::bit(position.king()));
            let king_moves = |origins| moves(Piece::King, origins);
            (
                reach,
                [
                    king_moves(reach),
                    king_moves(goals),
                    moves(Piece::Defender, soldiers),
                    moves(Piece::Attacker, attackers),
                ],
            )
        } else {
            let reach = self.rays.reach(position.king(), open);
            (reach, B::slides_of_each(set, [reach, goals, soldiers, attackers], open))
        };
        Mobility { reach, range: range | reach, launches, soldier_range, attacker_range }
    }

    /// The slides of pieces that may be slow.
    #[inline(never)]
    fn steps(&self, piece: Piece, origins: B, open: B) -> B {
        let Some(reach) = self.masks.of(piece).reach else { return origins.slides(open) };
        let along = |way| (0..reach).fold(B::EMPTY, |reached, _| (origins | reached).step(way) & open);
        Direction::ALL.into_iter().fold(B::EMPTY, |all, way| all | along(way))
    }
}
