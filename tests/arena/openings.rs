//! Files of openings, in every form that `convert` reads or writes.

use std::process::Command;

use serde_json::{Value, json};

use crate::patience::output_of;
use crate::{HNEFI, Hall, games};

const MATCH: &str = "--variant brandubh --max-plies 6 --each cmd=HNEFI option.Hash=1 nodes=1 ready-timeout=300 \
                     --engine name=a --engine name=b --json --openings";
const FEN: &str = "7/1a5/7/3k3/7/5d1/2a4 d 0";

/// The first three rounds' openings, each as its FEN and moves in one string, and the warnings.
fn played(hall: &Hall, flags: &str) -> (Vec<String>, String) {
    let output = hall.spawn(&format!("{MATCH} {flags} --rounds 3")).finish();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success(), "{stderr}");
    let text = |game: &Value| {
        let parts = ["fen", "moves"].map(|key| game["opening"][key].as_str().unwrap_or(""));
        parts.join(" ").trim().to_owned()
    };
    (games(&stdout).iter().step_by(2).map(text).collect(), stderr)
}

fn openings(book: &str, flags: &str) -> Vec<String> {
    let hall = Hall::new();
    hall.write("book", book);
    played(&hall, flags).0
}

#[test]
fn every_form_of_record_gives_the_same_openings() {
    for book in [
        "[Event \"book\"]\n[Result \"*\"]\n\n1. d2e2 c4c5 *\n\n[Event \"book\"]\n[Result \"*\"]\n\n1. b4b2 d5f5 *\n",
        "moves,name\nd2-e2 c4-c5,first\n\"b4-b2 d5-f5\",\"second, sharper\"\n",
        &json!([{ "moves": ["d2e2", "c4c5"] }, { "moves": "b4b2 d5f5" }]).to_string(),
        "1. d2-e2\n1... c4-c5\n1. b4-b2 d5-f5",
        "d2 e2, c4 c5\n\nb4 b2, d5 f5",
    ] {
        assert_eq!(openings(book, "book"), ["d2e2 c4c5", "b4b2 d5f5", "d2e2 c4c5"], "{book}");
    }
}

#[test]
fn what_convert_writes_is_read_back() {
    let hall = Hall::new();
    hall.write("book", format!("d2e2 c4c5\n{FEN} moves f2f3\n"));
    for format in ["otg", "pgn", "json"] {
        let mut convert = Command::new(HNEFI);
        convert.args(["convert", "--variant", "brandubh", "--to", format]).arg(hall.path("book"));
        hall.write("converted", output_of(&mut convert).stdout);
        assert_eq!(played(&hall, "converted").0[..2], ["d2e2 c4c5", &format!("{FEN} f2f3")], "{format}");
    }
}

#[test]
fn an_opening_may_run_over_several_lines() {
    for book in ["1. d2-e2 c4-c5\n2. d6-e6 d3-c3\n", "d2-e2\nc4-c5\nd6-e6\nd3-c3\n"] {
        assert_eq!(openings(book, "book"), ["d2e2 c4c5 d6e6 d3c3"; 3], "{book}");
    }
    let hall = Hall::new();
    hall.write("book", "d2-e2 c4-c5\nd6-e6 d3-c3\n");
    let (openings, warnings) = played(&hall, "book");
    assert_eq!(openings[..2], ["d2e2 c4c5", "d6e6 d3c3"]);
    assert!(
        warnings.contains("lines 1 to 2 are legal both") && warnings.contains("number the turns"),
        "{warnings}"
    );
}

#[test]
fn each_line_of_epd_is_a_position_whatever_its_operations() {
    let next = "7/1a5/7/3k3/5d1/7/2a4 a";
    let book = format!("{FEN} bm f2f3; id \"one; or d4d5\";\n{next} c0 \"1. c1d1\";\n");
    assert_eq!(openings(&book, "file=book format=epd"), [FEN, &format!("{next} 0"), FEN]);
}

#[test]
fn whole_games_are_cut_to_a_length() {
    let hall = Hall::new();
    hall.write("book", format!("{FEN} moves d4a4 c1d1 a4a1"));
    hall.assert_fails(&format!("{MATCH} book"), 1, "line 1: the game is already over; --opening-plies");
    for flags in ["book --opening-plies 2", "file=book plies=2 order=random"] {
        assert_eq!(played(&hall, flags).0[0], format!("{FEN} d4a4 c1d1"));
    }
}

#[test]
fn a_bad_opening_is_named_with_its_cause() {
    let hall = Hall::new();
    for (book, message) in [
        ("# nothing", "has no opening"),
        ("d1c1\n\nd1c1 d1c1", "line 3: "),
        ("d1c1 d3e3 c1b1 e3f3 b1c1 f3g3", "line 1: its 6 plies leave none of --max-plies"),
        ("d1c1 hello d3e3", "'hello' is not a move"),
        ("7/7/7/3k3/7/7/2a4", "the side to move"),
        ("k6/7/7/7/7/7/2a4 a", "already over"),
        ("[Rules \"tablut\"]\n1. e3d3", "the board is 9x9"),
    ] {
        hall.write("book", book);
        hall.assert_fails(&format!("{MATCH} book"), 1, message);
    }
}
