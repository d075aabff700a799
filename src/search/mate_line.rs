//! Carries a proven line on to the end of the game.
//!
//! The search leaves such a line short where it sees that nothing stops a threat, and when it is stopped between
//! learning of a win and finding its moves. The rest of the proof is still in the table, or within quiescence's reach.

use std::mem::replace;
use std::ops::ControlFlow::Break;

use super::lines::{RootLine, Variation};
use super::searcher::Searcher;
use super::{MAX_PLY, score};
use crate::board::{Bitboard, Slide};
use crate::cpu::InstructionSet;
use crate::rules::Position;

impl<B: Bitboard, I: InstructionSet> Searcher<'_, B, I> {
    /// The line's moves, and as many more as the proof of its score still shows. Its nodes count towards no limit.
    pub(super) fn whole_line(&mut self, line: &RootLine) -> Variation {
        let (mut slides, end) = (line.slides.clone(), score::plies_to_end(line.score) as usize);
        if !score::is_proven(line.score) || slides.len() >= end {
            return slides;
        }
        let books = (self.nodes, self.selective_depth, replace(&mut self.next_poll, u64::MAX));
        let (mut position, mut ply) = (self.root, 0);
        while ply < end.min(MAX_PLY) {
            let score = if ply % 2 == 0 { line.score } else { -line.score };
            if ply == slides.len() {
                let Some(slide) = self.proven_move(&position, score, ply) else { break };
                slides.push(slide);
            }
            self.trail.push(position.key());
            position = self.child(&position, slides[ply], ply);
            ply += 1;
        }
        (0..ply).for_each(|_| self.trail.pop());
        (self.nodes, self.selective_depth, self.next_poll) = books;
        slides
    }

    /// The winner's quickest move or the loser's slowest, of those known to end the game no later than `score` says.
    fn proven_move(&mut self, position: &Position<B>, score: i32, ply: usize) -> Option<Slide> {
        if let Break(_) = self.open::<true>(position, ply) {
            return self.frames[ply].variation.first().copied();
        }
        self.trail.push(position.key());
        let scored = position.slides(self.masks).filter_map(|slide| {
            let child = self.child(position, slide, ply);
            Some((-self.proven_score(&child, -score, ply + 1)?, slide))
        });
        let best = scored.max_by_key(|&(known, _)| known);
        self.trail.pop();
        best.map(|(_, slide)| slide)
    }

    /// The position's score, if it is known without a search to be `expected`, or the same result sooner.
    fn proven_score(&mut self, position: &Position<B>, expected: i32, ply: usize) -> Option<i32> {
        let beta = expected + i32::from(expected < 0);
        let seen = self.quiesce::<false>(position, beta - 1, beta, 0, ply);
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
