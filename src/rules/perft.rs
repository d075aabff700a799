//! Counts move sequences: the proof of a move generator, and the measure of its speed.

use std::cell::{Cell, RefCell};
use std::hint::black_box;
use std::ops::Add;

use rayon::prelude::*;
use thiserror::Error;

use super::{Game, Masks, Position, Repetition, Timeline, Trail, with_timeline};
use crate::board::{Bitboard, Move, Side, Slide, Strips};
use crate::cpu::{CpuTier, InstructionSet, WithInstructionSet};

/// Deeper than any count that could finish, except in a position with hardly a move.
pub(crate) const MAX_PERFT_DEPTH: u32 = 64;

/// Why there is no count.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum PerftError {
    /// The depth is out of range.
    #[error("the depth must be from 1 to {MAX_PERFT_DEPTH}")]
    DepthOutOfRange,
    /// The caller stopped it.
    #[error("the count was stopped before its end")]
    Stopped,
}

/// How the last ply is counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LeafMode {
    /// By the number of moves, none of them made.
    Bulk,
    /// By making each move.
    Make,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub leaves: u64,
    /// Under [`LeafMode::Make`], the wrapping sum of the leaves' Zobrist keys.
    pub key_sum: u64,
}

impl Tally {
    fn leaf<B: Bitboard>(position: &Position<B>, mode: LeafMode) -> Self {
        Self { leaves: 1, key_sum: if mode == LeafMode::Make { position.key() } else { 0 } }
    }
}

impl Add for Tally {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { leaves: self.leaves + other.leaves, key_sum: self.key_sum.wrapping_add(other.key_sum) }
    }
}

impl Game {
    /// The number of legal sequences of `depth` moves from the current position, counted on this thread.
    ///
    /// ```
    /// assert_eq!(hnefi::Game::new(&"brandubh".parse()?).perft(2)?, 960);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the depth is not from 1 to 64.
    pub fn perft(&self, depth: u32) -> Result<u64, PerftError> {
        Ok(self.perft_by_move(depth, || false)?.iter().map(|&(_, count)| count).sum())
    }

    /// For each legal move, how many of those sequences begin with it. `should_stop` may be asked every few
    /// microseconds.
    ///
    /// # Errors
    /// If the depth is not from 1 to 64, or `should_stop` returns true.
    pub fn perft_by_move(
        &self,
        depth: u32,
        should_stop: impl FnMut() -> bool,
    ) -> Result<Vec<(Move, u64)>, PerftError> {
        if !(1..=MAX_PERFT_DEPTH).contains(&depth) {
            return Err(PerftError::DepthOutOfRange);
        }
        let (should_stop, is_stopped) = (RefCell::new(should_stop), Cell::new(false));
        let poll = || {
            is_stopped.set(is_stopped.get() || should_stop.borrow_mut()());
            is_stopped.get()
        };
        let count = |first| (first, self.tally(first, depth, LeafMode::Bulk, &poll).leaves);
        let counts = self.legal_moves().into_iter().map(count).collect();
        if is_stopped.get() { Err(PerftError::Stopped) } else { Ok(counts) }
    }

    /// For each legal move, the sequences of `depth` moves that begin with it, on rayon's current pool.
    ///
    /// `depth` is from 1 to [`MAX_PERFT_DEPTH`]. Once `should_stop` returns true, the counts are cut short.
    pub(crate) fn tallies(
        &self,
        depth: u32,
        mode: LeafMode,
        should_stop: &(dyn Fn() -> bool + Sync),
    ) -> Vec<(Move, Tally)> {
        assert!((1..=MAX_PERFT_DEPTH).contains(&depth));
        let tally = |first| (first, self.tally(first, depth, mode, should_stop));
        self.legal_moves().into_par_iter().map(tally).collect()
    }

    fn tally(&self, first: Move, depth: u32, mode: LeafMode, should_stop: &dyn Fn() -> bool) -> Tally {
        with_timeline!(self.timeline(), |timeline| Branch { timeline, first, depth, mode, should_stop }
            .count())
    }
}

/// The sequences that begin with one move.
struct Branch<'a, B: Bitboard> {
    timeline: &'a Timeline<B>,
    first: Move,
    depth: u32,
    mode: LeafMode,
    should_stop: &'a dyn Fn() -> bool,
}

impl<B: Bitboard> Branch<'_, B> {
    fn count(self) -> Tally {
        B::dispatch(CpuTier::active(), self)
    }
}

