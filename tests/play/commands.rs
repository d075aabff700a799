//! What each command shows and does.

use serde_json::json;

use crate::{PAIR, Player, assert_in_order};

/// Plays a new game of Brandubh.
fn from_position(side: &str, fen: &str, input: &str) -> String {
    Player::new().play(&["--variant", "brandubh", "--side", side, "--fen", fen], input)
}

#[test]
fn the_board_marks_the_last_move_and_its_captures_without_colour_in_a_pipe() {
    let expected = [
        "7  *  .  .  .  .  .  * ",
        "6  .  .  .  .  .  .  . ",
        "5  .  .  .  .  K  .  . ",
        "4  .  .  .  #  .  .  . ",
        "3  .  a  x [a] .  . [.]",
        "2  .  .  .  .  .  .  . ",
        "1  *  .  .  .  .  .  * ",
        "   a  b  c  d  e  f  g",
        "a attacker, K king, # throne, * corner",
        "The attackers moved g3-d3 and captured the defender on c3.",
        "defenders> ",
    ];
    assert_in_order(&from_position("both", "7/7/4k2/7/1ad3a/7/7 a", "g3d3"), &[&expected.join("\n")]);
}

#[test]
fn a_square_shows_its_pieces_moves_and_the_next_square_makes_one() {
    let screen = Player::new().play(&PAIR, "d1\nd2\nd5\nb2\nc2\n");
    let first = ["1  * (.)(.)(a)(.)(.) * ", "The piece on d1 may go to b1, c1, e1 and f1."];
    let second = ["The piece on d2 may go", "d2-d5 is not allowed", "The attackers moved d2-b2."];
    assert_in_order(&screen, &[&first[..], &second, &["there is no piece on c2"]].concat());
}

#[test]
fn a_move_is_read_as_people_type_it() {
    for typed in [
        "d1c1",
        "D1 C1\r",
        " d1 - c1 ",
        "d1 to c1",
        "d1,c1",
        "d1 \u{2013} c1",
        "\u{feff}d1\u{2013}c1",
        "d1\nc1",
    ] {
        assert_eq!(Player::new().summary(&PAIR, typed)["moves"], json!(["d1c1"]), "{typed}");
    }
}

#[test]
fn whatever_is_refused_is_told_why_and_changes_nothing() {
    let refusals: [(&[u8], &str); 12] = [
        (b"d1 d3", "d1-d3 is not allowed: the piece on d2 is in the way."),
        (b"d1 a1", "the attacker may not cross or stop on a1"),
        (b"d1 c2", "along its rank or its file"),
        (b"d3 c3", "belongs to the defenders"),
        (b"d3", "belongs to the defenders"),
        (b"h9", "h9 is off the board"),
        (b"z1", "'z1' is not a square"),
        (b"d1 1", "'d1 1' is not a move"),
        (b"jump", "'jump' is not a move or a command"),
        (b"\xff\xfe", "not UTF-8"),
        (b"undo", "no move to take back"),
        (b"level hard", "The engine does not play"),
    ];
    let player = Player::new();
    let screen = player.play(&PAIR, refusals.map(|(typed, _)| typed).join(&b'\n'));
    assert_in_order(&screen, &refusals.map(|(_, reason)| reason));
    assert!(!screen.contains("moved") && !player.path("").exists(), "{screen}");
}

#[test]
fn the_calls_are_made_and_the_result_has_its_reason() {
    let screen = from_position("both", "7/7/a6/7/2k4/5a1/7 d", "c3a3\nf2f3\na3a1\nf3f4\nundo\n");
    let end = ["The defenders win: the king has escaped.", "The game is over.", "Raichi!", "defenders> "];
    assert_in_order(&screen, &[&["c3-a3.\nRaichi!"], &end[..]].concat());
    assert_in_order(&from_position("both", "7/7/7/7/2k4/5a1/7 d", "c3c1"), &["Tuichu!"]);
}

