use std::io::{self, Write};
use std::process::Stdio;

use hnefi::Game;
use serde_json::{Value, json};

use crate::patience::{Running, output_of};
use crate::{GAME, hnefi, run, run_into, succeed, unruled};

/// The king wins by a4a7 or a4a1.
const ESCAPE_IN_ONE: &str = "7/3a3/7/k6/7/1a1a3/7 d 0";

/// The king passes up his escape for a square where he is taken at once.
fn thrown_game(tags: &str, comment: &str) -> String {
    format!("{tags}[FEN \"7/1a5/7/k6/1a5/7/7 d 0\"]\n1. a4b4 {{{comment}}} b6b5\n")
}

#[test]
fn a_position_has_its_call_and_its_best_lines() {
    let positions = format!("{ESCAPE_IN_ONE}\nd2e2 c4c5\n{ESCAPE_IN_ONE} moves a4a1\n");
    let [escape, opening, over] = &succeed("analyze --json --depth 2 --lines 3", &positions).json()[..]
    else {
        panic!("three positions give three lines");
    };
    assert_eq!((&escape["call"], &escape["chance"]), (&json!("tuichu"), &json!(1.0)));
    let mut wins =
        [0, 1].map(|rank| (escape["lines"][rank]["move"].as_str(), escape["lines"][rank]["mate"].as_i64()));
    wins.sort();
    assert_eq!(wins, [(Some("a4a1"), Some(1)), (Some("a4a7"), Some(1))]);
    assert_eq!(over["outcome"], json!({ "winner": "defenders", "reason": "king-escaped" }));

    assert_eq!((&opening["type"], &opening["line"]), (&json!("position"), &json!(2)));
    assert_eq!(opening["lines"].as_array().unwrap().len(), 3);
    let mut game = Game::from_fen(&"brandubh".parse().unwrap(), opening["fen"].as_str().unwrap()).unwrap();
    assert_eq!(game.ply(), 2);
    for step in opening["lines"][0]["pv"].as_array().unwrap() {
        game.play(step.as_str().unwrap().parse().unwrap()).unwrap();
    }

    let table = succeed("analyze --depth 2", &positions).stdout;
    for expected in ["defenders to move, tuichu", "#-1      0%  a4-a", "defenders won (king-escaped)"] {
        assert!(table.contains(expected), "{table}");
    }
}

#[test]
fn a_thrown_win_is_a_blunder_in_every_format() {
    let analyze = |format| succeed(&format!("analyze --depth 3 --to {format}"), thrown_game("", "Why?"));
    let game = analyze("json").json().remove(0);
    let blunder = json!({ "move": "a4b4", "loss": 1.0, "verdict": "blunder", "missed_win": 1 });
    assert_eq!(game["positions"][0]["played"], blunder);
    assert_eq!((&game["defenders"]["blunders"], &game["attackers"]["accuracy"]), (&json!(1), &json!(100.0)));
    for format in ["table", "otg", "pgn", "html"] {
        let text = analyze(format).stdout;
        for expected in ["blunder (-100%), missed a win in 1", "1 blunder, 1 missed win", "king-captured"] {
            assert!(text.contains(expected), "{expected} is not in {text}");
        }
    }
}

#[test]
fn an_annotated_record_keeps_its_comments_and_can_be_analysed_again() {
    let annotate = |text: &str| succeed("analyze --depth 3 --to otg", text).stdout;
    let annotated = annotate(&succeed("convert --to otg", thrown_game("", "Why?")).stdout);
    assert_eq!(annotate(&annotated), annotated);
    let first_move = &succeed("convert --json", &annotated).json()[0]["moves"][0];
    assert!(first_move["comment"].as_str().unwrap().starts_with("Why?\nHnefi: ?? blunder"), "{first_move}");
    assert!(
        ["a4a1", "a4a7"].map(Value::from).contains(&first_move["variations"][0][0]["move"]),
        "{first_move}"
    );
}

