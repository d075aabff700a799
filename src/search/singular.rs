//! A move that is much better than all others is singular. Its line decides the node, and so gets another ply.

use std::ops::ControlFlow::{self, Break, Continue};

use super::searcher::Searcher;
use super::table::TableEntry;
use super::{parameters as tuned, score};
use crate::board::{Bitboard, Slide};
use crate::cpu::InstructionSet;
use crate::rules::Position;

impl<B: Bitboard, I: InstructionSet> Searcher<'_, B, I> {
    /// Whether the entry's move, which is legal, is singular. If another move reaches beta too, it gives that score
    /// for the node's.
    #[inline(always)]
    pub(super) fn is_singular<const PV: bool>(
        &mut self,
        position: &Position<B>,
        entry: TableEntry,
        beta: i32,
        depth: i32,
        ply: usize,
    ) -> ControlFlow<i32, bool> {
        let bar = i32::from(entry.score) - tuned::singular_margin() * depth;
        if depth < tuned::singular_min_depth()
            || i32::from(entry.depth) < depth - tuned::SINGULAR_DEPTH_SLACK
            || !entry.bound.settles(entry.score.into(), bar)
            || score::is_decisive(entry.score.into())
            || score::is_decisive(bar)
            || !self.may_extend(ply)
        {
            return Continue(false);
        }
        self.frames[ply].excluded = entry.slide;
        let others = self.search::<false>(position, bar - 1, bar, (depth - 1) / 2, ply);
        self.frames[ply].excluded = Slide::NONE;
        if !PV && others >= bar.max(beta) && !score::is_decisive(others) {
            Break(others)
        } else {
            Continue(others < bar)
        }
    }

    #[inline(always)]
    pub(super) fn may_extend(&self, ply: usize) -> bool {
        ply < tuned::EXTENSION_LIMIT * self.root_depth as usize
    }
}