#[test]
fn the_engine_and_the_hint_both_find_a_win_in_one() {
    let fen = "7/7/a6/7/k6/5a1/7 d";
    assert_in_order(&from_position("attackers", fen, ""), &["moved a3-a1", "The engine wins"]);
    assert_in_order(&from_position("defenders", fen, "hint\na3a1"), &["(K)", "Try a3-a1.", "You win"]);
}

#[test]
fn undo_goes_back_to_the_players_own_turn() {
    let moves =
        |side, input| Player::new().summary(&["--side", side], input)["moves"].as_array().unwrap().len();
    assert_eq!([moves("attackers", "d1d3"), moves("attackers", "d1d3\nundo")], [2, 0]);
    assert_eq!([moves("defenders", "undo"), moves("defenders", "f4e4\nundo\nundo")], [1, 1]);
    assert_eq!(moves("both", "d1d3\nf4e4\nundo"), 1);
}

#[test]
fn a_resignation_ends_the_game_until_it_is_taken_back() {
    let [resigned, reopened] =
        ["d1c1\nresign", "d1c1\nresign\nundo"].map(|input| Player::new().summary(&PAIR, input));
    assert_eq!([&resigned["winner"], &resigned["reason"]], ["attackers", "resignation"]);
    assert_eq!([&reopened["winner"], &reopened["moves"]], [&json!(null), &json!(["d1c1"])]);
}

#[test]
fn the_rules_the_help_and_the_moves_are_shown() {
    let screen = Player::new().play(&PAIR, "rules\nhelp\nd1c1\nd3e3\nc1b1\nmoves\nquit\nmoves");
    assert_in_order(&screen, &["The board is 7x7", "Suggest a move", "1. d1-c1 d3-e3\n2. c1-b1\n"]);
    assert_eq!(screen.matches("2. c1-b1").count(), 1);
}

#[test]
fn full_strength_moves_in_its_time_on_the_largest_board() {
    let arguments = ["--variant", "alea-evangelii", "--level", "max", "--movetime", "20", "--threads", "2"];
    assert_in_order(&Player::new().play(&arguments, ""), &["thinking", "The engine moved", "defenders> "]);
}

#[test]
fn a_chain_is_offered_stopped_and_listed_in_its_turn() {
    let fen = "11/9a1/11/7k3/1ad8/11/11/11/1ad8/11/3a7 a";
    let arguments = ["--variant", "berserk", "--side", "both", "--fen", fen];
    let screen = Player::new().play(&arguments, "stop\nd1 d3\nstop\nh8 h9\nj10 j9\nmoves\n");
    let offer = "The piece on d3 may go on to d7. Type stop to end the turn there.\nattackers> ";
    let list = "1. d1-d3 d3-d3 h8-h9\n2. j10-j9\n";
    assert_in_order(&screen, &["There is no chain", offer, "The attackers ended the chain on d3.", list]);
}

#[test]
fn a_lone_square_carries_a_chain_on() {
    let fen = "11/9a1/11/7k3/1ad8/11/11/11/1ad8/11/3a7 a";
    let arguments = ["--variant", "berserk", "--side", "both", "--fen", fen];
    assert_eq!(Player::new().summary(&arguments, "d1 d3\nd7\n")["moves"], json!(["d1d3", "d3d7"]));
}

#[test]
fn undo_takes_back_the_engines_whole_chain() {
    let fen = "11/9d1/11/11/1ck8/11/11/11/1ad4c3/11/11 d";
    let arguments = ["--variant", "berserk", "--side", "defenders", "--level", "hard", "--fen", fen];
    assert_eq!(Player::new().summary(&arguments, "j10 j9\n")["moves"], json!(["j10j9", "h3d3", "d3d7"]));
    assert_eq!(Player::new().summary(&arguments, "j10 j9\nundo\n")["moves"], json!([]));
}
