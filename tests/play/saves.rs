//! No game is lost: not by declining it, by damage, by a second copy or by a folder that cannot be written.

use std::fs;
use std::io::Write;

use serde_json::json;

use crate::patience::output_of;
use crate::{PAIR, Player, assert_in_order};

const FIRST_SAVE: &str = "0001/unfinished.json";

#[test]
fn a_game_resumes_with_its_own_rules_side_level_and_seed() {
    let player = Player::new();
    let arguments = ["--variant", "tablut safe:n", "--side", "attackers", "--seed", "7"];
    let left = player.summary(&arguments, "level medium");
    assert_eq!([&left["level"], &left["seed"]], [&json!("medium"), &json!(7)]);
    assert_eq!(player.summary(&PAIR, "yes"), left);
}

#[test]
fn a_declined_game_is_kept_and_can_be_chosen_by_its_number() {
    let player = Player::new();
    player.play(&PAIR, "d1c1");
    player.play(&PAIR, "no\nd1e1");
    player.play(&[&PAIR[..], &["--new"]].concat(), "d1f1");
    let screen = player.play(&[], "maybe\n9\n1");
    let list = ["Game 3 is unfinished: brandubh, between two people, after 1 move.", "Game 2", "Game 1"];
    assert_in_order(&screen, &[&list[..], &["no unfinished game 9", "moved d1-c1"]].concat());
    assert_eq!(player.summary(&[], "\n")["moves"], json!(["d1f1"]));
}

#[test]
fn a_finished_game_becomes_a_record_and_is_not_offered() {
    let player = Player::new();
    player.play(&PAIR, "d1c1\nresign");
    let record = fs::read_to_string(player.path("0001/game.otg")).unwrap();
    assert_in_order(&record, &["[result:1]", "[termination:resignation]", "1. d1-c1"]);
    assert!(!player.play(&PAIR, "d1e1\nresign\nundo").contains("unfinished"));
    assert!(player.path("0002/unfinished.json").exists() && !player.path("0002/game.otg").exists());
}

#[test]
fn a_save_that_cannot_be_used_is_reported_and_kept() {
    let player = Player::new();
    player.play(&PAIR, "d1c1");
    let good = fs::read_to_string(player.path(FIRST_SAVE)).unwrap();
    for (text, cause) in [
        (String::new(), "damaged"),
        (good[..good.len() / 2].to_owned(), "damaged"),
        (good.replace("d1c1", "d1d3"), "move 1, d1d3: the piece on d2 is in the way"),
        (good.replace("seed", "sead"), "the field 'sead' is not known"),
        (r#"{"version":2,"plies":[]}"#.to_owned(), "version 2"),
        (" ".repeat(5 << 20), "limit of 4 MiB"),
    ] {
        fs::write(player.path(FIRST_SAVE), &text).unwrap();
        assert_in_order(&player.play(&PAIR, "d1e1\nresign"), &["unfinished.json", cause, "moved d1-e1"]);
        assert!(fs::read_to_string(player.path(FIRST_SAVE)).unwrap() == text);
    }
}

#[test]
fn a_save_that_an_editor_has_rewritten_still_resumes() {
    let player = Player::new();
    player.play(&PAIR, "d1c1");
    let text = fs::read_to_string(player.path(FIRST_SAVE)).unwrap().replace(",\"", ",\r\n  \"");
    fs::write(player.path(FIRST_SAVE), format!("\u{feff}{text}")).unwrap();
    assert_eq!(player.summary(&[], "yes\nd3e3")["moves"], json!(["d1c1", "d3e3"]));
    assert!(!player.path("0002").exists());
}

#[test]
fn a_save_that_is_not_utf8_is_reported_and_kept() {
    let player = Player::new();
    player.play(&PAIR, "d1c1");
    let good = fs::read_to_string(player.path(FIRST_SAVE)).unwrap();
    let mut damaged = good.clone().into_bytes();
    damaged[good.find("brandubh").unwrap()] = 0xfe;
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [damaged, utf16(&good), utf16(&format!("\u{feff}{good}"))] {
        fs::write(player.path(FIRST_SAVE), &bytes).unwrap();
        assert_in_order(&player.play(&PAIR, ""), &["game 1 is left as it is", "it is not UTF-8 text"]);
        assert_eq!(fs::read(player.path(FIRST_SAVE)).unwrap(), bytes);
    }
}

#[test]
fn a_file_of_the_users_in_a_games_folder_is_neither_removed_nor_replaced() {
    let player = Player::new();
    player.play(&PAIR, "d1c1");
    fs::write(player.path("0001/game.otg"), "my notes").unwrap();
    assert_in_order(&player.play(&[], "yes\nd3e3\nresign"), &["Its record is in", "0002", "game.otg"]);
    assert_eq!(fs::read_to_string(player.path("0001/game.otg")).unwrap(), "my notes");
    assert!(!player.path(FIRST_SAVE).exists());
}

#[test]
fn a_record_that_the_user_has_edited_outlasts_an_undo() {
    let player = Player::new();
    let mut game = player.spawn(&PAIR);
    writeln!(game.stdin.as_ref().unwrap(), "d1c1\nresign").unwrap();
    let screen = game.lines();
    screen.through(|line| line.contains("Its record is in"));
    fs::write(player.path("0001/game.otg"), "my notes").unwrap();
    writeln!(game.stdin.take().unwrap(), "undo").unwrap();
    assert!(game.await_exit().success());
    assert_eq!(fs::read_to_string(player.path("0001/game.otg")).unwrap(), "my notes");
    assert_eq!(player.summary(&[], "yes")["moves"], json!(["d1c1"]));
}

#[test]
fn two_copies_at_once_keep_to_their_own_games() {
    let player = Player::new();
    let mut first = player.spawn(&PAIR);
    writeln!(first.stdin.as_ref().unwrap(), "d1c1").unwrap();
    let screen = first.lines();
    screen.through(|line| line.contains("moved d1-c1"));

    assert_in_order(&player.play(&PAIR, "d1e1"), &["Game 1 is being played", "moved d1-e1"]);
    writeln!(first.stdin.take().unwrap(), "d3e3").unwrap();
    assert!(first.await_exit().success());
    assert_eq!(player.summary(&[], "1")["moves"], json!(["d1c1", "d3e3"]));
    assert_eq!(player.summary(&[], "2")["moves"], json!(["d1e1"]));
}

#[test]
#[cfg(unix)]
fn a_save_that_fails_keeps_the_last_one_and_lets_the_game_go_on() {
    let player = Player::new();
    player.play(&PAIR, "d1c1");
    // A limit of nothing on the size of files fails every write, as a full disk would.
    let script = r#"trap '' XFSZ; ulimit -f 0; printf 'yes\nd3e3\nc1b1' | "$0" play --saves "$1""#;
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_hnefi")]).arg(player.path(""));
    let output = output_of(shell.env("NO_COLOR", "1"));
    let warning = "Warning: the game is not saved: cannot write";
    let screen = String::from_utf8_lossy(&output.stdout);
    assert_in_order(&screen, &[warning, "moved c1-b1", warning, "1. d1-c1 d3-e3\n2. c1-b1"]);
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(player.summary(&[], "yes")["moves"], json!(["d1c1"]));
}

#[test]
#[cfg(unix)]
fn games_go_to_the_users_data_folder() {
    let home = tempfile::tempdir().unwrap();
    let output = output_of(crate::hnefi_play().env("HOME", home.path()).env_remove("XDG_DATA_HOME"));
    assert!(home.path().join(".local/share/hnefi/games").join(FIRST_SAVE).exists(), "{output:?}");
}
