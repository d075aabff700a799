//! Iterative deepening: each iteration orders the moves for the next, and any of them can be the last.

use super::lines::RootLine;
use super::parameters::{
    ASPIRATION_MIN_DEPTH, DEPTH_BEFORE_PROOF, FALL_BOUNDS, FALL_ITERATIONS, NODES_BEFORE_PROOF,
    NODES_FOR_EACH_MOVE, NODES_FOR_EACH_PAIR, PERCENT_BY_STABILITY, PERCENT_WITHOUT_EFFORT,
    SCORE_BEFORE_PROOF, SELECTIVE_SLACK, aspiration_window,
};
use super::score::{self, INFINITY};
use super::searcher::Searcher;
use super::{MAX_DEPTH, Score};
use crate::board::Bitboard;
use crate::cpu::InstructionSet;

impl<B: Bitboard, I: InstructionSet> Searcher<'_, B, I> {
    /// Searches until a limit is reached, calling `on_iteration` after each full iteration. Only the leader
    /// decides that a move has had time enough.
    pub(super) fn deepen(&mut self, is_leader: bool, on_iteration: &mut dyn FnMut(&mut Self)) {
        let limits = self.shared.limits;
        let depth_limit = limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH);
        let mate_plies = limits.mate.map(|moves| 2 * moves.clamp(1, MAX_DEPTH / 2) - 1);
        let has_mate =
            |line: &RootLine| mate_plies.is_some_and(|plies| line.score >= score::win_at(plies as usize + 1));
        let (mut stable_iterations, mut earlier_scores) = (0, [self.lines.all()[0].score; FALL_ITERATIONS]);
        for depth in 1..=mate_plies.map_or(depth_limit, |plies| depth_limit.min(plies + SELECTIVE_SLACK)) {
            let (previous_best, nodes_before) = (self.lines.all()[0].slides[0], self.nodes);
            if !self.iterate(depth) {
                return;
            }
            let effort = (100 * self.best_move_nodes / (self.nodes - nodes_before).max(1)).min(100) as u32;
            if is_leader {
                self.look_for_wins(self.affordable_win(depth));
            }
            if !limits.is_hasty() {
                on_iteration(self);
            }
            let best = &self.lines.all()[0];
            stable_iterations = if best.slides[0] == previous_best { stable_iterations + 1 } else { 0 };
            let fall = std::mem::replace(&mut earlier_scores[depth as usize % FALL_ITERATIONS], best.score)
                - best.score;
            if self.is_stopped
                || has_mate(best)
                || limits.enough_nodes.is_some_and(|enough| self.nodes >= enough)
                || is_leader && self.has_thought_enough(depth, stable_iterations, effort, fall)
            {
                return;
            }
        }
        if let Some(plies) = mate_plies.filter(|_| is_leader) {
            self.look_for_wins(plies.min(depth_limit).div_ceil(2));
        }
    }

    /// The longest win, in moves, for which a full-width search would now cost little beside the main one.
    fn affordable_win(&self, depth: u32) -> u32 {
        let moves = self.lines.candidate_count() as u64;
        let is_winning = self.lines.all()[0].score >= SCORE_BEFORE_PROOF;
        let may_end_in_a_draw = self.lines.all()[0].score == score::DRAW && !self.brinks.is_empty();
        let has_spent = |nodes: u64| self.nodes >= nodes.min(NODES_BEFORE_PROOF);
        let affordable = if has_spent(if is_winning {
            moves * moves
        } else {
            NODES_FOR_EACH_PAIR * moves * moves
        }) {
            3
        } else if has_spent(NODES_FOR_EACH_MOVE * moves) || depth >= DEPTH_BEFORE_PROOF || may_end_in_a_draw {
            2
        } else {
            0
        };
        depth.div_ceil(2).min(affordable)
    }

    /// Makes the first line the shortest win, if that takes no more than so many moves.
    fn look_for_wins(&mut self, most_moves: u32) {
        while self.winless_moves < most_moves && !self.lines.is_proven && !self.is_stopped {
            self.winless_moves += 1;
            self.lines.is_proven = self.prove_win(self.winless_moves);
        }
    }

    /// Searches each line to this depth. False if the search was stopped.
    fn iterate(&mut self, depth: u32) -> bool {
        self.root_depth = depth;
        self.selective_depth = 0;
        for index in self.lines.unproven(depth) {
            self.lines.begin(index);
            self.aspire(depth);
            // A line that was cut short may already have beaten an earlier one.
            if !self.is_stopped || self.lines.current().depth == depth {
                self.lines.finish();
            }
            if self.is_stopped {
                return false;
            }
        }
        true
    }

    /// Tries a narrow window around the last score first, and widens the side that fails.
    fn aspire(&mut self, depth: u32) {
        let RootLine { score: guess, depth: previous_depth, .. } = *self.lines.current();
        let mut width = if depth < ASPIRATION_MIN_DEPTH || score::is_decisive(guess) {
            2 * INFINITY
        } else {
            aspiration_window()
        };
        let (mut alpha, mut beta) = (guess - width, guess + width);
        loop {
            let root = self.root;
            let score = self.search::<true>(&root, alpha.max(-INFINITY), beta.min(INFINITY), depth as i32, 0);
            width = if score::is_decisive(score) { 2 * INFINITY } else { 2 * width };
            match score {
                _ if self.is_stopped => return self.lines.abandon(guess, previous_depth),
                _ if score <= alpha => alpha = score - width,
                _ if score >= beta => beta = score + width,
                _ => return,
            }
        }
    }

    /// On a clock: whether the time is better kept for later moves. `effort` is the best move's percentage of
    /// the iteration's nodes, which is high when its rivals were easily refuted. `fall` is what the score
    /// has lost lately.
    fn has_thought_enough(&self, depth: u32, stable_iterations: usize, effort: u32, fall: i32) -> bool {
        let is_settled = self.lines.candidate_count() == 1
            || self.lines.is_proven
            || matches!(Score::from_search(self.lines.all()[0].score),
                Score::Mate(moves) if depth > 2 * moves.unsigned_abs() + SELECTIVE_SLACK);
        let percent = PERCENT_BY_STABILITY[stable_iterations.min(PERCENT_BY_STABILITY.len() - 1)];
        let percent = percent * (100 + fall.clamp(FALL_BOUNDS[0], FALL_BOUNDS[1])) as u32 / 100;
        is_settled && self.timer.is_on_clock()
            || self.timer.has_spent_share(percent * (PERCENT_WITHOUT_EFFORT - effort) / 100)
    }
}
