//! Turns the search's lines into a report.

use super::lines::RootLine;
use super::searcher::Searcher;
use super::{Line, Report, Score, score};
use crate::board::Bitboard;
use crate::cpu::InstructionSet;
use crate::eval::{Calibration, MAX_EVALUATION};
use crate::rules::Game;

impl<B: Bitboard, I: InstructionSet> Searcher<'_, B, I> {
    /// `game` is at the root, and is left there.
    pub(super) fn report(&mut self, game: &mut Game) -> Report {
        let count = self.lines.all().len();
        let calibration = Calibration::of(self.shared.network, game.rules());
        let publish = |index: usize| {
            let line = self.lines.all()[index].clone();
            line_of::<B>(&RootLine { slides: self.whole_line(&line), ..line }, calibration, game)
        };
        Report {
            lines: (0..count).map(publish).collect(),
            selective_depth: self.selective_depth as u32,
            nodes: self.publish_nodes(),
            elapsed: self.timer.elapsed(),
            hash_full: self.table.fullness(),
            calibration,
        }
    }
}

fn line_of<B: Bitboard>(line: &RootLine, calibration: Calibration, game: &mut Game) -> Line {
    let steps = line.slides.iter().map(|slide| slide.to_move::<B>());
    let mut moves = Vec::with_capacity(steps.len());
    // The search scores a banned move as a loss, so one may end a line.
    moves.extend(steps.take_while(|&step| game.play(step).is_ok()));
    let outcome = game.outcome();
    let is_drawn = line.score == score::DRAW && outcome.is_some_and(|outcome| outcome.winner.is_none());
    moves.iter().for_each(|_| _ = game.undo());
    // A mate always comes with its moves, and a full table may have lost some of them.
    let is_short = score::is_proven(line.score) && outcome.is_none();
    let score = if is_short { line.score.signum() * MAX_EVALUATION } else { calibration.apply(line.score) };
    if moves.is_empty() {
        moves.push(line.slides[0].to_move::<B>());
    }
    Line { depth: line.depth, score: Score::from_search(score), moves, is_drawn }
}
