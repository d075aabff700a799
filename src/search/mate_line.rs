//! Carries a proven line on to the end of the game.
//!
//! The search leaves such a line short where it sees that nothing stops a threat, and where the win lies beyond its
//! window. Just then, the rest of the proof is still in the table, or within quiescence's reach.

use std::mem::replace;
use std::ops::ControlFlow::Break;

use super::MAX_PLY;
use super::lines::{PrincipalVariation, RootLine};
use super::score::{self, INFINITY};
use super::searcher::Searcher;
use crate::board::{Bitboard, Slide};
use crate::cpu::InstructionSet;
use crate::rules::Position;

impl<B: Bitboard, I: InstructionSet> Searcher<'_, B, I> {
    /// Makes the root's variation the current line, with all the moves that a proven score still shows. The root
    /// is on the trail.
    #[inline(never)]
    pub(super) fn adopt_variation(&mut self, score: i32) {
        let mut slides = self.frames[0].variation.clone();
        if score::is_proven(score) {
            // These few nodes count towards no limit, so that no limit can part a mate from its moves.
            let books = (self.nodes, self.selective_depth, replace(&mut self.next_poll, u64::MAX));
            self.play_out(&mut slides, score);
            (self.nodes, self.selective_depth, self.next_poll) = books;
        }
        self.lines.improve(RootLine { depth: self.root_depth, score, slides });
    }

    fn play_out(&mut self, slides: &mut PrincipalVariation, mut score: i32) {
        // The score is that of the side to move.
        let (mut position, mut ply) = (self.root, 0);
        for index in 0..MAX_PLY {
            if ply >= score::plies_to_end(score) as usize {
                break;
            }
            if index == slides.len() {
                let Some((_, slide)) = self.proven_move(&position, score, ply) else { break };
                slides.push(slide);
            }
            let child = self.child(&position, slides[index], ply);
            if child.is_mid_turn() {
                score = score::a_move_sooner(score);
            } else {
                if ply > 0 {
                    self.trail.push(position.key());
                }
                (score, ply) = (-score, ply + 1);
            }
            position = child;
        }
        (1..ply).for_each(|_| self.trail.pop());
    }

    /// Of the moves that are known to end the game no later than `score` says, the one that comes nearest to it, with
    /// its score.
    fn proven_move(&mut self, position: &Position<B>, score: i32, ply: usize) -> Option<(i32, Slide)> {
        if position.is_mid_turn() {
            if self.final_score(position, ply).is_some() {
                return None;
            }
        } else if let Break(score) = self.open::<true>(position, ply) {
            return Some((score, *self.frames[ply].variation.first()?));
        }
        self.trail.push(position.key());
        let scored = position.slides(self.masks).filter_map(|slide| {
            let child = self.child(position, slide, ply);
            let known = if child.is_mid_turn() {
                score::a_move_later(self.proven_move(&child, score::a_move_sooner(score), ply)?.0)
            } else {
                -self.proven_score(&child, -score, ply + 1)?
            };
            Some((known, slide))
        });
        let best = scored.min_by_key(|&(known, _)| known.abs());
        self.trail.pop();
        best
    }

    /// The position's score, if quiescence or the table knows it to be `expected`, or the same result sooner.
    fn proven_score(&mut self, position: &Position<B>, expected: i32, ply: usize) -> Option<i32> {
        let seen = self.quiesce::<false>(position, -INFINITY, INFINITY, 0, ply);
        let entry = self.table.probe(self.table_key(position));
        let stored = entry.and_then(|entry| {
            self.usable_score(entry, position, ply).filter(|&score| entry.bound.settles(score, 0))
        });
        [seen].into_iter().chain(stored).find(|score| score * expected.signum() >= expected.abs())
    }

    #[inline(never)]
    fn child(&mut self, position: &Position<B>, slide: Slide, ply: usize) -> Position<B> {
        let child = position.play(self.masks, slide);
        self.evaluator.restart(self.set, &child, ply + 1);
        child
    }
}
