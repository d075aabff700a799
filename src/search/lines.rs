//! The lines of best play that a search keeps.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::{MAX_PLY, score};
use crate::board::Slide;

pub(super) type PrincipalVariation = ArrayVec<Slide, MAX_PLY>;

#[derive(Clone, Debug)]
pub(super) struct RootLine {
    pub depth: u32,
    pub score: i32,
    /// Never empty.
    pub slides: PrincipalVariation,
}

/// The best first moves so far, best first. Each is searched with those before it left out.
pub(super) struct RootLines<'a> {
    candidates: &'a [Slide],
    lines: Vec<RootLine>,
    /// The line being searched.
    current: usize,
    /// The first line is the shortest win, and no search can better it.
    pub is_proven: bool,
}

impl<'a> RootLines<'a> {
    /// Begins with the first candidates, so that there is a move to give however soon the search stops.
    pub(super) fn new(candidates: &'a [Slide], count: usize, score: i32) -> Self {
        let line_of = |&slide: &Slide| RootLine { depth: 0, score, slides: [slide].into_iter().collect() };
        Self {
            candidates,
            lines: candidates.iter().take(count).map(line_of).collect(),
            current: 0,
            is_proven: false,
        }
    }

    pub(super) fn all(&self) -> &[RootLine] {
        &self.lines
    }

    pub(super) fn candidate_count(&self) -> usize {
        self.candidates.len()
    }

    /// The lines that an iteration to this depth has to search.
    pub(super) fn unproven(&mut self, depth: u32) -> Range<usize> {
        if self.is_proven {
            self.lines[0].depth = depth;
        }
        usize::from(self.is_proven)..self.lines.len()
    }

    pub(super) fn begin(&mut self, index: usize) {
        self.current = index;
    }

    /// The line being searched, as it last stood.
    pub(super) fn current(&self) -> &RootLine {
        &self.lines[self.current]
    }

    pub(super) fn admits(&self, slide: Slide) -> bool {
        self.candidates.contains(&slide)
            && self.lines[..self.current].iter().all(|line| line.slides[0] != slide)
    }

    /// Makes this the current line, moving the others down so that no first move appears twice.
    pub(super) fn improve(&mut self, line: RootLine) {
        let rest = &mut self.lines[self.current..];
        let replaced = rest.iter().position(|old| old.slides[0] == line.slides[0]).unwrap_or(rest.len() - 1);
        rest[..=replaced].rotate_right(1);
        rest[0] = line;
    }

    /// For a search that stops short: a loss found for the best move is not yet a loss for the moves untried,
    /// so the position keeps the score that it had, and the line gives up its losing continuation.
    pub(super) fn abandon(&mut self, previous_score: i32, previous_depth: u32) {
        let best = &mut self.lines[0];
        if self.current == 0 && score::is_losing(best.score) && best.score < previous_score {
            (best.score, best.depth) = (previous_score, previous_depth);
            best.slides.truncate(1);
        }
    }

    /// Moves the current line up past any that it has turned out to beat.
    pub(super) fn finish(&mut self) {
        let score = self.current().score;
        let place = self.lines[..self.current].partition_point(|line| line.score >= score);
        self.lines[place..=self.current].rotate_right(1);
    }
}
