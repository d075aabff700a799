//! Jumps over an enemy soldier. Without a [special](Bitboard::IS_SPECIAL) bitboard there are none, at no cost.

use super::{Jump, Masks, Position, Spec, SquareKind, paths};
use crate::board::{Bitboard, Cell, Direction, Role, Side, Slide};

/// What a rule set says of them, for the [jumper](Role::jumper) of each role.
#[derive(Debug)]
pub(super) struct Jumps<B> {
    /// By origin, where a jump may end. It is empty if the rules have no jumps.
    landings: Box<[[B; 3]]>,
    captures: [bool; 3],
}

impl<B: Bitboard> Jumps<B> {
    pub(super) fn new(spec: &Spec, terrains: &[B; SquareKind::COUNT], board: B) -> Self {
        let restricted = terrains[SquareKind::Throne as usize] | terrains[SquareKind::Corner as usize];
        let landings_of = |role: Role, from: Cell| {
            let allowed = match spec.jump_of(role.jumper()) {
                Jump::None => B::EMPTY,
                Jump::Restricted if !restricted.contains(from) => restricted,
                Jump::Restricted | Jump::Plain | Jump::Capturing => board,
            };
            let beyond =
                Direction::ALL.into_iter().fold(B::EMPTY, |all, way| all | B::bit(from).step(way).step(way));
            let entered = beyond & allowed & paths::enterable(spec, terrains, board, role, Some(from));
            B::from_squares(
                entered.cells().map(Cell::square::<B>).filter(|&to| spec.may_stop(role.piece(), to)),
            )
        };
        let mut landings = Vec::new();
        for from in board.cells().filter(|_| B::IS_SPECIAL) {
            landings.resize(from.index(), [B::EMPTY; 3]);
            landings.push(Role::ALL.map(|role| landings_of(role, from)));
        }
        Self {
            landings: landings.into(),
            captures: Role::ALL.map(|role| spec.jump_of(role.jumper()) == Jump::Capturing),
        }
    }

    #[inline(always)]
    pub(super) fn landings(&self, role: Role, from: Cell) -> B {
        self.landings.get(from.index()).map_or(B::EMPTY, |by_role| by_role[role as usize])
    }
}

impl<B: Bitboard> Position<B> {
    /// Where a piece of this role on `from` could jump to.
    #[inline(always)]
    pub(super) fn landings(&self, masks: &Masks<B>, role: Role, from: Cell) -> B {
        if !B::IS_SPECIAL || role != Role::King && !self.officers().contains(from) {
            return B::EMPTY;
        }
        let hurdles = masks.around[from].neighbours & self.soldiers(!role.side()) & !self.officers();
        hurdles.neighbours() & masks.jumps.landings(role, from) & !self.occupied()
    }

    /// Calls `visit` with each piece of `side` that might jump, and with where it can.
    #[inline(always)]
    pub(super) fn for_each_jumper(&self, masks: &Masks<B>, side: Side, mut visit: impl FnMut(Cell, B)) {
        if B::IS_SPECIAL {
            for from in ((self.officers() | B::bit(self.king())) & self.pieces(side)).cells() {
                visit(from, self.landings(masks, self.role_of(side, from), from));
            }
        }
    }

    /// Where any piece of `side` could jump to.
    #[inline(always)]
    pub(super) fn all_landings(&self, masks: &Masks<B>, side: Side) -> B {
        let mut all = B::EMPTY;
        self.for_each_jumper(
            masks,
            side,
            #[inline(always)]
            |_, landings| all |= landings,
        );
        all
    }

    /// Calls `visit` with each jump of the side to move that takes a soldier, by itself or by a sandwich.
    #[inline(always)]
    pub(crate) fn capturing_jumps(&self, masks: &Masks<B>, sandwiches: B, mut visit: impl FnMut(Slide)) {
        let side = self.side_to_move();
        self.for_each_jumper(
            masks,
            side,
            #[inline(always)]
            |from, landings| {
                let captures = masks.jumps.captures[self.role_of(side, from) as usize];
                for to in (if captures { landings } else { landings & sandwiches }).cells() {
                    visit(Slide::between::<B>(from, to));
                }
            },
        );
    }

    /// The [victims](Self::victims) of the move that has just been made, with any soldier that it takes by a jump.
    #[inline(never)]
    pub(super) fn special_victims(&self, masks: &Masks<B>, side: Side, mover: Role, slide: Slide) -> B {
        let (from, to) = (slide.from::<B>(), slide.to::<B>());
        // Only squares that are two steps apart in a line have a neighbour in common.
        let passed = masks.around[from].neighbours & masks.around[to].neighbours & self.pieces(!side);
        self.victims(masks, side, mover, to)
            | if masks.jumps.captures[mover as usize] { passed } else { B::EMPTY }
    }
}
