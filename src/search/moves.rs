//! The loop over a node's moves: which are tried, how deeply, and what is learned from them.

use arrayvec::ArrayVec;

use super::history::Situation;
use super::lines::RootLine;
use super::parameters as tuned;
use super::picker::{Pick, Picker, Stage};
use super::score::{self, INFINITY};
use super::searcher::Searcher;
use super::triage::Threat;
use crate::board::{Bitboard, Piece, Slide};
use crate::cpu::InstructionSet;
use crate::rules::Position;

/// How many of the quiet moves that fail before a cut-off lose history for it.
const MAX_PENALISED: usize = 32;

/// What is known of a node when its moves are tried.
#[derive(Clone, Copy)]
pub(super) struct Context {
    pub depth: i32,
    pub ply: usize,
    pub threat: Option<Threat>,
    pub table_move: Slide,
    pub evaluation: i32,
    /// The side to move stands better than it did a move ago.
    pub is_improving: bool,
}

impl<B: Bitboard, I: InstructionSet> Searcher<'_, B, I> {
    /// The best score, and the move that reached it if it is above alpha.
    #[inline(always)]
    pub(super) fn try_moves<const PV: bool>(
        &mut self,
        position: &Position<B>,
        mut alpha: i32,
        beta: i32,
        context: Context,
    ) -> (i32, Slide) {
        let Context { depth, ply, threat, .. } = context;
        let is_root = PV && ply == 0;
        let mut picker = Picker::new(context.table_move, self.frames[ply].killer, threat);
        let mut failed_quiets = ArrayVec::<Slide, MAX_PENALISED>::new();
        let (mut tried, mut quiets_tried) = (0, 0);
        // A move that is never tried for failing to meet a threat loses to it.
        let skips_hopeless = threat.is_some() && !PV && self.are_defences_complete(position);
        let (mut best, mut best_move) =
            (if skips_hopeless { -score::win_at(ply + 2) } else { -INFINITY }, Slide::NONE);
        self.frames[ply + 1].killer = Slide::NONE;
        self.frames[ply].quiets.situation = Situation::new::<B>(position.last_target(), position.king());
        let eventful = position.eventful_squares(self.masks, position.side_to_move());

        loop {
            // Nothing is pruned until some move avoids losing, so a loss is always proven.
            let may_prune = !is_root && self.is_selective && !score::is_losing(best);
            let wants_quiets =
                !(skips_hopeless || may_prune && are_quiets_spent::<PV>(context, alpha, quiets_tried));
            let last_stage = if wants_quiets { Stage::Quiet } else { Stage::Forcing };
            let quiets = &mut self.frames[ply].quiets;
            let Some(pick @ Pick { slide, stage, history }) =
                picker.next(self.set, last_stage, self.masks, position, quiets, &self.history)
            else {
                break;
            };
            if is_root && !self.lines.admits(slide) {
                continue;
            }
            // The moves come in order of history, so those after this one have done no better.
            if may_prune
                && !PV
                && depth <= tuned::HISTORY_PRUNING_MAX_DEPTH
                && history < -tuned::HISTORY_PRUNING_MARGIN * depth
            {
                break;
            }
            let nodes_before = self.nodes;
            if !self.count_node() {
                break;
            }
            // Made in place, since returning the child would cost a second copy.
            let mut child = *position;
            child.make_knowing(self.masks, position.side_to_move(), slide, eventful);
            self.evaluator.follow_move(self.set, position, ply, slide, &child);
            let is_quiet = child.quiet_plies() > 0 && stage != Stage::Forcing;
            tried += 1;
            quiets_tried += usize::from(is_quiet);

            let piece = position.piece_of(position.side_to_move(), slide.from::<B>());
            self.frames[ply].quiet_move = (is_quiet && threat.is_none()).then_some((piece, slide));
            let is_late = stage == Stage::Quiet && self.is_selective;
            let reduction = if is_late { reduction::<PV>(pick, piece, context, tried) } else { 0 };
            let child_depth = depth - 1
                + i32::from(threat.is_some() && ply < tuned::EXTENSION_LIMIT * self.root_depth as usize);
            let score =
                self.search_child::<PV>(&child, (alpha, beta), (child_depth, reduction), ply + 1, tried == 1);
            if self.is_stopped {
                break;
            }

            best = best.max(score);
            if score > alpha {
                (alpha, best_move) = (score, slide);
                if PV {
                    self.record_best(ply, slide, score, self.nodes - nodes_before);
                }
                if score >= beta {
                    if is_quiet {
                        self.reward(position, slide, &failed_quiets, context);
                    }
                    break;
                }
            }
            if is_quiet && !failed_quiets.is_full() {
                failed_quiets.push(slide);
            }
        }
        (best, best_move)
    }

    /// Tests a move as cheaply as its promise allows, and searches it again each time it surprises.
    #[inline(always)]
    fn search_child<const PV: bool>(
        &mut self,
        child: &Position<B>,
        (alpha, beta): (i32, i32),
        (depth, reduction): (i32, i32),
        ply: usize,
        is_first: bool,
    ) -> i32 {
        self.frames[ply - 1].is_reduced = false;
        if !(PV && is_first) {
            let reduced = (depth - reduction).max(1);
            if reduced < depth {
                self.frames[ply - 1].is_reduced = true;
                let score = -self.search::<false>(child, -alpha - 1, -alpha, reduced, ply);
                self.frames[ply - 1].is_reduced = false;
                if score <= alpha {
                    return score;
                }
            }
            let score = -self.search::<false>(child, -alpha - 1, -alpha, depth, ply);
            if score <= alpha || !PV {
                return score;
            }
        }
        -self.search::<PV>(child, -beta, -alpha, depth, ply)
    }

    #[inline(always)]
    fn record_best(&mut self, ply: usize, slide: Slide, score: i32, nodes: u64) {
        self.extend_variation(ply, slide);
        if ply == 0 {
            self.best_move_nodes = nodes;
            self.lines.improve(RootLine {
                depth: self.root_depth,
                score,
                slides: self.frames[0].variation.clone(),
            });
        }
    }

    /// Brings a quiet move that cut off forward in later nodes, at the cost of those tried before it.
    #[inline(always)]
    fn reward(&mut self, position: &Position<B>, slide: Slide, failed: &[Slide], context: Context) {
        let piece_of = |slide: Slide| position.piece_of(position.side_to_move(), slide.from::<B>());
        let (bonus, frame) = (tuned::history_bonus(context.depth), &mut self.frames[context.ply]);
        frame.killer = slide;
        self.history.update::<B>(frame.quiets.situation, piece_of(slide), slide, bonus);
        for &slide in failed {
            self.history.update::<B>(frame.quiets.situation, piece_of(slide), slide, -bonus);
        }
    }

    /// For a node at which no move was good enough: the quiet move that led to it has done well, even if a
    /// deeper search goes on to refute it.
    #[inline(always)]
    pub(super) fn credit_last_move(&mut self, depth: i32, ply: usize) {
        let frame = &self.frames[ply - 1];
        if let Some((piece, slide)) = frame.quiet_move {
            self.history.update::<B>(frame.quiets.situation, piece, slide, tuned::history_bonus(depth));
        }
    }
}

/// The plies by which a node's `rank`th move, a quiet one, is first searched less deeply.
#[inline(always)]
fn reduction<const PV: bool>(pick: Pick, piece: Piece, context: Context, rank: usize) -> i32 {
    tuned::late_move_reduction(context.depth, rank, pick.history) + i32::from(!context.is_improving)
        - i32::from(PV)
        - i32::from(piece == Piece::King)
}

/// Whether further quiet moves are too unlikely to matter.
#[inline(always)]
fn are_quiets_spent<const PV: bool>(context: Context, alpha: i32, quiets_tried: usize) -> bool {
    let Context { depth, evaluation, .. } = context;
    context.threat.is_some()
        || quiets_tried >= tuned::quiet_move_quota(depth, context.is_improving) << u32::from(PV)
        || depth <= tuned::FUTILITY_MAX_DEPTH
            && !score::is_decisive(alpha)
            && evaluation + tuned::FUTILITY_MARGIN * depth <= alpha
}
