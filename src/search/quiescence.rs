//! Past the horizon, play goes on only while something hangs: a soldier, or the king's way out.

use std::ops::ControlFlow::{Break, Continue};

use super::MAX_PLY;
use super::move_list::MoveList;
use super::parameters::{CAPTURE_PLIES, capture_margin, king_run_plies, quiescence_width};
use super::score;
use super::searcher::Searcher;
use crate::board::Bitboard;
use crate::cpu::InstructionSet;
use crate::eval::MAX_EVALUATION;
use crate::rules::Position;

impl<B: Bitboard, I: InstructionSet> Searcher<'_, B, I> {
    /// `past_horizon` counts the plies since the main search ended.
    #[inline(always)]
    pub(super) fn quiesce<const PV: bool>(
        &mut self,
        position: &Position<B>,
        alpha: i32,
        beta: i32,
        past_horizon: i32,
        ply: usize,
    ) -> i32 {
        self.set.enter(
            #[inline(always)]
            move || self.quiescence_node::<PV>(position, alpha, beta, past_horizon, ply),
        )
    }

    #[inline(always)]
    fn quiescence_node<const PV: bool>(
        &mut self,
        position: &Position<B>,
        mut alpha: i32,
        beta: i32,
        past_horizon: i32,
        ply: usize,
    ) -> i32 {
        let masks = self.masks;
        let threat = match self.open::<PV>(position, ply) {
            Continue(threat) => threat,
            Break(score) => return score,
        };
        let mut moves = MoveList::default();
        match self.repeating_move(position, ply) {
            Some((_, score)) if score >= beta => return score,
            Some((slide, score)) if score > alpha => moves.add(slide),
            _ => {}
        }
        let mut best = -score::win_at(ply + 2);
        match threat.filter(|_| ply < MAX_PLY && past_horizon <= 2 * CAPTURE_PLIES) {
            Some(threat) => moves.add_defences(masks, position, threat),
            None => {
                best = self.evaluate(position, ply);
                if best >= beta || ply >= MAX_PLY {
                    return best;
                }
                alpha = alpha.max(best);
                if past_horizon < king_run_plies() {
                    moves.add_king_runs(masks, position);
                }
                if past_horizon < CAPTURE_PLIES && best + capture_margin() > alpha {
                    moves.add_captures(masks, position);
                }
                moves.truncate(quiescence_width(past_horizon));
            }
        }

        self.trail.push(position.key());
        let mut tried = 0;
        while best < beta
            && let Some(slide) = moves.get(tried)
            && self.count_node()
        {
            tried += 1;
            let mut child = *position;
            child.make(masks, slide);
            self.evaluator.follow_move(self.set, position, ply, slide, &child);
            let score = self.score_turn::<PV>(
                &child,
                (alpha, beta),
                ply + 1,
                #[inline(always)]
                |this, child, (alpha, beta)| {
                    -this.quiesce::<PV>(child, -beta, -alpha, past_horizon + 1, ply + 1)
                },
            );
            best = best.max(score);
            if score > alpha {
                alpha = score;
                if PV {
                    self.extend_variation(ply, slide);
                }
            }
        }
        self.trail.pop();

        // The listed defences have failed, but only the main search, which tries every move, can prove the loss.
        if threat.is_some() && score::is_losing(best) && !self.are_defences_complete(position) {
            return -MAX_EVALUATION;
        }
        best
    }
}