#[test]
fn a_new_analysis_takes_back_its_own_marks_and_lines_and_leaves_the_users() {
    // The move wins, so the new analysis finds no fault.
    let first_move = |notes: &str| {
        let game = format!("[FEN \"{ESCAPE_IN_ONE}\"]\n1. {notes}");
        let annotated = succeed("analyze --depth 3 --to pgn", game).stdout;
        let first = &succeed("convert --json", annotated).json()[0]["moves"][0];
        (first["mark"].clone(), first["variations"].as_array().map_or(0, Vec::len))
    };
    let ours = "a4a1?? {Hnefi: ?? blunder} (1. a4a7 {Hnefi: the better line.})";
    assert_eq!(first_move(ours), (Value::Null, 0));
    let users = "a4a1?? {Hnefi: blunder} (1. a4a7 {Mine\nHnefi: the better line.}) (1. a4a7)";
    assert_eq!(first_move(users), ("??".into(), 2));
}

#[test]
fn a_drawn_position_has_draw_for_its_winner() {
    let game = r#"{"rules":"brandubh plies:2","moves":["d2e2","c4c5"]}"#;
    let position = run(&mut unruled("analyze --json --positions --depth 1"), game).json().remove(0);
    assert_eq!(position["outcome"]["winner"], "draw");
}

#[test]
fn names_and_comments_stay_text() {
    let game = thrown_game("[Black \"<script>&\u{1b}[2J\"][Event \"</h2><img>\"]", "</p><script>");
    let page = succeed("analyze --depth 1 --to html", game.repeat(2)).stdout;
    assert!(page.contains("&lt;script&gt;&amp;") && page.contains("&lt;/p&gt;&lt;script&gt;"));
    assert!(!page.contains("<script") && !page.contains("<img"));
    assert_eq!(["<html", "<section>", "</html>"].map(|tag| page.matches(tag).count()), [1, 2, 1]);
    assert!(!succeed("analyze --depth 1", game).stdout.contains('\u{1b}'));
}

#[test]
fn every_label_on_the_page_leads_to_a_position() {
    let page = succeed("analyze --depth 1 --to html", format!("{GAME}\nd2e2 c4c5\n")).stdout;
    let values =
        |name| page.split(name).skip(1).map(|rest| rest.split('"').next().unwrap()).collect::<Vec<_>>();
    let (ids, targets) = (values(" id=\""), values(" for=\""));
    assert_eq!((ids.len(), page.matches(" checked ").count()), (11, 2));
    assert!(ids.iter().all(|id| targets.contains(id)) && targets.iter().all(|target| ids.contains(target)));
}

#[test]
fn workers_and_shards_make_no_difference_under_a_node_limit() {
    let input = format!("{GAME}\nd2e2\nd2d3\n{GAME}startpos\n");
    let analyze = |options| run(&mut hnefi(&format!("analyze --json --nodes 2000 {options}")), &input);
    let alone = analyze("-j 1");
    assert_eq!((alone.status, alone.json().len()), (1, 4));
    assert_eq!(analyze("-j 3").stdout, alone.stdout);

    let shards = ["--shard 1/2", "--shard 2/2"].map(analyze);
    assert_eq!(shards.each_ref().map(|shard| shard.status), [1, 0]);
    let mut merged: Vec<_> = shards.iter().flat_map(|shard| shard.json()).collect();
    merged.sort_by_key(|analysis| analysis["number"].as_u64());
    assert_eq!(merged, alone.json());
}

#[test]
fn flags_decide_between_games_and_positions() {
    let fens = succeed("convert --to fen", GAME).stdout;
    let analyze = |flag, input| succeed(&format!("analyze --json --depth 1{flag}"), input).json();
    assert_eq!(analyze("", fens.as_str()).len(), 10);
    assert_eq!(analyze(" --games", &fens)[0]["positions"], analyze("", GAME)[0]["positions"]);
    assert_eq!(analyze(" --positions", GAME)[0]["fen"], fens.lines().last().unwrap());
}

#[test]
fn a_position_that_play_went_on_from_is_searched_despite_the_repetition() {
    let searched = |rounds| {
        let moves = "d2e2 c4c5 e2d2 c5c4 ".repeat(rounds);
        let game = run(&mut hnefi("analyze --json --depth 1 --games"), moves).json().remove(0);
        let positions = game["positions"].as_array().unwrap();
        (positions.iter().filter(|position| position["lines"][0].is_object()).count(), positions.len())
    };
    // The shorter game stops where the rules end it.
    assert_eq!([2, 3].map(searched), [(8, 9), (13, 13)]);
}

