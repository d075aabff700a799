//! The search, through the public API. No test depends on a score, a best move or a count of nodes that
//! tuning could change.

mod boards;
mod finishing;
mod limits;
mod lines;
mod mates;
mod repetition;
mod scenes;
mod solver;

use hnefi::{Engine, Game, Report};

fn start(variant: &str) -> Game {
    Game::new(&variant.parse().unwrap_or_else(|error| panic!("{variant}: {error}")))
}

fn position(variant: &str, fen: &str) -> Game {
    Game::from_fen(start(variant).rules(), fen).unwrap_or_else(|error| panic!("{fen}: {error}"))
}

/// Its table is small, so that it is quick to clear and its entries compete for room.
fn engine(threads: usize) -> Engine {
    let mut engine = Engine::new();
    engine.set_hash_size(1).unwrap();
    engine.set_threads(threads).unwrap();
    engine
}

/// The protocol commands that set the game up, for a failure's message.
fn commands(game: &Game) -> String {
    let moves: Vec<_> = game.moves().iter().map(ToString::to_string).collect();
    let mut first = game.clone();
    while first.undo().is_some() {}
    format!(
        "setoption name Rules value {}\nposition fen {} moves {}",
        game.rules(),
        first.fen(),
        moves.join(" ")
    )
}

#[track_caller]
fn assert_legal(game: &Game, report: &Report) {
    assert!(!report.lines.is_empty(), "no line after\n{}", commands(game));
    for line in &report.lines {
        let mut played = game.clone();
        let is_legal = !line.moves.is_empty() && line.moves.iter().all(|&step| played.play(step).is_ok());
        assert!(is_legal, "{line:?} is illegal after\n{}", commands(game));
    }
}
