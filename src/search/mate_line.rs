//! Carries a proven line on to the end of the game.
//!
//! The search leaves such a line short where it sees that nothing stops a threat, and where the win lies beyond its
//! window. Just then, the rest of the proof is still in the table, or within quiescence's reach.

use std::mem::replace;
use std::ops::ControlFlow::Break;

use super::MAX_PLY;
use super::lines::{RootLine, Variation};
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
        if score::is_proven(score) && slides.len() < score::plies_to_end(score) as usize {
            // These few nodes count towards no limit, so that no limit can part a mate from its moves.
            let books = (self.nodes, self.selective_depth, replace(&mut self.next_poll, u64::MAX));
            self.play_out(&mut slides, score);
            (self.nodes, self.selective_depth, self.next_poll) = books;
        }
        self.lines.improve(RootLine { depth: self.root_depth, score, slides });
    }

    fn play_out(&mut self, slides: &mut Variation, root_score: i32) {
        let (root, mut ply) = (self.root, 1);
        let mut position = self.child(&root, slides[0], 0);
        while ply < MAX_PLY.min(score::plies_to_end(root_score) as usize) {
            if ply == slides.len() {
                let score = if ply % 2 == 0 { root_score } else { -root_score };
                let Some(slide) = self.proven_move(&position, score, ply) else { break };
                slides.push(slide);
            }
            self.trail.push(position.key());
            position = self.child(&position, slides[ply], ply);
            ply += 1;
        }
        (1..ply).for_each(|_| self.trail.pop());
    }

    /// Of the moves that are known to end the game no later than `score` says, the one that comes nearest to it.
    fn proven_move(&mut self, position: &Position<B>, score: i32, ply: usize) -> Option<Slide> {
        if let Break(_) = self.open::<true>(position, ply) {
            return self.frames[ply].variation.first().copied();
        }
        self.trail.push(position.key());
        let scored = position.slides(self.masks).filter_map(|slide| {
            let child = self.child(position, slide, ply);
            Some((-self.proven_score(&child, -score, ply + 1)?, slide))
        });
        let best = scored.min_by_key(|&(known, _)| known.abs());
        self.trail.pop();
        best.map(|(_, slide)| slide)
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
        self.evaluator.follow_move(self.set, position, ply, slide, &child);
        child
    }
}
