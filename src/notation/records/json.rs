//! Our own format: a game as one line of JSON.

use std::fmt;

use anyhow::{Context, Result, bail, ensure};
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use super::draft::{Draft, DraftMove, MAIN, Problem, turn_of};
use super::ending::is_ending_word;
use super::record::{Note, Record};
use super::tags::{FEN, RESULT, RULES, VARIANT};
use crate::board::Move;
use crate::notation::moves::{MARKS, WrittenMove, find_mark, split_move};
use crate::notation::{Excerpt, ParseMoveError, json_error};
use crate::rules::Game;

const VERSION: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
struct JsonGame {
    version: Option<u32>,
    #[serde(alias = "Rules")]
    rules: Option<String>,
    #[serde(alias = "FEN", alias = "Fen")]
    fen: Option<String>,
    #[serde(default)]
    tags: JsonTags,
    moves: Vec<JsonMove>,
    /// With `reason`, as `hnefi play --json` gives the result.
    #[serde(skip_serializing)]
    winner: Option<String>,
    #[serde(skip_serializing)]
    reason: Option<String>,
    /// With `result`, tags that scripts write beside the moves.
    #[serde(skip_serializing, alias = "Variant")]
    variant: Option<Value>,
    #[serde(skip_serializing, alias = "Result")]
    result: Option<Value>,
}

/// It is also read from a string, which is the move alone.
#[derive(Default, Serialize, Deserialize)]
#[serde(remote = "Self")]
struct JsonMove {
    #[serde(rename = "move")]
    step: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    captures: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mark: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    comment: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    variations: Vec<Vec<JsonMove>>,
}

/// An object that keeps its order.
#[derive(Default)]
struct JsonTags(Vec<(String, String)>);

impl Record {
    pub(super) fn to_json(&self) -> String {
        let game = JsonGame {
            version: Some(VERSION),
            rules: Some(self.game.rules().name_or_string()),
            fen: self.first_fen(),
            tags: JsonTags(self.tags.clone()),
            moves: describe(&mut self.first_position(), self.game.moves(), &self.notes),
            ..JsonGame::default()
        };
        serde_json::to_string(&game).expect("every key is a string") + "\n"
    }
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

/// Tells a line of JSON from one that begins with a PGN comment.
pub(super) fn is_object(line: &str) -> bool {
    let key = line.trim_start().strip_prefix('{').and_then(|rest| rest.trim_start().strip_prefix('"'));
    key.and_then(|key| key.split_once('"')).is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
}

/// Whether a file's first line begins an array or an indented object.
pub(super) fn is_document(line: &str) -> bool {
    let line = line.trim();
    matches!(line, "[" | "{") || line.strip_prefix('[').is_some_and(is_object)
}

pub(super) fn read(text: &str, line: u64) -> Draft {
    let mut draft = Draft::new(line);
    if let Err(error) = fill(&mut draft, text) {
        draft.fail(line, format_args!("{error:#}"));
    }
    draft
}

fn fill(draft: &mut Draft, text: &str) -> Result<()> {
    #[derive(Deserialize)]
    struct Versioned {
        version: Option<u32>,
    }
    let game = serde_json::from_str::<JsonGame>(text);
    // Another version may have another shape, and then its number is the cause to name.
    let version = match &game {
        Ok(game) => game.version,
        Err(_) => serde_json::from_str::<Versioned>(text).ok().and_then(|game| game.version),
    };
    let version = version.unwrap_or(VERSION);
    ensure!(version == VERSION, "the game is of version {version}, and this Hnefi reads version {VERSION}");
    let JsonGame { rules, fen, tags, moves, winner, reason, variant, result, .. } =
        game.map_err(json_error).context("the JSON is not a game")?;
    for (name, value) in tags.0 {
        draft.add_tag(&name, value, draft.line);
    }
    let variant = variant.filter(Value::is_string).and_then(text_of);
    let result = result.and_then(text_of).filter(|_| winner.is_none() && draft.tag(RESULT).is_none());
    for (name, value) in [(RULES, rules), (FEN, fen), (VARIANT, variant), (RESULT, result)] {
        value.into_iter().for_each(|value| draft.add_tag(name, value, draft.line));
    }
    // Most reasons are the board's, and say nothing that the moves do not.
    reason.iter().filter(|word| is_ending_word(word)).for_each(|word| _ = draft.ending.add(word));
    if let Some(word) = winner.filter(|word| !word.is_empty() && !draft.ending.add(word)) {
        let message = format!("the winner {} is not attackers, defenders or draw", Excerpt::of(&word));
        draft.warnings.push(Problem::new(draft.line, message));
    }
    fill_branch(draft, MAIN, moves)
}

/// Scripts write a round or a result as a number.
fn text_of(value: Value) -> Option<String> {
    match value {
        Value::Null => None,
        Value::String(text) => Some(text),
        other => Some(other.to_string()),
    }
}

fn fill_branch(draft: &mut Draft, branch: usize, moves: Vec<JsonMove>) -> Result<()> {
    for JsonMove { step, captures, mark, comment, variations } in moves {
        let (ply, line) = (draft.branches[branch].end_ply(), draft.line);
        let place = || format!("move {}", turn_of(ply));
        let written = written_move(&step, &captures, mark).with_context(place)?;
        draft.branches[branch].moves.push(DraftMove { written, comment: comment.unwrap_or_default(), line });
        for variation in variations {
            let inner = draft.add_branch(branch, ply, line);
            fill_branch(draft, inner, variation)?;
        }
    }
    Ok(())
}

fn written_move(text: &str, captures: &[String], mark: Option<String>) -> Result<WrittenMove> {
    let Some((mut written, "")) = split_move(text.trim()) else { bail!(ParseMoveError::of(text)) };
    for square in captures {
        written.captures.push(square.parse()?);
    }
    if let Some(mark) = mark.filter(|mark| !mark.is_empty()) {
        let refusal = || format!("{} is not one of the marks {}", Excerpt::of(&mark), MARKS.join(" "));
        written.mark = Some(find_mark(&mark).with_context(refusal)?);
    }
    Ok(written)
}

impl Serialize for JsonMove {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for JsonMove {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

impl<'de> Visitor<'de> for JsonMove {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#"a move such as "d1d3" or {"move":"d1d3"}"#)
    }

    fn visit_str<E: de::Error>(self, step: &str) -> Result<Self, E> {
        Ok(Self { step: step.to_owned(), ..self })
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self, A::Error> {
        Self::deserialize(MapAccessDeserializer::new(map))
    }
}

impl Serialize for JsonTags {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

impl<'de> Deserialize<'de> for JsonTags {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for JsonTags {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object of tags")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((name, value)) = map.next_entry()? {
            self.0.extend(text_of(value).map(|text| (name, text)));
        }
        Ok(self)
    }
}
