//! Inside the search a score is an `i32` for the side to move, in three bands: evaluations, above them
//! wins by repetition, and above those proven wins. Within a band of wins, nearer is higher.

use std::fmt;

use super::MAX_PLY;
use crate::eval::{MAX_EVALUATION, expected_share};

pub(super) const INFINITY: i32 = 32_000;
pub(super) const DRAW: i32 = 0;
const WIN: i32 = 31_000;
/// A win by repetition depends on the path taken, and the search assumes it at the first cycle: no proof.
const REPETITION_WIN: i32 = 20_000;

#[inline(always)]
pub(super) fn win_at(ply: usize) -> i32 {
    WIN - ply as i32
}

#[inline(always)]
pub(super) fn repetition_win_at(ply: usize) -> i32 {
    REPETITION_WIN - ply as i32
}

/// Whether either side wins by force.
#[inline(always)]
pub(super) fn is_proven(score: i32) -> bool {
    score.abs() > WIN - 8 * MAX_PLY as i32
}

/// Whether either side wins, by force or by repetition.
#[inline(always)]
pub(super) fn is_decisive(score: i32) -> bool {
    score.abs() > MAX_EVALUATION
}

#[inline(always)]
pub(super) fn is_losing(score: i32) -> bool {
    score < -MAX_EVALUATION
}

/// The same score with one more of its side's own moves before it.
#[inline(always)]
pub(super) fn a_move_later(score: i32) -> i32 {
    if is_proven(score) && score > 0 { score - 2 } else { score }
}

/// What a score must be after such a move, to be this one before it.
#[inline(always)]
pub(super) fn a_move_sooner(score: i32) -> i32 {
    if is_proven(score) && score > 0 { score + 2 } else { score }
}

/// How many plies from the root the game ends, for a proven score.
#[inline(always)]
pub(super) fn plies_to_end(score: i32) -> i32 {
    WIN - score.abs()
}

/// What a position is worth to the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Score {
    /// An estimate, on a scale on which +100 is worth 58% of the point.
    Centipawns(i32),
    /// A proven result, in moves of the winner: positive if the side to move wins, negative if it loses.
    Mate(i32),
}

impl Score {
    /// The share of the point that the side to move can expect, from 0 to 1, with a draw as half.
    pub fn winning_chance(self) -> f64 {
        match self {
            Self::Centipawns(value) => expected_share(value.into()),
            Self::Mate(moves) => f64::from(moves > 0),
        }
    }

    pub(super) fn from_search(score: i32) -> Self {
        if is_proven(score) {
            Self::Mate(score.signum() * ((plies_to_end(score) + 1) / 2))
        } else {
            Self::Centipawns(score)
        }
    }
}

/// As the protocol writes it: `cp 35`, `mate -2`.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Centipawns(value) => write!(f, "cp {value}"),
            Self::Mate(moves) => write!(f, "mate {moves}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mates_count_the_winners_moves() {
        assert_eq!(Score::from_search(win_at(1)), Score::Mate(1));
        assert_eq!(Score::from_search(win_at(5)), Score::Mate(3));
        assert_eq!(Score::from_search(-win_at(2)), Score::Mate(-1));
        assert_eq!(Score::from_search(-win_at(4)), Score::Mate(-2));
    }

    #[test]
    fn the_winning_chance_runs_from_a_proven_loss_to_a_proven_win() {
        let scores = [Score::Mate(-3), Score::Centipawns(0), Score::Centipawns(300), Score::Mate(2)];
        assert_eq!(scores.map(|score| (100.0 * score.winning_chance()).round()), [0.0, 50.0, 73.0, 100.0]);
    }

    #[test]
    fn a_win_by_repetition_is_decisive_but_no_mate() {
        let score = repetition_win_at(MAX_PLY);
        assert!(is_decisive(score));
        assert_eq!(Score::from_search(score), Score::Centipawns(score));
    }
}