impl<B: Bitboard> WithInstructionSet for Branch<'_, B> {
    type Output = Tally;

    fn run<I: InstructionSet>(self, set: I) -> Tally {
        let (masks, root) = (self.timeline.masks(), self.timeline.position());
        let trail = self.timeline.trail(self.depth as usize);
        let mut counter = Counter { set, masks, trail, mode: self.mode, should_stop: self.should_stop };
        counter.trail.push(root.key());
        let child = root.play(masks, Slide::of::<B>(self.first));
        match self.depth - 1 {
            0 => Tally::leaf(&child, self.mode),
            depth => counter.count(&child, depth),
        }
    }
}

struct Counter<'a, B: Bitboard, I> {
    set: I,
    masks: &'a Masks<B>,
    trail: Trail,
    mode: LeafMode,
    should_stop: &'a dyn Fn() -> bool,
}

impl<B: Bitboard, I: InstructionSet> Counter<'_, B, I> {
    fn count(&mut self, position: &Position<B>, depth: u32) -> Tally {
        self.set.enter(
            #[inline(always)]
            || match position.side_to_move() {
                Side::Attackers => self.count_as(position, Side::Attackers, depth),
                Side::Defenders => self.count_as(position, Side::Defenders, depth),
            },
        )
    }

    #[inline(always)]
    fn count_as(&mut self, position: &Position<B>, side: Side, depth: u32) -> Tally {
        if self.is_over(position) || depth > 2 && (self.should_stop)() {
            return Tally::default();
        }
        self.trail.push(position.key());
        let tally = match (depth, self.mode) {
            // Only the history knows which moves a ban leaves, so it has no short cuts.
            _ if self.masks.repetition == Repetition::Ban => self.count_deep(position, side, depth),
            (1, LeafMode::Bulk) if B::IS_SPECIAL => {
                let lanes = |from| position.legal_lanes(self.masks, position.role_of(side, from), from).len();
                Tally { leaves: position.pieces(side).cells().map(lanes).sum::<u32>().into(), key_sum: 0 }
            }
            // The other short cuts know only slides, in alternate turns.
            _ if B::IS_SPECIAL => self.count_deep(position, side, depth),
            (1, LeafMode::Make) => make_leaves(self.masks, position, side),
            (2, LeafMode::Bulk) => Tally { leaves: self.count_replies(position, side), key_sum: 0 },
            _ => self.count_deep(position, side, depth),
        };
        self.trail.pop();
        tally
    }

    #[inline(always)]
    fn count_deep(&mut self, position: &Position<B>, side: Side, depth: u32) -> Tally {
        let masks = self.masks;
        let mut tally = Tally::default();
        for from in position.pieces(side).cells() {
            for slide in position.legal_lanes(masks, position.role_of(side, from), from).slides::<B>(from) {
                let mut child = *position;
                child.make_as(masks, side, slide);
                if !self.trail.bans(masks, &child) {
                    tally = tally
                        + if depth == 1 {
                            Tally::leaf(&child, self.mode)
                        } else {
                            self.count(&child, depth - 1)
                        };
                }
            }
        }
        tally
    }

    /// The moves that the opponent has after each move of `side`, in all.
    #[inline(always)]
    fn count_replies(&self, position: &Position<B>, side: Side) -> u64 {
        let regular = position.regular_soldiers(self.masks, !side);
        let movers = B::Strips::of(regular.cells());
        let mut count = 0;
        position.for_each_child(
            self.masks,
            side,
            #[inline(always)]
            |child, is_quiet| {
                let mut movers = movers;
                if !is_quiet {
                    (regular & !child.pieces(!side)).cells().for_each(|cell| movers.toggle(cell));
                }
                if !self.is_over(child) {
                    count += u64::from(child.count_moves(self.masks, !side, &movers));
                }
            },
        );
        count
    }

    /// A side with no move needs no test here: it adds nothing to the count.
    #[inline(always)]
    fn is_over(&self, position: &Position<B>) -> bool {
        position.board_win(self.masks).is_some()
            || position.ply() >= self.masks.move_limit
            || self.trail.may_hold(position)
                && (self.masks.repetition.earlier_occurrences())
                    .is_some_and(|fatal| self.trail.occurrences(position).count() >= fatal as usize)
    }
}

#[inline(always)]
fn make_leaves<B: Bitboard>(masks: &Masks<B>, position: &Position<B>, side: Side) -> Tally {
    let mut tally = Tally::default();
    position.for_each_child(
        masks,
        side,
        #[inline(always)]
        |leaf, _| {
            tally = tally + Tally::leaf(leaf, LeafMode::Make);
            // Without this the compiler would work out the key and skip the rest of the move.
            black_box(leaf);
        },
    );
    tally
}

#[cfg(test)]
mod tests;
