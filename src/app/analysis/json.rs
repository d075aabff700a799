//! An analysis for scripts: one line of JSON for a position or for a game.

use serde_json::{Value, json};

use super::{Analysis, Origin};
use crate::app::files::versioned;
use crate::records::tags::RULES_NOTE;
use crate::review::{Judgement, Stage, VERSION, Verdict};
use crate::rules::{Game, winner_word};
use crate::search::{Line, Score};

impl Analysis {
    pub(crate) fn to_json(&self) -> String {
        let mut positions = Vec::new();
        self.review.replay(|stage, game| positions.push(position(stage, game)));
        let mut value = match self.review.summaries() {
            Some([(_, attackers), (_, defenders)]) => json!({
                "type": "game",
                "tags": Value::from_iter(self.record.tags.iter().filter(|tag| tag.0 != RULES_NOTE).cloned()),
                "positions": positions,
                "attackers": attackers,
                "defenders": defenders,
            }),
            None => {
                positions[0]["type"] = "position".into();
                positions.remove(0)
            }
        };
        let Origin { number, file, line, basis, rules_note } = &self.origin;
        value["number"] = (*number).into();
        value["file"] = (**file).into();
        value["line"] = (*line).into();
        value["rules"] = self.record.game.rules().name_or_string().into();
        value["rules_source"] = basis.kind().into();
        value["rules_note"] = rules_note.as_str().into();
        versioned(VERSION.into(), &value) + "\n"
    }
}

fn position(Stage { appraisal, departure, .. }: Stage<'_>, game: &Game) -> Value {
    let outcome = appraisal.outcome.map(
        |outcome| json!({ "winner": winner_word(outcome.winner), "reason": outcome.reason.to_string() }),
    );
    json!({
        "fen": game.fen(),
        "side": appraisal.side_to_move.to_string(),
        "call": appraisal.call.map(|call| call.to_string()),
        "outcome": outcome,
        "chance": rounded(appraisal.chance_for(appraisal.side_to_move)),
        "nodes": appraisal.nodes,
        "lines": Value::from_iter(appraisal.lines.iter().map(line)),
        "played": departure.map(played),
    })
}

fn line(line: &Line) -> Value {
    let (cp, mate) = match line.score {
        Score::Centipawns(value) => (Some(value), None),
        Score::Mate(moves) => (None, Some(moves)),
    };
    json!({
        "move": line.moves[0].to_string(),
        "depth": line.depth,
        "cp": cp,
        "mate": mate,
        "chance": rounded(line.score.winning_chance()),
        "pv": Value::from_iter(line.moves.iter().map(ToString::to_string)),
    })
}

fn played(judgement: &Judgement) -> Value {
    json!({
        "move": judgement.step.to_string(),
        "loss": rounded(judgement.loss),
        "verdict": judgement.verdict.map(Verdict::name),
        "missed_win": judgement.missed_win,
    })
}

fn rounded(share: f64) -> f64 {
    (share * 1e4).round() / 1e4
}
