//! Judges moves by the winning chance that they give away.

use serde::Serialize;

use super::appraisal::Appraisal;
use crate::board::{Move, Side};
use crate::search::Score;

/// The least chance that a move loses for each verdict, worst first.
const THRESHOLDS: [(f64, Verdict); 3] =
    [(0.2, Verdict::Blunder), (0.1, Verdict::Mistake), (0.05, Verdict::Inaccuracy)];
/// The lost chance that divides a move's accuracy by e.
const ACCURACY_SCALE: f64 = 0.2;

/// How bad a move is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// It gives away 5% of the point or more.
    Inaccuracy,
    /// 10% or more.
    Mistake,
    /// 20% or more.
    Blunder,
}

impl Verdict {
    /// `inaccuracy`, `mistake` or `blunder`.
    pub fn name(self) -> &'static str {
        ["inaccuracy", "mistake", "blunder"][self as usize]
    }

    /// `?!`, `?` or `??`.
    pub fn mark(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
    }
}

/// What a move has cost its side.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Judgement {
    /// The move that was played.
    pub step: Move,
    /// The side that played it.
    pub side: Side,
    /// The winning chance given away, from 0 to 1.
    pub loss: f64,
    /// `None` for a sound move.
    pub verdict: Option<Verdict>,
    /// The length in moves of a forced win that the move lets go.
    pub missed_win: Option<i32>,
}

impl Judgement {
    pub(super) fn of(step: Move, before: &Appraisal, after: &Appraisal) -> Self {
        let side = before.side_to_move;
        // The engine's own choice is never blamed, even if the next search sees further and thinks less of it.
        let better = before.lines.first().filter(|best| best.moves[0] != step);
        let loss = better.map_or(0.0, |_| (before.chance_for(side) - after.chance_for(side)).max(0.0));
        let missed_win = match better.map(|best| best.score) {
            Some(Score::Mate(moves @ 1..)) if after.proven_winner() != Some(side) => Some(moves),
            _ => None,
        };
        let verdict = THRESHOLDS.iter().find(|threshold| loss >= threshold.0).map(|threshold| threshold.1);
        Self { step, side, loss, verdict, missed_win }
    }

    /// Whether a better line is worth showing.
    pub fn is_faulted(&self) -> bool {
        self.verdict.is_some() || self.missed_win.is_some()
    }

    pub(crate) fn mark(&self) -> &'static str {
        self.verdict.map_or("", Verdict::mark)
    }
}

/// How one side has played. It is displayed as `accuracy 91.3%, 2 inaccuracies, 1 mistake, …`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// A percentage, or `None` for a side that has not moved.
    pub accuracy: Option<f64>,
    /// Its moves with that verdict.
    pub inaccuracies: usize,
    /// Its moves with that verdict.
    pub mistakes: usize,
    /// Its moves with that verdict.
    pub blunders: usize,
    /// Its moves that let a forced win go.
    pub missed_wins: usize,
}

impl Summary {
    pub(super) fn of(judgements: &[Judgement], side: Side) -> Self {
        let own = || judgements.iter().filter(move |judgement| judgement.side == side);
        let count = |verdict| own().filter(|judgement| judgement.verdict == Some(verdict)).count();
        let sum: f64 = own().map(|judgement| (-judgement.loss / ACCURACY_SCALE).exp()).sum();
        Self {
            accuracy: own().next().map(|_| (1000.0 * sum / own().count() as f64).round() / 10.0),
            inaccuracies: count(Verdict::Inaccuracy),
            mistakes: count(Verdict::Mistake),
            blunders: count(Verdict::Blunder),
            missed_wins: own().filter(|judgement| judgement.missed_win.is_some()).count(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::{Line, Report};

    const BEST: &str = "a2a3";
    const OTHER: &str = "a2a4";

    /// An attackers' move, with their score before it and the defenders' after it.
    fn judge(step: &str, before: Score, after: Score) -> Judgement {
        let appraisal = |side_to_move, score| {
            let lines = vec![Line {
                depth: 1,
                score,
                moves: vec![BEST.parse().unwrap()],
                is_drawn: false,
                opens_with_chain: false,
            }];
            Appraisal { side_to_move, call: None, outcome: None, lines, nodes: 1, search: Report::default() }
        };
        Judgement::of(
            step.parse().unwrap(),
            &appraisal(Side::Attackers, before),
            &appraisal(Side::Defenders, after),
        )
    }

    /// The lowest score that gives this chance.
    fn score_for(chance: f64) -> Score {
        (-5000..5000).map(Score::Centipawns).find(|score| score.winning_chance() >= chance).unwrap()
    }

    #[test]
    fn the_verdict_grows_with_the_chance_that_is_lost() {
        let verdict = |theirs| judge(OTHER, score_for(0.5), score_for(theirs)).verdict.map(Verdict::name);
        let expected = [None, None, Some("inaccuracy"), Some("mistake"), Some("blunder")];
        assert_eq!([0.1, 0.54, 0.56, 0.61, 0.71].map(verdict), expected);
    }

    #[test]
    fn a_win_is_missed_only_if_none_is_left() {
        assert_eq!(judge(OTHER, Score::Mate(2), score_for(0.02)).missed_win, Some(2));
        assert!(!judge(OTHER, Score::Mate(2), Score::Mate(-5)).is_faulted());
        assert!(!judge(OTHER, Score::Mate(-2), Score::Mate(1)).is_faulted());
        assert!(!judge(BEST, Score::Mate(2), Score::Mate(1)).is_faulted());
    }

    #[test]
    fn accuracy_is_the_mean_over_a_sides_own_moves() {
        let judgements = [BEST, OTHER].map(|step| judge(step, Score::Mate(1), Score::Mate(1)));
        let expected =
            Summary { accuracy: Some(50.3), inaccuracies: 0, mistakes: 0, blunders: 1, missed_wins: 1 };
        assert_eq!(Summary::of(&judgements, Side::Attackers), expected);
        assert_eq!(Summary::of(&judgements, Side::Defenders).accuracy, None);
    }
}
