//! The phrases that the formats for people share. Their scores and chances are all the attackers', so that
//! they do not swing with the turn.

use std::fmt;

use super::appraisal::Appraisal;
use super::judgement::{Judgement, Summary};
use crate::board::Side;
use crate::notation::dashed;
use crate::notation::prose::count;
use crate::search::{Line, Score};

/// As much of a line as a person will follow.
const SHOWN_PLIES: usize = 8;

/// `+35`, `-120`, or `#-3` for a forced loss in three moves.
pub(crate) fn score(appraisal: &Appraisal, line: &Line) -> String {
    let sign = if appraisal.side_to_move == Side::Attackers { 1 } else { -1 };
    match line.score {
        Score::Centipawns(value) => format!("{:+}", sign * value),
        Score::Mate(moves) => format!("#{:+}", sign * moves),
    }
}

pub(crate) fn chance(appraisal: &Appraisal, line: &Line) -> String {
    percent(appraisal.line_chance_for(line, Side::Attackers))
}

pub(crate) fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

pub(crate) fn moves(line: &Line) -> String {
    line.moves.iter().take(SHOWN_PLIES).map(|&step| dashed(step)).collect::<Vec<_>>().join(" ")
}

impl Judgement {
    /// What is wrong with the move, such as `blunder (-45%), missed a win in 3`. It is empty if nothing is.
    pub fn fault(&self) -> String {
        let verdict = self.verdict.map(|verdict| format!("{} (-{})", verdict.name(), percent(self.loss)));
        let missed_win = self.missed_win.map(|moves| format!("missed a win in {moves}"));
        verdict.into_iter().chain(missed_win).collect::<Vec<_>>().join(", ")
    }
}

/// `defenders to move, raichi`, or how the game has ended.
pub(crate) fn state(appraisal: &Appraisal) -> String {
    match (appraisal.outcome, appraisal.call) {
        (Some(outcome), _) => format!("{} ({})", result(outcome.winner), outcome.reason),
        (None, Some(call)) => format!("{} to move, {call}", appraisal.side_to_move),
        (None, None) => format!("{} to move", appraisal.side_to_move),
    }
}

pub(crate) fn result(winner: Option<Side>) -> String {
    winner.map_or("draw".to_owned(), |winner| format!("{winner} won"))
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Summary { accuracy: Some(accuracy), inaccuracies, mistakes, blunders, missed_wins } = *self
        else {
            return f.write_str("no moves");
        };
        write!(
            f,
            "accuracy {accuracy:.1}%, {inaccuracies} {}, {}, {}, {}",
            if inaccuracies == 1 { "inaccuracy" } else { "inaccuracies" },
            count(mistakes, "mistake"),
            count(blunders, "blunder"),
            count(missed_wins, "missed win"),
        )
    }
}
