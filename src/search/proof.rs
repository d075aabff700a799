//! A full-width search for wins, which pruning can hide from the main search at any depth.
//!
//! It has no evaluation and no table. Its window says how soon the win must come, and that alone ends each line.

use std::ops::ControlFlow::{Break, Continue};

use super::move_list::MoveList;
use super::score;
use super::searcher::Searcher;
use super::turns::Window;
use crate::board::{Bitboard, Slide};
use crate::cpu::InstructionSet;
use crate::rules::Position;

/// A node's window, and the ply that it is at.
struct Attempt {
    alpha: i32,
    beta: i32,
    ply: usize,
}

impl<B: Bitboard, I: InstructionSet> Searcher<'_, B, I> {
    /// Makes the first line a win in this many moves, if there is one. A shorter one must have been ruled out.
    pub(super) fn prove_win(&mut self, moves: u32) -> bool {
        let (root, win) = (self.root, score::win_at(2 * moves as usize - 1));
        self.lines.begin(0);
        self.frames[0].killer = self.lines.current().slides[0];
        let score = self.prove(&root, win - 1, score::win_at(0), 0);
        if score >= win {
            self.trail.push(root.key());
            self.adopt_variation(score);
            self.trail.pop();
        }
        score >= win
    }

    /// The node's score if it lies inside the window, and otherwise a bound at or beyond the window's edge.
    #[inline(never)]
    fn prove(&mut self, position: &Position<B>, alpha: i32, beta: i32, ply: usize) -> i32 {
        self.set.enter(
            #[inline(always)]
            move || {
                let threat = match self.open::<true>(position, ply) {
                    Continue(threat) => threat,
                    Break(score) => return score,
                };
                // Even the next move would win too late, or lose too late.
                if alpha >= score::win_at(ply + 1) {
                    return alpha;
                }
                if beta <= -score::win_at(ply + 2) {
                    return beta;
                }
                let mut first = MoveList::default();
                let is_last_chance = alpha >= score::win_at(ply + 3) && !position.is_mid_turn();
                if !is_last_chance {
                    if let Some(threat) = threat {
                        first.add_defences(self.masks, position, threat);
                    }
                    if position.allows(self.masks, self.frames[ply].killer) {
                        first.add(self.frames[ply].killer);
                    }
                }
                let mut attempt = Attempt { alpha, beta, ply };
                self.trail.push(position.key());
                self.try_all(position, &first, is_last_chance, &mut attempt);
                self.trail.pop();
                attempt.alpha
            },
        )
    }

    /// Tries the `first` moves and then the others. At the last chance, only those that could end the game.
    #[inline(always)]
    fn try_all(
        &mut self,
        position: &Position<B>,
        first: &MoveList,
        is_last_chance: bool,
        attempt: &mut Attempt,
    ) {
        let (masks, side) = (self.masks, position.side_to_move());
        if first.iter().any(|slide| self.settles(position, slide, attempt)) {
            return;
        }
        if is_last_chance {
            for to in position.finishing_squares(masks).cells() {
                let mut finishers = MoveList::default();
                finishers.add_moves_to(masks, position, B::bit(to));
                if finishers.iter().any(|slide| self.settles(position, slide, attempt)) {
                    return;
                }
            }
            return;
        }
        for from in position.pieces(side).cells() {
            for slide in position.legal_lanes(masks, position.role_of(side, from), from).slides::<B>(from) {
                if !first.contains(slide) && self.settles(position, slide, attempt) {
                    return;
                }
            }
        }
    }

    /// Searches a move. True if the node needs no other.
    #[inline(never)]
    fn settles(&mut self, position: &Position<B>, slide: Slide, attempt: &mut Attempt) -> bool {
        let Attempt { alpha, beta, ply } = *attempt;
        if ply == 0 && !self.lines.admits(slide) {
            return false;
        }
        if !self.count_node() {
            return true;
        }
        let mut child = *position;
        self.set.enter(
            #[inline(always)]
            || child.make(self.masks, slide),
        );
        let reply =
            |this: &mut Self, child: &_, (alpha, beta): Window| -this.prove(child, -beta, -alpha, ply + 1);
        let score = self.score_turn::<true>(&child, (alpha, beta), ply + 1, reply);
        if score > alpha && !self.is_stopped {
            (attempt.alpha, self.frames[ply].killer) = (score, slide);
            self.extend_variation(ply, slide);
        }
        attempt.alpha >= beta || self.is_stopped
    }
}
