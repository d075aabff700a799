//! Turns of several moves. The rest of the search sees only whole turns, which alternate, and counts each as a ply.
//!
//! A win's distance is the exception. It counts the winner's moves, so each further one that the winner makes in a
//! turn puts the win two plies off, and those that the loser makes count for nothing.

use super::MAX_PLY;
use super::lines::PrincipalVariation;
use super::score::{self, INFINITY};
use super::searcher::Searcher;
use crate::board::Bitboard;
use crate::cpu::InstructionSet;
use crate::rules::Position;

/// Alpha and beta.
pub(super) type Window = (i32, i32);

/// Scores the position at a turn's end for the side that has moved, and leaves its variation in its frame.
type Reply<'a, S, B> = &'a dyn Fn(&mut S, &Position<B>, Window) -> i32;

impl<B: Bitboard, I: InstructionSet> Searcher<'_, B, I> {
    /// What a move has gained its maker, who ends the turn as well as he can. `child` is at `ply`, and so is each
    /// end of the turn, which `reply` scores.
    #[inline(always)]
    pub(super) fn score_turn<const PV: bool>(
        &mut self,
        child: &Position<B>,
        window: Window,
        ply: usize,
        reply: impl Fn(&mut Self, &Position<B>, Window) -> i32,
    ) -> i32 {
        if child.is_mid_turn() {
            self.finish_turn::<PV>(child, window, ply, &reply)
        } else {
            reply(self, child, window)
        }
    }

    fn finish_turn<const PV: bool>(
        &mut self,
        position: &Position<B>,
        (alpha, beta): Window,
        ply: usize,
        reply: Reply<'_, Self, B>,
    ) -> i32 {
        self.set.enter(
            #[inline(always)]
            move || {
                if let Some(score) = self.final_score(position, ply) {
                    self.frames[ply].variation.clear();
                    return score;
                }
                let (mut alpha, beta) = (score::a_move_sooner(alpha), score::a_move_sooner(beta));
                let (mut best, mut variation) = (-INFINITY, PrincipalVariation::new());
                for slide in position.slides(self.masks) {
                    if best >= beta || !self.count_node() {
                        break;
                    }
                    let child = position.play(self.masks, slide);
                    let score = if child.is_mid_turn() {
                        self.finish_turn::<PV>(&child, (alpha, beta), ply, reply)
                    } else {
                        self.evaluator.restart(self.set, &child, ply);
                        reply(self, &child, (alpha, beta))
                    };
                    if PV && score > best {
                        let later = self.frames[ply].variation.iter().copied();
                        variation = [slide].into_iter().chain(later).take(MAX_PLY).collect();
                    }
                    (best, alpha) = (best.max(score), alpha.max(score));
                }
                if PV {
                    self.frames[ply].variation = variation;
                }
                score::a_move_later(best)
            },
        )
    }
}
