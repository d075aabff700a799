use std::io::{Read, Write};
use std::net::TcpStream;

use hnefi::{Game, Move, Piece, Side, Square};
use serde_json::{Value, json};

use super::{Port, assert_offers_every_move, game_after, write_in_pieces};
use crate::host::{Host, hnefi};

struct Referee(TcpStream);

impl Referee {
    fn admit(role: &str, flags: &[&str]) -> (Self, Host) {
        let port = Port::new();
        let arguments = [&["host", "bologna", role, "0.004", &port.address(), "--hash", "1"], flags];
        let host = Host::launch(hnefi(&arguments.concat()));
        let mut referee = Self(port.accept());
        assert_eq!(referee.receive(), "hnefi");
        (referee, host)
    }

    fn receive(&mut self) -> Value {
        let mut length = [0; 4];
        self.0.read_exact(&mut length).unwrap();
        serde_json::from_reader((&self.0).take(u32::from_be_bytes(length).into())).unwrap()
    }

    fn show(&mut self, game: &Game) {
        write_in_pieces(&mut self.0, &frame(&state(game, colour(game.side_to_move()))));
    }

    fn ask(&mut self, game: &Game) -> Move {
        self.show(game);
        let action = self.receive();
        assert_eq!(action["turn"], colour(game.side_to_move()));
        let square = |key| action[key].as_str().unwrap().parse().unwrap();
        Move { from: square("from"), to: square("to") }
    }
}

fn colour(side: Side) -> &'static str {
    if side == Side::Defenders { "WHITE" } else { "BLACK" }
}

fn frame(message: &str) -> Vec<u8> {
    [&(message.len() as u32).to_be_bytes(), message.as_bytes()].concat()
}

fn state(game: &Game, turn: &str) -> String {
    let cell = |file, rank| match game.piece_on(Square::new(file, rank).unwrap()) {
        Some(Piece::King) => "KING",
        Some(piece) => colour(piece.side()),
        None if (file, rank) == (4, 4) => "THRONE",
        None => "EMPTY",
    };
    let board: Vec<Vec<_>> = (0..9).map(|rank| (0..9).map(|file| cell(file, rank)).collect()).collect();
    json!({"board": board, "turn": turn}).to_string()
}

#[test]
fn a_whole_game_is_played_from_either_side() {
    for (role, side) in [("white", Side::Defenders), ("BLACK", Side::Attackers)] {
        let (mut referee, host) = Referee::admit(role, &["--json"]);
        let mut game = game_after("tablut-ashton", "");
        while game.outcome().is_none() {
            let step = if game.side_to_move() == side {
                referee.ask(&game)
            } else {
                referee.show(&game);
                game.legal_moves()[0]
            };
            game.play(step).unwrap();
        }
        let winner = game.outcome().unwrap().winner;
        // The last board can be wrong, since a captured king stays on it.
        game.undo();
        let turn = winner.map_or("DRAW".to_owned(), |side| format!("{}WIN", colour(side)));
        referee.0.write_all(&frame(&state(&game, &turn))).unwrap();
        let result: Value = serde_json::from_str(host.expect_exit().last().unwrap()).unwrap();
        let winner = winner.map_or("draw".to_owned(), |side| side.to_string());
        assert_eq!(result, json!({"type": "result", "game": null, "winner": winner, "version": 1}));
    }
}

#[test]
fn the_history_is_tracked_from_the_states() {
    let rules = "tablut-ashton rep:ban";
    let (mut referee, host) = Referee::admit("White", &["--variant", rules]);
    let mut game = game_after(rules, "");
    for step in ["e3d3", "a4a3", "d3c3", "a3a2", "c3d3", "a2b2", "d3c3", "b2a2"] {
        if game.side_to_move() == Side::Defenders {
            referee.ask(&game);
        } else {
            referee.show(&game);
        }
        game.play(step.parse().unwrap()).unwrap();
    }
    assert!(game.captures("c3d3".parse().unwrap()).is_err());
    assert_offers_every_move(&game, || referee.ask(&game));
    referee.show(&game);
    host.expect_failure("the defenders have no move left");
}

#[test]
fn a_faulty_referee_gets_a_clear_error() {
    let start = state(&game_after("tablut-ashton", ""), "WHITE");
    for (bytes, cause) in [
        (frame(&start[..99]), "the referee's state is malformed"),
        (frame(&start.replace("KING", "QUEEN")), "the value 'QUEEN' is not known"),
        (frame(&start.replacen("\"EMPTY\",", "", 1)), "not a square"),
        (frame(r#"{"board":[["KING"]],"turn":"WHITE"}"#), "the board is 1x1"),
        (frame(&start.replacen("EMPTY", "KING", 1)), "more than one king"),
        (vec![0xff; 4], "a message of 4294967295 bytes"),
        (frame(&start)[..99].to_vec(), "closed the connection with no result"),
        (Vec::new(), "closed the connection with no result"),
    ] {
        let (mut referee, host) = Referee::admit("White", &[]);
        referee.0.write_all(&bytes).unwrap();
        drop(referee);
        host.expect_failure(cause);
    }
    let (_silent, host) = Referee::admit("White", &["--timeout", "0.05"]);
    host.expect_failure("silent for 50ms");
}
