//! Principal-variation search. `PV` marks the nodes whose window is open; the rest only test a bound.

use arrayvec::ArrayVec;

use super::lines::RootLine;
use super::picker::{Picker, Stage};
use super::score::{self, INFINITY};
use super::searcher::Searcher;
use super::table::{Bound, Entry};
use super::triage::{Threat, Triage};
use super::{MAX_PLY, parameters as tuned};
use crate::board::{Bitboard, Slide};
use crate::cpu::InstructionSet;
use crate::rules::Position;

/// How many of the quiet moves that fail before a cut-off lose history for it.
const MAX_PENALISED: usize = 32;

/// What is known of a node when its moves are tried.
#[derive(Clone, Copy)]
struct Context {
    depth: i32,
    ply: usize,
    threat: Option<Threat>,
    table_move: Slide,
    evaluation: i32,
    /// The side to move stands better than it did a move ago.
    is_improving: bool,
}

impl<B: Bitboard, I: InstructionSet> Searcher<'_, B, I> {
    /// The node's score if it lies inside the window, and otherwise a bound beyond the window's edge.
    #[inline(always)]
    pub(super) fn search<const PV: bool>(
        &mut self,
        position: &Position<B>,
        alpha: i32,
        beta: i32,
        depth: i32,
        ply: usize,
    ) -> i32 {
        if depth <= 0 || ply >= MAX_PLY {
            return self.quiesce::<PV>(position, alpha, beta, 0, ply);
        }
        self.set.enter(
            #[inline(always)]
            move || self.search_node::<PV>(position, alpha, beta, depth, ply),
        )
    }

    #[inline(always)]
    fn search_node<const PV: bool>(
        &mut self,
        position: &Position<B>,
        alpha: i32,
        beta: i32,
        mut depth: i32,
        ply: usize,
    ) -> i32 {
        let is_root = PV && ply == 0;
        let key = self.table_key(position);
        self.table.prefetch(key);

        let threat = match if is_root { Triage::Open(None) } else { self.triage(position, ply) } {
            Triage::Open(threat) => threat,
            Triage::Settled(score, win) => {
                if PV {
                    self.start_variation(ply, win);
                }
                return score;
            }
        };
        if PV {
            self.start_variation(ply, Slide::NONE);
        }
        // No result from here can beat a win that is already nearer.
        if !is_root && alpha >= score::win_at(ply + 1) {
            return score::win_at(ply + 1);
        }
        if !is_root && beta <= -score::win_at(ply + 1) {
            return -score::win_at(ply + 1);
        }

        // Evaluating first gives the table's cache line time to arrive.
        let evaluation = self.evaluate(position, ply);
        self.frames[ply].evaluation = evaluation;
        let is_improving = ply < 2 || evaluation > self.frames[ply - 2].evaluation;

        let may_cut = !PV && threat.is_none() && self.is_selective && !score::is_decisive(beta);
        let margin = tuned::REVERSE_FUTILITY_MARGIN * (depth - i32::from(is_improving));
        if may_cut && depth <= tuned::REVERSE_FUTILITY_MAX_DEPTH && evaluation - margin >= beta {
            return evaluation.midpoint(beta);
        }

        let entry = self.table.probe(key);
        if let Some(entry) = entry.filter(|_| !PV)
            && let Some(score) = self.usable_score(entry, position, ply)
            && (i32::from(entry.depth) >= depth || score::is_proven(score) && entry.bound.settles(score, 0))
            && entry.bound.settles(score, beta)
        {
            return score;
        }

        if may_cut
            && evaluation >= beta
            && let Some(score) = self.null_move_cut(position, beta, depth, ply)
        {
            return score;
        }

        let hint =
            if is_root { Some(self.lines.current().slides[0]) } else { entry.map(|entry| entry.slide) };
        let table_move = hint.filter(|&slide| position.allows(self.masks, slide)).unwrap_or(Slide::NONE);
        if table_move == Slide::NONE && depth >= tuned::UNGUIDED_MIN_DEPTH && self.is_selective {
            depth -= 1;
        }

        self.trail.push(position.key());
        let context = Context { depth, ply, threat, table_move, evaluation, is_improving };
        let (best, best_move) = self.try_moves::<PV>(position, alpha, beta, context);
        self.trail.pop();

        // The root's score is not the position's when some of its moves were left out.
        if !self.is_stopped && !is_root {
            self.table.store(key, table_entry(best_move, best, (alpha, beta), depth, ply));
        }
        best
    }

    /// An entry's score as seen from the root, unless it is a win that the move limit would come before.
    #[inline(always)]
    fn usable_score(&self, entry: Entry, position: &Position<B>, ply: usize) -> Option<i32> {
        let score = i32::from(entry.score);
        if !score::is_proven(score) {
            return Some(score);
        }
        let is_in_time = score::plies_to_end(score) as u32 <= self.masks.move_limit - position.ply();
        is_in_time.then(|| score - score.signum() * ply as i32)
    }

    /// If the side to move holds beta even after passing, a real move surely does.
    #[inline(always)]
    fn null_move_cut(&mut self, position: &Position<B>, beta: i32, depth: i32, ply: usize) -> Option<i32> {
        if depth < tuned::NULL_MOVE_MIN_DEPTH
            || self.pass_ply == ply
            || position.pieces(position.side_to_move()).len() < tuned::NULL_MOVE_MIN_PIECES
        {
            return None;
        }
        let passed = position.pass();
        self.evaluator.follow_pass(ply);
        let outer_pass = std::mem::replace(&mut self.pass_ply, ply + 1);
        let score = -self.search::<false>(
            &passed,
            -beta,
            1 - beta,
            depth - 1 - tuned::null_move_reduction(depth),
            ply + 1,
        );
        self.pass_ply = outer_pass;
        // A win that follows a pass proves nothing.
        (score >= beta).then_some(if score::is_decisive(score) { beta } else { score })
    }

    /// The best score, and the move that reached it if it is above alpha.
    #[inline(always)]
    fn try_moves<const PV: bool>(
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

        loop {
            // Nothing is pruned until some move avoids losing, so a loss is always proven.
            let may_prune = !is_root && self.is_selective && !score::is_losing(best);
            let wants_quiets =
                !(skips_hopeless || may_prune && are_quiets_spent::<PV>(context, alpha, quiets_tried));
            let last_stage = if wants_quiets { Stage::Quiet } else { Stage::Forcing };
            let quiets = &mut self.frames[ply].quiets;
            let Some((slide, stage)) =
                picker.next(self.set, last_stage, self.masks, position, quiets, self.history)
            else {
                break;
            };
            if is_root && !self.lines.admits(slide) {
                continue;
            }
            if !self.count_node() {
                break;
            }
            if depth > 1
                && let Some(upcoming) = picker.upcoming()
            {
                self.table.prefetch(position.key_after_quiet(upcoming));
            }
            let mut child = *position;
            self.make(position, ply, slide, &mut child);
            let is_quiet = child.quiet_plies() > 0 && stage != Stage::Forcing;
            tried += 1;
            quiets_tried += usize::from(is_quiet);

            let reduction =
                if stage == Stage::Quiet { self.reduction::<PV>(position, slide, context, tried) } else { 0 };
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
                    self.record_best(ply, slide, score);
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
        if !(PV && is_first) {
            let mut test_depth = (depth - reduction).max(1).min(depth);
            loop {
                let score = -self.search::<false>(child, -alpha - 1, -alpha, test_depth, ply);
                if score <= alpha || !PV && test_depth == depth {
                    return score;
                }
                if std::mem::replace(&mut test_depth, depth) == depth {
                    break;
                }
            }
        }
        -self.search::<PV>(child, -beta, -alpha, depth, ply)
    }

    #[inline(always)]
    fn reduction<const PV: bool>(
        &self,
        position: &Position<B>,
        slide: Slide,
        context: Context,
        rank: usize,
    ) -> i32 {
        if !self.is_selective {
            return 0;
        }
        let piece = position.piece_of(position.side_to_move(), slide.from::<B>());
        tuned::late_move_reduction(context.depth, rank) + i32::from(!context.is_improving)
            - i32::from(PV)
            - self.history.score(piece, slide) / tuned::HISTORY_PER_PLY
    }

    #[inline(always)]
    fn record_best(&mut self, ply: usize, slide: Slide, score: i32) {
        self.extend_variation(ply, slide);
        if ply == 0 {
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
        let bonus = tuned::history_bonus(context.depth);
        self.frames[context.ply].killer = slide;
        self.history.update(piece_of(slide), slide, bonus);
        for &slide in failed {
            self.history.update(piece_of(slide), slide, -bonus);
        }
    }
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

#[inline(always)]
fn table_entry(slide: Slide, score: i32, (alpha, beta): (i32, i32), depth: i32, ply: usize) -> Entry {
    let bound = match score {
        // A win by repetition holds only for the path that found it.
        _ if score::is_decisive(score) && !score::is_proven(score) => Bound::None,
        _ if score >= beta => Bound::Lower,
        _ if score > alpha => Bound::Exact,
        _ => Bound::Upper,
    };
    // A proven win is stored as its distance from here, since the position may come again at another ply.
    let score = if score::is_proven(score) { score + score.signum() * ply as i32 } else { score };
    Entry { slide, score: score as i16, depth: depth as u8, bound }
}