#[test]
fn a_position_is_answered_while_the_input_is_still_open() {
    for mut command in [hnefi, unruled].map(|command| command("analyze --json --depth 1")) {
        let mut child = Running::piped(&mut command, Stdio::piped());
        let (mut stdin, answers) = (child.stdin.take().unwrap(), child.lines());
        for (position, fen) in [(ESCAPE_IN_ONE, ESCAPE_IN_ONE), ("d2e2 c4c5", "/4a2/3a3 a 2")].repeat(2) {
            stdin.write_all(format!("{position}\r\n").as_bytes()).unwrap();
            assert!(answers.through(|_| true)[0].contains(fen));
        }
        drop(stdin);
        assert!(child.await_exit().success());
    }
}

#[test]
fn every_format_says_which_rules_it_used_and_why() {
    for (input, flag, source, note) in [
        (GAME, "", "inferred", "brandubh, inferred from the moves"),
        ("1. d1-d3", "", "assumed", "hnefatafl, assumed: it is the default"),
        ("d1-d3", " --variant fetlar", "option", "fetlar, given by --variant"),
        ("[Variant \"Fetlar 11x11\"]\n1. d1-d3", "", "record", "fetlar, named by the record"),
    ] {
        let analyze = |format| run(&mut unruled(&format!("analyze --depth 1 --to {format}{flag}")), input);
        assert_eq!(analyze("json").json()[0]["rules_source"], source);
        // A record's own tag says enough of rules that somebody has named.
        let records = if matches!(source, "inferred" | "assumed") { &["otg", "pgn"][..] } else { &[] };
        for format in ["table", "json", "html"].iter().chain(records) {
            assert!(analyze(format).stdout.contains(note), "{format} lacks {note}");
        }
    }
}

#[test]
fn a_reader_that_has_gone_ends_the_analysis() {
    let (_, writer) = io::pipe().unwrap();
    let run = run_into(&mut hnefi("analyze --movetime 50"), "startpos\n".repeat(100_000), writer);
    assert_eq!((run.status, run.stderr.as_str()), (0, ""));
}

#[test]
fn a_network_is_checked_against_each_records_own_board() {
    let mut command = unruled("analyze --depth 1 --json");
    let network = concat!(env!("CARGO_MANIFEST_DIR"), "/networks/tablut.net");
    let run =
        run(command.args(["--network", network]), "[rules:tablut]\n1. e3d3\n[rules:brandubh]\n1. d2e2\n");
    assert_eq!((run.status, run.json().len()), (1, 1), "{}", run.stderr);
    assert!(run.stderr.contains("stdin:3: cannot use the network: it is for a board of 9x9"));
}

#[test]
fn a_network_brings_its_rules_where_nothing_else_names_them() {
    let analyze = |network: &str, input: &str| {
        let network = format!("{}/{network}", env!("CARGO_MANIFEST_DIR"));
        let mut file = tempfile::NamedTempFile::new().unwrap();
        std::io::Write::write_all(&mut file, input.as_bytes()).unwrap();
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_hnefi"));
        let output =
            output_of(command.args(["analyze", "--nodes", "9", "--network", &network]).arg(file.path()));
        assert!(output.status.success(), "{output:?}");
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
    };
    let [table, warnings] = analyze("networks/copenhagen.net", "d1d3 e5e2");
    assert!(table.contains("copenhagen, assumed: they are the network's") && warnings.is_empty(), "{table}");
    let [table, _] = analyze("tests/data/stored/network-1.net", "5/1a3/2k2/5/5 a");
    assert!(table.contains("custom rules, assumed: they are the network's"), "{table}");
    let [table, warnings] = analyze("networks/copenhagen.net", "[Rules \"fetlar\"]\n\n1. d1d3 e5e2");
    assert!(table.contains("fetlar") && warnings.contains("under other rules (copenhagen)"), "{warnings}");
}
