use std::time::Duration;

use super::Score;
use crate::board::Move;
use crate::eval::Calibration;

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

    /// The reply that is expected to the best move.
    pub fn ponder_move(&self) -> Option<Move> {
        self.lines.first()?.moves.get(1).copied()
    }
}
