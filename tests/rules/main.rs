//! The rules and their notation, through the public API.

mod agreement;
mod examples;
mod fen;
mod illegal_moves;
mod random_rules;
mod reference;
mod rules_strings;
mod scenes;
mod specials;

use hnefi::{Game, Move, Rules};

/// The lines of a file in `tests/data`, without its comments.
fn records(file: &'static str) -> impl Iterator<Item = &'static str> {
    file.lines().filter(|line| !line.starts_with('#'))
}

/// Each preset's name and rules string.
fn presets() -> impl Iterator<Item = (&'static str, &'static str)> {
    records(include_str!("../data/presets.txt")).map(|line| line.split_once(' ').unwrap())
}

fn rules(text: &str) -> Rules {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn step(text: &str) -> Move {
    text.parse().unwrap()
}

/// The game after some moves from a FEN.
fn game(variant: &str, fen: &str, moves: &str) -> Game {
    let mut game = Game::from_fen(&rules(variant), fen).unwrap_or_else(|error| panic!("{fen}: {error}"));
    for text in moves.split_whitespace() {
        game.play(step(text)).unwrap_or_else(|error| panic!("{variant} | {fen} | {text}: {error}"));
    }
    game
}

/// The outcome in the protocol's words.
fn status(game: &Game) -> String {
    game.outcome().map_or("ongoing".into(), |outcome| outcome.to_string())
}

fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<_> = items.into_iter().collect();
    items.sort();
    items
}
