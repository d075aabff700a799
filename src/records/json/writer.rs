//! Writes a game as one line of JSON.

use serde::{Serialize, Serializer};

use super::VERSION;
use crate::board::Move;
use crate::records::record::{Note, Record};
use crate::records::tags::RULES_NOTE;
use crate::rules::Game;

#[derive(Serialize)]
struct JsonGame<'a> {
    version: u32,
    rules: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    rules_note: Option<&'a str>,
    fen: Option<String>,
    #[serde(serialize_with = "write_tags")]
    tags: &'a [(String, String)],
    moves: Vec<JsonMove>,
}

#[derive(Serialize)]
struct JsonMove {
    #[serde(rename = "move")]
    step: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    captures: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mark: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    comment: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    variations: Vec<Vec<JsonMove>>,
}

impl Record {
    pub(crate) fn to_json(&self) -> String {
        let game = JsonGame {
            version: VERSION,
            rules: self.game.rules().name_or_string(),
            rules_note: self.tag(RULES_NOTE),
            fen: self.first_fen(),
            tags: &self.tags,
            moves: describe(&mut self.game.first_position(), self.game.moves(), &self.notes),
        };
        serde_json::to_string(&game).expect("every key is a string") + "\n"
    }
}

/// As an object that keeps their order.
fn write_tags<S: Serializer>(tags: &[(String, String)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(tags.iter().filter(|tag| tag.0 != RULES_NOTE).map(|(name, value)| (name, value)))
}

/// Leaves the game at the end of the moves.
fn describe(game: &mut Game, moves: &[Move], notes: &[Note]) -> Vec<JsonMove> {
    let no_note = Note::default();
    let describe_move = |(index, &step): (usize, &Move)| {
        let note = notes.get(index).unwrap_or(&no_note);
        let mut variations = Vec::new();
        for variation in &note.variations {
            variations.push(describe(game, &variation.moves, &variation.notes));
            variation.moves.iter().for_each(|_| _ = game.undo());
        }
        let captures = game.captures(step).iter().flatten().map(ToString::to_string).collect();
        game.replay(step);
        let comment = Some(note.comment.clone()).filter(|comment| !comment.is_empty());
        JsonMove { step: step.to_string(), captures, mark: note.mark.map(String::from), comment, variations }
    };
    moves.iter().enumerate().map(describe_move).collect()
}
