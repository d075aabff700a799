//! The public API, as a GUI, a script or a binding uses it.

mod boards;
mod engines;
#[path = "../patience/mod.rs"]
mod patience;
mod records;
mod reviews;
mod sessions;

use std::io::{Seek, Write};
use std::process::Command;

use hnefi::{Game, Move};

use crate::patience::output_for;

/// A game of `brandubh` whose last move takes d3.
const MOVES: &str = "d2e2 c4c5 f4f5 d4c4 e2e3 e4e5 b4b3 c5b5 b3c3";

fn moves(text: &str) -> Vec<Move> {
    text.split_whitespace().map(|step| step.parse().unwrap()).collect()
}

fn played(rules: &str, steps: &str) -> Game {
    let mut game = Game::new(&rules.parse().unwrap());
    moves(steps).into_iter().for_each(|step| game.play(step).unwrap());
    game
}

fn position(fen: &str) -> Game {
    Game::from_fen(&"brandubh".parse().unwrap(), fen).unwrap()
}

/// What the program prints for this input. The arguments are parted by spaces.
fn program(arguments: &str, input: impl AsRef<[u8]>) -> String {
    let mut stdin = tempfile::tempfile().unwrap();
    stdin.write_all(input.as_ref()).unwrap();
    stdin.rewind().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_hnefi"));
    let output = output_for(command.args(arguments.split(' ')), stdin);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn values_can_be_shared_between_threads() {
    use hnefi::records::{Entry, Problem, Reader, Record, RecordError};
    use hnefi::review::{Pending, Review, Reviewer, Workers};
    use hnefi::uci::Session;
    use hnefi::*;

    fn can_be_sent<T: Send + 'static>() {}
    fn can_be_shared<T: Send + Sync + 'static>() {}

    can_be_shared::<(Rules, Game, Engine, Evaluation, Network, Limits, Report, Signals, Session)>();
    can_be_shared::<(Record, Entry, Review, Reviewer, Workers)>();
    can_be_shared::<(EngineError, FenError, MoveError, NetworkError, PerftError, RulesError, SetupError)>();
    can_be_shared::<(ParseLevelError, ParseMoveError, ParseSquareError, Problem, RecordError)>();
    can_be_sent::<(Reader, Pending)>();
}
