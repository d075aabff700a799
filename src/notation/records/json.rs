//! Our own format: a game as one line of JSON.

use std::fmt;

use anyhow::{Context, Result, ensure};
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::draft::{Draft, DraftMove, MAIN, turn_of};
use super::record::{Note, Record};
use super::tags::{FEN, RULES};
use crate::board::Move;
use crate::notation::moves::{WrittenMove, find_mark};
use crate::rules::Game;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct JsonGame {
    version: Option<u32>,
    rules: Option<String>,
    fen: Option<String>,
    #[serde(default)]
    tags: JsonTags,
    moves: Vec<JsonMove>,
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a move such as {\"move\":\"d1d3\"}")]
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
    let JsonGame { rules, fen, tags, moves, .. } = game.context("the JSON is not a game")?;
    for (name, value) in tags.0 {
        draft.add_tag(&name, value, draft.line);
    }
    for (name, value) in [(RULES, rules), (FEN, fen)] {
        value.into_iter().for_each(|value| draft.add_tag(name, value, draft.line));
    }
    fill_branch(draft, MAIN, moves)
}

fn fill_branch(draft: &mut Draft, branch: usize, moves: Vec<JsonMove>) -> Result<()> {
    for JsonMove { step, captures, mark, comment, variations } in moves {
        let (ply, line) = (draft.branches[branch].end_ply(), draft.line);
        let place = || format!("move {}", turn_of(ply));
        let captures = captures.iter().map(|square| square.parse()).collect::<Result<_, _>>();
        let written = WrittenMove {
            step: step.parse().with_context(place)?,
            captures: captures.with_context(place)?,
            mark: mark.as_deref().and_then(find_mark),
        };
        draft.branches[branch].moves.push(DraftMove { written, comment: comment.unwrap_or_default(), line });
        for variation in variations {
            let inner = draft.add_branch(branch, ply, line);
            fill_branch(draft, inner, variation)?;
        }
    }
    Ok(())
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
        while let Some((name, value)) = map.next_entry::<_, serde_json::Value>()? {
            // Scripts write a round or a result as a number.
            self.0.push((name, value.as_str().map_or_else(|| value.to_string(), String::from)));
        }
        Ok(self)
    }
}
