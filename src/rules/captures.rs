//! What a move takes. The methods that take the mover's cell look at the board with the piece already on it.

use super::{Masks, Position};
use crate::board::{Bitboard, Cell, Direction, Role, Side};

impl<B: Bitboard> Position<B> {
    /// The pieces of `side` that an enemy can be captured against.
    #[inline(always)]
    pub(crate) fn anvils(&self, masks: &Masks<B>, side: Side) -> B {
        if masks.king_is_anvil { self.pieces(side) } else { self.soldiers(side) }
    }

    /// The squares that help to capture this kind of piece.
    #[inline(always)]
    pub(crate) fn hostile_to(&self, masks: &Masks<B>, victim: Role) -> B {
        self.anvils(masks, !victim.side()) | masks.of(victim).hostile_ground(self.occupied())
    }

    /// A quick test that every capture passes: each kind needs an enemy next to the mover.
    #[inline(always)]
    pub(super) fn may_capture_on(&self, masks: &Masks<B>, side: Side, to: Cell) -> bool {
        masks.around[to].neighbours.intersects(self.pieces(!side))
    }

    /// The enemies that fall to the piece that has just arrived on `to`.
    #[inline(always)]
    pub(super) fn victims(&self, masks: &Masks<B>, side: Side, mover: Role, to: Cell) -> B {
        if mover == Role::King && !masks.king_is_hammer {
            return B::EMPTY;
        }
        let around = &masks.around[to];
        let anvils = around.anvils & self.hostile_to(masks, (!side).soldier());
        // Of the mover's neighbours, only the one in between touches a square two steps away.
        let mut victims = anvils.neighbours() & around.neighbours & self.soldiers(!side);
        if side == Side::Attackers {
            if around.neighbours.contains(self.king()) && self.does_king_fall_to(masks, to) {
                victims |= B::bit(self.king());
            }
            if masks.linnaean_capture {
                victims |= self.linnaean_victim(masks, to);
            }
        }
        if masks.shieldwall_triggers.contains(to) {
            let on_edge = self.pieces(!side) & masks.edges;
            if (on_edge & around.neighbours).neighbours().intersects(on_edge) {
                victims |=
                    super::shieldwall::victims(masks, self.pieces(!side), self.anvils(masks, side), to)
                        & self.soldiers(!side);
            }
        }
        victims
    }

    /// Whether the king falls to the piece on the neighbouring cell `hammer`.
    #[inline(always)]
    fn does_king_fall_to(&self, masks: &Masks<B>, hammer: Cell) -> bool {
        self.is_king_trapped_from(masks, hammer)
            || self.officers().contains(hammer) && self.can_commander_take_king_from(masks, hammer)
    }

    /// Off the throne, a commander takes the king against another, or against a corner that is hostile to him.
    #[inline(always)]
    pub(super) fn can_commander_take_king_from(&self, masks: &Masks<B>, hammer: Cell) -> bool {
        let corners = masks.corners & masks.of(Role::King).hostile_ground(self.occupied());
        let anvils = self.officers() & self.pieces(Side::Attackers) | corners;
        B::IS_SPECIAL
            && !masks.thrones.contains(self.king())
            && (masks.around[hammer].anvils & masks.around[self.king()].neighbours).intersects(anvils)
    }

    /// Whether the king falls, given an attacker on the neighbouring cell `hammer`.
    #[inline(always)]
    pub(super) fn is_king_trapped_from(&self, masks: &Masks<B>, hammer: Cell) -> bool {
        let king = self.king();
        let neighbours = masks.around[king].neighbours;
        let hostile = self.hostile_to(masks, Role::King) | B::bit(hammer);
        if masks.king_strong.contains(king) {
            !masks.king_immune.contains(king) && !neighbours.intersects(!hostile)
        } else {
            (masks.around[hammer].anvils & neighbours).intersects(hostile)
        }
    }

    /// The defender that shields the enthroned king's last side, if the attacker on `to` pins it against him.
    #[inline(always)]
    fn linnaean_victim(&self, masks: &Masks<B>, to: Cell) -> B {
        let king = self.king();
        let guards = masks.around[king].neighbours;
        let besieged = (masks.thrones & masks.around[to].anvils).contains(king)
            && (guards & self.pieces(Side::Attackers)).len() == 3;
        if besieged { guards & masks.around[to].neighbours & self.pieces(Side::Defenders) } else { B::EMPTY }
    }

    /// Where entry is unsafe: whether the mover has stopped between two enemies that can take it.
    #[inline(always)]
    pub(super) fn has_walked_into_trap(&self, masks: &Masks<B>, mover: Role, to: Cell) -> bool {
        let enemies = self.anvils(masks, !mover.side());
        let between = |way: Direction| enemies.step(way) & enemies.step(way.reverse());
        let beside = masks.around[to].neighbours & enemies;
        (between(Direction::East) | between(Direction::North)).contains(to)
            && (mover != Role::King
                || !masks.king_strong.contains(to)
                || self.is_king_trapped_from(masks, beside.first())
                || (beside & self.officers()).cells().any(|hammer| self.does_king_fall_to(masks, hammer)))
    }

    /// The empty squares on which a move of `side` might clear any square, by any rule.
    #[inline(always)]
    pub(crate) fn eventful_squares(&self, masks: &Masks<B>, side: Side) -> B {
        let enemies = self.pieces(!side);
        let mut squares = self.sandwich_squares(masks, side) | self.all_landings(masks, side);
        if !masks.safe_entry || masks.linnaean_capture {
            squares |= enemies.neighbours();
        }
        if side == Side::Attackers {
            squares |= masks.around[self.king()].neighbours;
        }
        // Each piece of a shieldwall has another beside it and an enemy in front, or the mover about to be.
        let on_edge = enemies & masks.edges;
        let mut walled = on_edge & on_edge.neighbours();
        if masks.shieldwall_needs_flank {
            walled &= self.pieces(side).neighbours();
        }
        (squares | walled.neighbours() & masks.shieldwall_triggers) & masks.board & !self.occupied()
    }

    /// The empty squares on which a soldier of `side` would sandwich an enemy soldier.
    #[inline(always)]
    pub(crate) fn sandwich_squares(&self, masks: &Masks<B>, side: Side) -> B {
        let (victims, hostile) = (self.soldiers(!side), self.hostile_to(masks, (!side).soldier()));
        let hammers = |way: Direction, victims: B| (hostile.shifted(way, 1) & victims).shifted(way, 1);
        let inner = victims & !(B::FIRST_FILE | B::LAST_FILE);
        (hammers(Direction::East, inner)
            | hammers(Direction::West, inner)
            | hammers(Direction::North, victims)
            | hammers(Direction::South, victims))
            & masks.board
            & !self.occupied()
    }
}
