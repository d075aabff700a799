//! The evaluation as the search sees it. Both kinds keep some state for each ply of the line being searched.
//!
//! The choice between them is a branch that is always predicted. As a type parameter it would double the
//! copies of the search.

use super::Network;
use super::handwritten::{Formula, Placement};
use super::network::{Accumulators, Row};
use crate::board::{Bitboard, Side, Slide};
use crate::cpu::InstructionSet;
use crate::rules::{Masks, Position};

/// No evaluation is larger, which leaves the scores above it for wins.
pub(crate) const MAX_EVALUATION: i32 = 15_000;

/// Memory that one search hands on to the next.
#[derive(Default)]
pub(crate) struct Workspace {
    sums: Vec<Row>,
    placements: Vec<Placement>,
}

pub(crate) enum Evaluator<'a, B: Bitboard> {
    Network(Accumulators<'a, B>),
    Handwritten(Box<Formula<'a, B>>, &'a mut [Placement]),
}

impl<'a, B: Bitboard> Evaluator<'a, B> {
    /// For lines of up to `max_ply` moves from `root`. The network is one for this board.
    pub(crate) fn new(
        set: impl InstructionSet,
        (masks, root): (&'a Masks<B>, &Position<B>),
        network: Option<&'a Network>,
        workspace: &'a mut Workspace,
        max_ply: usize,
    ) -> Self {
        match network {
            Some(network) => {
                Self::Network(Accumulators::new(set, network, root, &mut workspace.sums, max_ply))
            }
            None => {
                let formula = Box::new(Formula::new(masks));
                workspace.placements.resize(max_ply + 1, Placement::default());
                workspace.placements[0] = formula.placement(root);
                Self::Handwritten(formula, &mut workspace.placements)
            }
        }
    }

    /// Readies the next ply for `child`, which `slide` has made from the position at `ply`.
    #[inline(always)]
    pub(crate) fn follow_move(
        &mut self,
        set: impl InstructionSet,
        position: &Position<B>,
        ply: usize,
        slide: Slide,
        child: &Position<B>,
    ) {
        match self {
            Self::Network(accumulators) => accumulators.follow_move(set, position, ply, slide, child),
            Self::Handwritten(formula, placements) => {
                placements[ply + 1] = formula.placement_after(placements[ply], position, slide, child);
            }
        }
    }

    #[inline(always)]
    pub(crate) fn follow_pass(&mut self, ply: usize) {
        match self {
            Self::Network(accumulators) => accumulators.follow_pass(ply),
            Self::Handwritten(_, placements) => placements[ply + 1] = placements[ply],
        }
    }

    /// The score for the side to move in the position at `ply`, which has a king.
    #[inline(always)]
    pub(crate) fn evaluate(&self, set: impl InstructionSet, position: &Position<B>, ply: usize) -> i32 {
        let score = match self {
            Self::Network(accumulators) => accumulators.evaluate(set, position, ply),
            Self::Handwritten(formula, placements) => set.enter(
                #[inline(always)]
                || formula.evaluate(set, position, placements[ply]),
            ),
        };
        let score = score.clamp(-MAX_EVALUATION, MAX_EVALUATION);
        if position.side_to_move() == Side::Defenders { score } else { -score }
    }
}
