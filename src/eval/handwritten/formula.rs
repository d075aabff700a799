use super::Term;
use super::features::Features;
use super::terms::FARTHEST_RING;
use super::weights::{self, Weights};
use crate::board::{Bitboard, Cell, CellMap, Role, Side, Slide};
use crate::cpu::{Baseline, InstructionSet};
use crate::rules::{Masks, Position};

/// The sum of the pieces' placement terms, for each side to move. A move changes it by a few look-ups.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Placement([i32; 2]);

impl Placement {
    #[inline(always)]
    fn shift(&mut self, weights: [i16; 2], times: i32) {
        self.0[0] += times * i32::from(weights[0]);
        self.0[1] += times * i32::from(weights[1]);
    }
}

/// Scores the positions of one rule set.
pub(crate) struct Formula<'a, B: Bitboard> {
    masks: &'a Masks<B>,
    weights: &'static Weights,
    placements: [CellMap<[i16; 2]>; 3],
    features: Features<'a, B>,
}

impl<'a, B: Bitboard> Formula<'a, B> {
    pub(crate) fn new(masks: &'a Masks<B>) -> Self {
        let weights = if Self::is_edge_game(masks) { &weights::EDGE_ESCAPE } else { &weights::CORNER_ESCAPE };
        let mut placements = Role::ALL.map(|_| CellMap::filled([0; 2]));
        for cell in masks.board.cells() {
            for role in Role::ALL {
                placements[role as usize][cell] =
                    weights[placement_term(role).select(square_class(masks, cell)).0];
            }
        }
        Self { masks, weights, placements, features: Features::new(masks) }
    }

    /// Whether most of the edge wins, however the rules put it.
    fn is_edge_game(masks: &Masks<B>) -> bool {
        2 * (masks.goals & masks.edges).len() > masks.edges.len()
    }

    pub(crate) fn placement(&self, position: &Position<B>) -> Placement {
        let mut placement = Placement::default();
        for (role, cell) in pieces(position) {
            placement.shift(self.placements[role as usize][cell], 1);
        }
        placement
    }

    /// The placement of `next`, which `slide` has made from `position`.
    #[inline(always)]
    pub(crate) fn placement_after(
        &self,
        mut placement: Placement,
        position: &Position<B>,
        slide: Slide,
        next: &Position<B>,
    ) -> Placement {
        let (side, from, to) = (position.side_to_move(), slide.from::<B>(), slide.to::<B>());
        let squares = &self.placements[position.role_of(side, from) as usize];
        placement.shift(squares[from], -1);
        placement.shift(squares[to], 1);
        if next.quiet_plies() == 0 {
            for cell in position.captured(slide, next).cells() {
                // The mover itself is gone if it walked into a trap.
                let victim =
                    if cell == to { position.role_of(side, from) } else { position.role_of(!side, cell) };
                placement.shift(self.placements[victim as usize][cell], -1);
            }
        }
        placement
    }

    /// The score for the defenders, in a position that has a king.
    #[inline(always)]
    pub(crate) fn evaluate(
        &self,
        set: impl InstructionSet,
        position: &Position<B>,
        placement: Placement,
    ) -> i32 {
        let mut score = placement.0[position.side_to_move() as usize];
        self.features.count(
            set,
            position,
            #[inline(always)]
            |term, count| score += self.value(term, count, position.side_to_move()),
        );
        score
    }

    /// What each term gives the defenders. The sum is the evaluation, before its limit.
    pub(crate) fn explain(&self, position: &Position<B>) -> Vec<(Term, i32)> {
        let mut values: Vec<_> = Term::ALL.iter().map(|&term| (term, 0)).collect();
        self.count_terms(position, |term, count| {
            values[term as usize].1 += self.value(term, count, position.side_to_move())
        });
        values
    }

    /// Reports every term with its count, the placement terms once for each piece.
    pub(crate) fn count_terms(&self, position: &Position<B>, mut report: impl FnMut(Term, u32)) {
        for (role, cell) in pieces(position) {
            report(placement_term(role), square_class(self.masks, cell));
        }
        self.features.count(Baseline, position, report);
    }

    #[inline(always)]
    fn value(&self, term: Term, count: u32, side_to_move: Side) -> i32 {
        let (weight, times) = term.select(count);
        times * i32::from(self.weights[weight][side_to_move as usize])
    }
}

fn pieces<B: Bitboard>(position: &Position<B>) -> impl Iterator<Item = (Role, Cell)> {
    position.occupied().cells().filter_map(|cell| Some((position.piece_on(cell)?.role(), cell)))
}

fn placement_term(role: Role) -> Term {
    [Term::Attackers, Term::Defenders, Term::King][role as usize]
}

/// Numbers the squares from the corner inwards, alike under the board's eight symmetries.
fn square_class<B: Bitboard>(masks: &Masks<B>, cell: Cell) -> u32 {
    let ring = |line: u32| line.min(u32::from(masks.size) - 1 - line).min(FARTHEST_RING as u32);
    let (file, rank) = (ring(cell.file::<B>()), ring(cell.rank::<B>()));
    let (near, far) = (file.min(rank), file.max(rank));
    far * (far + 1) / 2 + near
}
