use std::fs;

use serde_json::json;

use crate::{GAME, hnefi, run, succeed};

#[test]
fn a_game_passes_through_every_format_in_turn() {
    let pgn = succeed("convert --to pgn", GAME).stdout;
    assert_eq!(
        pgn,
        "[Rules \"brandubh\"]\n\n1. d2e2 c4c5 2. f4f5 d4c4 3. e2e3 e4e5 4. b4b3 c5b5 5. b3c3\n\n"
    );
    let convert = |text, format| succeed(&format!("convert --to {format}"), text).stdout;
    assert_eq!(["otg", "json", "fen", "pgn"].into_iter().fold(GAME.repeat(2), convert), pgn.repeat(2));
}

#[test]
fn json_has_the_captures_and_latin_1_names() {
    let text = [b"[Black \"\xde\xf3r\"]\r\n", GAME.replace("xd3", "?").as_bytes()].concat();
    let game = succeed("convert --json", text).json().remove(0);
    assert_eq!((&game["version"], &game["rules"]), (&json!(1), &json!("brandubh")));
    assert_eq!(game["tags"], json!({ "attackers": "Þór" }));
    assert_eq!(game["moves"][8], json!({ "move": "b3c3", "captures": ["d3"], "mark": "?" }));
}

#[test]
fn a_bad_game_is_reported_and_the_others_go_through() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("games.txt"), format!("{GAME}1. d2-e2 c4-c5\n2. d2-d1\n{GAME}")).unwrap();
    let run = run(hnefi("convert games.txt - --json").current_dir(&folder), GAME);
    assert_eq!((run.status, run.json().len()), (1, 3));
    assert!(run.stderr.starts_with("error: games.txt:3: move 2, d2-d1: there is no piece on d2\n"));
}

#[test]
fn a_warning_is_no_failure() {
    let run = run(&mut hnefi("convert --to fen"), "d2e2 c4c5 e2d2 c5c4 ".repeat(3));
    assert_eq!((run.status, run.stdout.lines().count()), (0, 13));
    assert!(run.stderr.starts_with("warning: stdin:1: move 5, d2-e2: "), "{}", run.stderr);
}

#[test]
fn each_game_gets_a_file_and_none_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let convert = |input| run(hnefi("convert --to otg --out games").current_dir(&folder), input);
    assert_eq!(convert(GAME.repeat(2)).status, 0);
    let second = convert("1. d2-f2".to_owned());
    assert!(second.status == 1 && second.stderr.contains("0000001.otg"), "{}", second.stderr);
    for name in ["games/0000001.otg", "games/0000002.otg"] {
        assert_eq!(
            fs::read_to_string(folder.path().join(name)).unwrap(),
            succeed("convert --to otg", GAME).stdout
        );
    }
}
