//! A match removes and replaces only what it wrote.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use crate::matches::QUICK;
use crate::patience::output_of;
use crate::{HNEFI, Hall, numbers};

const MODES: [&str; 3] = ["", "--resume", "--overwrite"];

fn assert_kept(hall: &Hall, out: &str, name: &str, message: &str) {
    let listing =
        || BTreeSet::from_iter(fs::read_dir(hall.path(out)).unwrap().map(|entry| entry.unwrap().path()));
    let before = (hall.read(name), listing());
    for mode in MODES {
        hall.assert_fails(&format!("{QUICK} --games 4 --out {out} {mode}"), 1, message);
        assert_eq!((hall.read(name), listing()), before);
    }
}

#[test]
fn converted_games_are_not_taken_for_results() {
    let hall = Hall::new();
    hall.text(&format!("{QUICK} --games 2 --out run"));
    let mut convert = Command::new(HNEFI);
    convert.args(["convert", "run/games/0000001.otg", "--to", "otg", "--out", "games"]);
    assert!(output_of(convert.current_dir(hall.path(""))).status.success());
    assert_kept(&hall, ".", "games/0000001.otg", "0000001.otg\" is in the way");
}

#[test]
fn a_record_of_another_match_is_kept_and_so_is_the_match_beside_it() {
    let hall = Hall::new();
    hall.text(&format!("{QUICK} --games 4 --out other"));
    hall.text(&format!("{QUICK} --games 2 --out run"));
    fs::copy(hall.path("other/games/0000003.otg"), hall.path("run/games/0000003.otg")).unwrap();
    for name in ["run/games/0000003.otg", "run/games/0000001.otg", "run/results.jsonl"] {
        assert_kept(&hall, "run", name, "0000003.otg\" is in the way");
    }
}

#[test]
fn other_files_with_the_names_of_ours_are_kept() {
    for name in ["results.jsonl", "hnefi-match.json"] {
        for text in ["{\"version\":1,\"type\":\"match\",\"home\":2}\n", "# notes\n", ""] {
            let hall = Hall::new();
            hall.write(name, text);
            assert_kept(&hall, ".", name, name);
        }
    }
}

#[test]
fn a_record_whose_result_was_never_written_is_replaced() {
    let hall = Hall::new();
    hall.text(&format!("{QUICK} --games 4 --out run"));
    let results = hall.read("run/results.jsonl");
    hall.write("run/results.jsonl", results.split_inclusive('\n').take(3).collect::<String>());
    assert_eq!(numbers(&hall.json("--out run --resume").0), [3, 4]);
}
