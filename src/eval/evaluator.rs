//! The evaluation as the search sees it. Both kinds keep some state for each ply of the line being searched.
//!
//! The choice between them is a branch that is always predicted. As a type parameter it would double the
//! copies of the search.

use super::Network;
use super::handwritten::{Formula, Placement};
use super::network::{Accumulators, Room, points};
use crate::board::{Bitboard, Side, Slide, SlideList};
use crate::cpu::InstructionSet;
use crate::rules::{Masks, Position};

/// No evaluation is larger, which leaves the scores above it for wins.
pub(crate) const MAX_EVALUATION: i32 = 15_000;

/// Memory that one search hands on to the next.
#[derive(Default)]
pub(crate) struct Workspace {
    network: Room,
    placements: Vec<Placement>,
}

#[allow(clippy::large_enum_variant, reason = "a thread has one, and a box would cost each node a load")]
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
                Self::Network(Accumulators::new(set, network, (masks, root), &mut workspace.network, max_ply))
            }
            None => {
                let formula = Box::new(Formula::new(masks));
                workspace.placements.resize(max_ply + 1, Placement::default());
                workspace.placements[0] = formula.placement(root);
                Self::Handwritten(formula, &mut workspace.placements)
            }
        }
    }

    /// Readies a ply for any position, whatever led to it.
    pub(crate) fn restart(&mut self, set: impl InstructionSet, position: &Position<B>, ply: usize) {
        match self {
            Self::Network(accumulators) => accumulators.refresh(set, position, ply),
            Self::Handwritten(formula, placements) => placements[ply] = formula.placement(position),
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

    /// What each of some soldiers' moves would score for its maker, if it captured nothing. Their position is the
    /// last that was evaluated at `ply`. The formula is too slow for that, and gives no scores.
    #[inline(always)]
    pub(crate) fn forecast<'b>(
        &self,
        set: impl InstructionSet,
        position: &Position<B>,
        ply: usize,
        slides: &[Slide],
        room: &'b mut [i32; SlideList::LIMIT],
    ) -> &'b [i32] {
        let Self::Network(accumulators) = self else { return &[] };
        accumulators.forecast(set, position, ply, slides, room);
        // Whole vectors, so that no scalar loop has to finish the work.
        for output in &mut room[..slides.len().next_multiple_of(16)] {
            *output = score_for(position.side_to_move(), points(*output));
        }
        &room[..slides.len()]
    }

    /// The score for the side to move in the position at `ply`, which has a king.
    #[inline(always)]
    pub(crate) fn evaluate(&mut self, set: impl InstructionSet, position: &Position<B>, ply: usize) -> i32 {
        // Entering makes this large function one copy, where inlining would make one for each caller.
        let score = set.enter(
            #[inline(always)]
            || match self {
                Self::Network(accumulators) => accumulators.evaluate(set, position, ply),
                Self::Handwritten(formula, placements) => formula.evaluate(set, position, placements[ply]),
            },
        );
        score_for(position.side_to_move(), score)
    }
}

#[inline(always)]
fn score_for(side: Side, defenders_score: i32) -> i32 {
    let score = defenders_score.clamp(-MAX_EVALUATION, MAX_EVALUATION);
    if side == Side::Defenders { score } else { -score }
}
