//! Counts the terms that are not kept up to date move by move.

use super::Term;
use crate::board::{Bitboard, CellMap, Direction, Side};
use crate::cpu::InstructionSet;
use crate::rules::{Masks, Mobility, Position};

/// Counts the terms of one rule set's positions.
pub(super) struct Features<'a, B: Bitboard> {
    masks: &'a Masks<B>,
    /// The squares that touch each square, and their neighbours.
    near: CellMap<B>,
    /// The squares one step from a winning square, and those at least three.
    doorsteps: B,
    outskirts: B,
}

impl<'a, B: Bitboard> Features<'a, B> {
    pub(super) fn new(masks: &'a Masks<B>) -> Self {
        let mut near = CellMap::filled(B::EMPTY);
        for cell in masks.board.cells() {
            near[cell] = masks.touching[cell] | masks.touching[cell].neighbours();
        }
        let doorsteps = masks.goals.neighbours() & masks.board;
        let outskirts = masks.board & !(masks.goals | doorsteps | doorsteps.neighbours());
        Self { masks, near, doorsteps, outskirts }
    }

    /// Reports each term with its count.
    #[inline(always)]
    pub(super) fn count(
        &self,
        set: impl InstructionSet,
        position: &Position<B>,
        mut report: impl FnMut(Term, u32),
    ) {
        let masks = self.masks;
        let king = position.king();
        let (attackers, soldiers) = (position.pieces(Side::Attackers), position.soldiers(Side::Defenders));
        report(Term::Tempo, 1);

        let Mobility { reach, range, launches, soldier_range, attacker_range } =
            position.mobility(set, masks);
        report(Term::AttackerRange, attacker_range.len());
        report(Term::FreeKingRange, (range & !attacker_range).len());
        report(Term::KingRange, range.len());
        report(Term::KingEdges, (range & masks.edges).len());
        report(Term::Routes, (reach & launches).len());
        report(Term::FarRoutes, (range & launches).len());
        report(Term::Launches, launches.len());
        let unheld = masks.board & !attackers;
        let grow = |squares: B| squares | squares.neighbours() & unheld;
        let approaches = grow(grow(self.doorsteps & unheld));
        report(Term::Approaches, (approaches & self.outskirts).len());
        report(Term::Gates, (approaches & !self.outskirts).len());

        let beside = masks.around[king].neighbours;
        let besiegers = (beside & attackers).len();
        if masks.king_strong.contains(king) {
            report(Term::StrongKingSiege, besiegers);
        } else {
            report(Term::WeakKingSiege, besiegers);
        }
        let near_attackers = (self.near[king] & attackers).len();
        report(Term::NearAttackers, near_attackers);
        if beside.intersects(masks.fort_squares) {
            report(Term::Fort, (self.near[king] & soldiers).len());
            report(Term::FortIntruders, near_attackers);
        }

        let east = attackers.step(Direction::East);
        report(
            Term::Ring,
            (attackers & east.step(Direction::North)).len() + (attackers & east.step(Direction::South)).len(),
        );

        let edge_access = (soldier_range | soldiers | range) & masks.edges;
        report(Term::DefenderRange, soldier_range.len());
        report(Term::DefenderEdges, edge_access.len());
        let hammers = if masks.king_is_hammer { soldier_range | reach } else { soldier_range };
        report(Term::Threats, (hammers & position.sandwich_squares(masks, Side::Defenders)).len());
        // The flood is slow, and nearly always finds a leak unless no defender is a move from the edge.
        if edge_access.is_empty()
            && let Some(room) = (range | B::bit(king)).flood_unless(unheld, masks.edges)
        {
            report(Term::Cordon, (masks.board & !room).len());
        }
    }
}
