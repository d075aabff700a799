//! Rule sets, and their empty boards.

use hnefi::{Game, Level, Network, Piece, Rules};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::{Result, words};

pub(crate) const KINDS: [Piece; 5] =
    [Piece::Attacker, Piece::Defender, Piece::King, Piece::Commander, Piece::Knight];

#[wasm_bindgen]
pub fn presets() -> Vec<String> {
    Rules::presets().map(Rules::name_or_string).collect()
}

#[wasm_bindgen]
pub fn levels() -> Vec<String> {
    words(Level::all())
}

#[wasm_bindgen(js_name = readRules)]
pub fn read_rules(text: &str) -> Result<String> {
    let rules: Rules = text.parse()?;
    let squares = rules.squares().map(|(square, kind)| {
        json!({
            "name": square.to_string(),
            "file": square.file(),
            "rank": square.rank(),
            "kind": kind.to_string(),
            "isEscape": rules.is_escape(square),
        })
    });
    let sections = rules.explanation().into_iter();
    let explanation = sections.map(|section| json!({ "heading": section.heading, "points": section.points }));
    let description = json!({
        "id": rules.name_or_string(),
        "text": rules.to_string(),
        "name": rules.name(),
        "summary": rules.summary(),
        "size": rules.size(),
        "squares": Value::from_iter(squares),
        "pieces": Value::from_iter(kinds_of_piece(&rules).map(describe_piece)),
        "explanation": Value::from_iter(explanation),
        "network": Network::built_in_file(&rules),
    });
    Ok(description.to_string())
}

/// Those that a position may have under these rules.
fn kinds_of_piece(rules: &Rules) -> impl Iterator<Item = Piece> {
    let is_allowed = |&piece: &Piece| {
        rules.squares().any(|(square, _)| Game::from_pieces(rules, [(square, piece)], piece.side()).is_ok())
    };
    KINDS.into_iter().filter(is_allowed)
}

pub(crate) fn describe_piece(piece: Piece) -> Value {
    json!({ "kind": piece.to_string(), "side": piece.side().to_string() })
}
