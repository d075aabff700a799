//! Games, their positions and their moves.

use std::collections::BTreeMap;

use hnefi::{Game, Move, MoveError, Rules, Side};
use serde::Deserialize;
use serde_json::{Map, Value, json};
use wasm_bindgen::prelude::*;

use crate::rules::{KINDS, describe_piece};
use crate::{Result, words};

#[derive(Deserialize)]
struct GameText {
    rules: String,
    fen: Option<String>,
    #[serde(default)]
    moves: Vec<String>,
}

#[derive(Deserialize)]
struct PieceText {
    kind: String,
}

/// Plays a game through, and shows `visit` each move with the position that it is played in.
fn replay(game: &str, mut visit: impl FnMut(&Game, Move)) -> Result<Game> {
    let GameText { rules, fen, moves } = serde_json::from_str(game)?;
    let rules = rules.parse()?;
    let mut game = fen.map_or_else(|| Ok(Game::new(&rules)), |fen| Game::from_fen(&rules, &fen))?;
    for text in moves {
        let step = text.parse()?;
        visit(&game, step);
        game.play_past_repetition(step).map_err(|cause| refusal(step, cause))?;
    }
    Ok(game)
}

pub(crate) fn read_game(game: &str) -> Result<Game> {
    replay(game, |_, _| {})
}

fn refusal(step: Move, cause: MoveError) -> JsError {
    JsError::new(&format!("{}-{} cannot be played: {cause}", step.from, step.to))
}

/// The move as the protocol writes it, if it can be played.
#[wasm_bindgen(js_name = checkMove)]
pub fn check_move(game: &str, text: &str) -> Result<String> {
    let step = text.parse()?;
    read_game(game)?.play(step).map_err(|cause| refusal(step, cause))?;
    Ok(step.to_string())
}

#[wasm_bindgen(js_name = positionOf)]
pub fn position_of(game: &str) -> Result<String> {
    let game = read_game(game)?;
    let pieces = game.pieces().map(|(square, piece)| (square.to_string(), describe_piece(piece)));
    let outcome = game.outcome().map(|outcome| {
        json!({
            "winner": outcome.winner.map(|side| side.to_string()),
            "reason": outcome.reason.to_string(),
            "explanation": outcome.reason.explanation(game.side_to_move()),
        })
    });
    let position = json!({
        "fen": game.fen(),
        "sideToMove": game.side_to_move().to_string(),
        "runner": game.runner().map(|square| square.to_string()),
        "pieces": Map::from_iter(pieces),
        "legalMoves": Value::from_iter(game.legal_moves().into_iter().map(|step| describe_move(&game, step))),
        "escapes": Value::from_iter(game.escapes().into_iter().map(describe_path)),
        "call": game.call().map(|call| json!({ "name": call.to_string(), "announcement": call.announcement() })),
        "outcome": outcome,
    });
    Ok(position.to_string())
}

#[wasm_bindgen(js_name = movesOf)]
pub fn moves_of(game: &str) -> Result<String> {
    let mut moves = Vec::new();
    replay(game, |before, step| moves.push(describe_move(before, step)))?;
    Ok(Value::from(moves).to_string())
}

#[wasm_bindgen(js_name = fenOf)]
pub fn fen_of(rules: &str, pieces: &str, side_to_move: &str) -> Result<String> {
    let rules: Rules = rules.parse()?;
    let pieces: BTreeMap<String, PieceText> = serde_json::from_str(pieces)?;
    let pieces = pieces.iter().map(|(square, piece)| Ok((square.parse()?, named(&piece.kind, &KINDS)?)));
    let side_to_move = named(side_to_move, &[Side::Attackers, Side::Defenders])?;
    Ok(Game::from_pieces(&rules, pieces.collect::<Result<Vec<_>>>()?, side_to_move)?.fen())
}

fn named<T: Copy + ToString>(name: &str, choices: &[T]) -> Result<T> {
    let choice = choices.iter().copied().find(|choice| choice.to_string() == name);
    choice.ok_or_else(|| {
        JsError::new(&format!("{name:?} is not one of {}", words(choices.to_vec()).join(", ")))
    })
}

fn describe_path(step: Move) -> Value {
    json!({ "id": step.to_string(), "from": step.from.to_string(), "to": step.to.to_string() })
}

fn describe_move(before: &Game, step: Move) -> Value {
    let mut description = describe_path(step);
    description["piece"] = before.piece_on(step.from).map(describe_piece).into();
    description["captures"] = words(before.captures(step).unwrap_or_default()).into();
    description
}
