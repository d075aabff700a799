use std::fs;

use serde_json::{Value, json};

use crate::{GAME, hnefi, run, succeed, unruled};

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
fn json_has_the_captures_and_the_names() {
    let text = format!("[Black \"Þór\"]\r\n{}", GAME.replace("xd3", "?"));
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

#[test]
fn json_from_scripts_and_the_bologna_servers_log_are_read_with_no_variant() {
    let convert = |name: &str, format: &str| {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/records");
        let run = run(unruled(&format!("convert {name} --to {format}")).current_dir(folder), "");
        assert_eq!(run.status, 0, "{}", run.stderr);
        run
    };
    let plies = |game: &Value| game["moves"].as_array().unwrap().len();
    assert_eq!(convert("json-array.json", "json").json().iter().map(plies).collect::<Vec<_>>(), [2, 3]);
    let [game] = &convert("json-moves-string.jsonl", "json").json()[..] else { panic!("it is one game") };
    assert_eq!(game["tags"], json!({ "attackers": "north", "defenders": "south", "result": "1" }));
    assert_eq!(plies(game), 5);
    let log = convert("bologna-log.txt", "fen");
    assert!(log.stdout.ends_with("\n3aaa3/4a4/3dd4/a3d3a/aad1kddaa/a3d3a/3a2d2/2a6/4aa3 d 4\n"));
    assert!(log.stderr.contains("tablut-ashton, inferred from the server's log"), "{}", log.stderr);
}

#[test]
fn a_guess_at_the_rules_is_told_once_and_an_assumption_is_no_tag() {
    let convert = |input: &str| run(&mut unruled("convert --to pgn"), input);
    let inferred = convert(&GAME.repeat(2));
    assert_eq!(inferred.stderr, "note: stdin: the rules are brandubh, inferred from the moves\n");
    assert_eq!(inferred.stdout.matches("[Rules \"brandubh\"]").count(), 2);
    let assumed = convert("1. d1-d3 e5-e2");
    assert!(assumed.stderr.starts_with("note: stdin: the rules are hnefatafl, assumed: it is the default"));
    assert!(
        assumed.stdout.starts_with("[RulesNote \"hnefatafl, assumed") && !assumed.stdout.contains("[Rules ")
    );
}
