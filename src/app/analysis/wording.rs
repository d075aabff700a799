//! The phrases that the formats for people share. Their scores and chances are all the attackers', so that
//! they do not swing with the turn.

use super::Analysis;
use super::appraisal::Appraisal;
use super::judgement::{Judgement, Summary};
use crate::board::Side;
use crate::notation::dashed;
use crate::notation::prose::count;
use crate::records::tags;
use crate::search::{Line, Score};

/// As much of a line as a person will follow.
const SHOWN_PLIES: usize = 8;

/// `+35`, `-120`, or `#-3` for a forced loss in three moves.
pub(super) fn score(appraisal: &Appraisal, line: &Line) -> String {
    let sign = if appraisal.side_to_move == Side::Attackers { 1 } else { -1 };
    match line.score {
        Score::Centipawns(value) => format!("{:+}", sign * value),
        Score::Mate(moves) => format!("#{:+}", sign * moves),
    }
}

pub(super) fn chance(appraisal: &Appraisal, line: &Line) -> String {
    percent(appraisal.line_chance_for(line, Side::Attackers))
}

pub(super) fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

pub(super) fn moves(line: &Line) -> String {
    line.moves.iter().take(SHOWN_PLIES).map(|&step| dashed(step)).collect::<Vec<_>>().join(" ")
}

/// `blunder (-45%), missed a win in 3`, or nothing.
pub(super) fn fault(judgement: &Judgement) -> String {
    let verdict =
        judgement.verdict.map(|verdict| format!("{} (-{})", verdict.name(), percent(judgement.loss)));
    let missed_win = judgement.missed_win.map(|moves| format!("missed a win in {moves}"));
    verdict.into_iter().chain(missed_win).collect::<Vec<_>>().join(", ")
}

/// `defenders to move, raichi`, or how the game has ended.
pub(super) fn state(appraisal: &Appraisal) -> String {
    match (appraisal.outcome, appraisal.call) {
        (Some(outcome), _) => format!("{} ({})", result(outcome.winner), outcome.reason),
        (None, Some(call)) => format!("{} to move, {call}", appraisal.side_to_move),
        (None, None) => format!("{} to move", appraisal.side_to_move),
    }
}

fn result(winner: Option<Side>) -> String {
    winner.map_or("draw".to_owned(), |winner| format!("{winner} won"))
}

pub(super) fn summary(summary: &Summary) -> String {
    let Summary { accuracy: Some(accuracy), inaccuracies, mistakes, blunders, missed_wins } = *summary else {
        return "no moves".to_owned();
    };
    format!(
        "accuracy {accuracy:.1}%, {inaccuracies} {}, {}, {}, {}",
        if inaccuracies == 1 { "inaccuracy" } else { "inaccuracies" },
        count(mistakes, "mistake"),
        count(blunders, "blunder"),
        count(missed_wins, "missed win"),
    )
}

impl Analysis {
    pub(super) fn place(&self) -> String {
        format!("{}:{}", self.origin.file, self.origin.line)
    }

    pub(super) fn rules(&self) -> String {
        format!("rules: {}", self.origin.rules_note)
    }

    pub(super) fn player(&self, side: Side) -> Option<&str> {
        self.record.tag(&side.to_string())
    }

    /// The place in the input, and whatever the record says of the occasion and the result.
    pub(super) fn particulars(&self) -> String {
        let result = self.record.tag(tags::RESULT).and_then(tags::winner_of).map(result);
        let [event, date, termination] =
            ["event", "date", tags::TERMINATION].map(|name| self.record.tag(name));
        let place = self.place();
        let parts = [Some(place.as_str()), event, date, result.as_deref(), termination].into_iter().flatten();
        parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
    }
}
