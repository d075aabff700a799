//! What a search tells its caller, and how that is made from its lines.

use std::time::Duration;

use super::lines::RootLine;
use super::searcher::Searcher;
use super::{Score, score};
use crate::board::{Bitboard, Move};
use crate::cpu::InstructionSet;
use crate::eval::{Calibration, MAX_EVALUATION};
use crate::rules::Game;

/// One first move, with the play that is expected after it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The iteration that found it.
    pub depth: u32,
    /// Its worth to the side to move.
    pub score: Score,
    /// Legal in order, and never empty.
    pub moves: Vec<Move>,
    /// The moves end the game in a draw.
    pub(crate) is_drawn: bool,
    /// Its first or its second move does not end a turn.
    pub(crate) opens_with_chain: bool,
}

/// What a search has found so far.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The best lines, best first; one left from an earlier iteration may score higher. Empty only if the game is over.
    pub lines: Vec<Line>,
    /// The length of the longest line that the search expected to be played, quiescence included.
    pub selective_depth: u32,
    /// The positions made by a move, on all threads.
    pub nodes: u64,
    /// The time since the search began.
    pub elapsed: Duration,
    /// How much of the table this search has filled, in thousandths.
    pub hash_full: u32,
    pub(crate) calibration: Calibration,
}

impl Report {
    /// The move to play, unless the game is over.
    pub fn best_move(&self) -> Option<Move> {
        self.lines.first()?.moves.first().copied()
    }

    /// The chances that the side to move wins, draws and loses with one of these lines, in thousandths
    /// that add up to 1000.
    pub fn chances(&self, line: &Line) -> [u32; 3] {
        if line.is_drawn {
            return [0, 1000, 0];
        }
        let [win, _, loss] =
            self.calibration.chances(line.score.winning_chance()).map(|chance| 1000.0 * chance);
        // Rounding the two boundaries keeps the sum, and a draw that cannot happen at zero.
        let [win, unbeaten] = [win, 1000.0 - loss].map(|edge| (edge + 1e-6).round() as u32);
        [win, unbeaten - win, 1000 - unbeaten]
    }

    /// The reply that is expected to the best move, if each of the two is a whole turn.
    pub fn ponder_move(&self) -> Option<Move> {
        self.lines.first().filter(|line| !line.opens_with_chain)?.moves.get(1).copied()
    }
}

impl<B: Bitboard, I: InstructionSet> Searcher<'_, B, I> {
    /// `game` is at the root, and is left there.
    pub(super) fn report(&mut self, game: &mut Game) -> Report {
        let calibration = Calibration::of(self.shared.network, game.rules());
        let publish = |line| line_of::<B>(line, calibration, game);
        Report {
            lines: self.lines.all().iter().map(publish).collect(),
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
    let mut opens_with_chain = false;
    for index in (0..moves.len()).rev() {
        opens_with_chain |= index < 2 && game.runner().is_some();
        game.undo();
    }
    // A mate always comes with its moves, and a full table may have lost some of them.
    let is_short = score::is_proven(line.score) && outcome.is_none();
    let score = if is_short { line.score.signum() * MAX_EVALUATION } else { calibration.apply(line.score) };
    if moves.is_empty() {
        moves.push(line.slides[0].to_move::<B>());
    }
    Line { depth: line.depth, score: Score::from_search(score), moves, is_drawn, opens_with_chain }
}
