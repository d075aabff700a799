//! What a resumed match remembers, and what it notices.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::json;

use crate::patience::output_of;
use crate::scripted::varied_against_sound;
use crate::{Hall, games, numbers};

/// Leaves the first two games, as a kill might.
fn cut_short(hall: &Hall) {
    hall.write(
        "run/results.jsonl",
        hall.read("run/results.jsonl").split_inclusive('\n').take(3).collect::<String>(),
    );
}

#[test]
fn nothing_need_be_typed_again_even_in_another_directory() {
    let hall = Hall::new();
    let flags = "--games 6 --seed 3 --max-plies 7 --sprt elo0=0 elo1=5 --pgnout all.pgn --out run";
    let (whole, summary) = hall.json(&varied_against_sound("sound", flags));
    cut_short(&hall);
    let output = output_of(hall.command("--out . --resume --json").current_dir(hall.path("run")));
    let text = String::from_utf8(output.stdout).unwrap();
    assert_eq!(numbers(&games(&text)), [3, 4, 5, 6], "{}", String::from_utf8_lossy(&output.stderr));
    assert_eq!(games(&text)[3]["opening"], whole[5]["opening"]);
    assert_eq!(hall.json("--out run --resume"), (Vec::new(), summary));
    assert_eq!(hall.read("all.pgn").matches("[Round ").count(), 10);

    assert_eq!(numbers(&hall.json("--out run --resume --rounds 4 -j 2").0), [7, 8]);
    cut_short(&hall);
    assert_eq!(hall.json("--out run --resume").1["games"], 8);
}

#[test]
fn what_is_typed_again_must_agree() {
    let hall = Hall::new();
    hall.text(&varied_against_sound("sound", "--games 2 --out run"));
    for (flags, status, message) in [
        ("--out run --variant 'brandubh ks:w'", 1, "the stored rules is"),
        ("--out run --seed 1", 1, "the stored openings.digest is"),
        ("--out run --max-plies 9", 2, "--engine"),
        ("--out run --each depth=2", 2, "--engine"),
        ("--out nowhere", 1, "has no match to resume"),
    ] {
        hall.assert_fails(&format!("--resume {flags}"), status, message);
    }
}

#[test]
fn a_changed_program_script_or_network_is_noticed_but_not_a_log() {
    for name in ["program", "engine.sh", "home/weights.net", "home/book.bin"] {
        let hall = Hall::new();
        fs::create_dir(hall.path("home")).unwrap();
        hall.write("program", "#!/bin/sh\ncd ..; exec sh engine.sh sound\n");
        fs::set_permissions(hall.path("program"), fs::Permissions::from_mode(0o755)).unwrap();
        ["home/weights.net", "home/book.bin", "home/trace"].iter().for_each(|name| hall.write(name, "1"));
        let settings = "cmd=./program 'args=--book=book.bin --log trace' dir=home option.Hash=weights.net";
        let arguments = varied_against_sound("", &format!("{settings} --out run"));
        hall.text(&format!("{arguments} --games 2"));
        hall.write("home/trace", "2");
        assert_eq!(hall.json("--out run --resume --games 4").0.len(), 2);

        hall.write(name, hall.read(name) + "\n");
        let message = format!("{}' of engine ", name.trim_start_matches("home/"));
        hall.assert_fails("--out run --resume --games 6", 1, &message);
        hall.assert_fails(&format!("{arguments} --resume --games 6"), 1, &message);
        assert_eq!(hall.json("--out run --resume --games 6 --allow-changes").0.len(), 2);

        hall.text(&arguments.replace("--out run", "--out again --games 2 --seed 1"));
        let engine = if name == "engine.sh" { "second" } else { "first" };
        assert_eq!(hall.json("--report run again").1["changed_engines"], json!([engine]));
    }
}

/// The stored match has played two of its book's three openings.
#[test]
fn a_directory_from_the_first_release_is_reported_resumed_and_overwritten() {
    let hall = Hall::new();
    let stored = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/stored/match-1");
    fs::create_dir_all(hall.path("run/games")).unwrap();
    let records = (1..=4).map(|game| format!("games/000000{game}.otg"));
    for name in records.chain(["results.jsonl", "book.txt"].map(str::to_owned)) {
        fs::copy(stored.join(&name), hall.path("run").join(&name)).unwrap();
    }
    let results = hall.read("run/results.jsonl");
    assert_eq!(hall.json("--report run").1["pairings"][0]["pairs"], json!([0, 0, 2, 0, 0]));

    hall.assert_fails("--out run --resume", 2, "add --games or --sprt");
    hall.assert_fails("--out run --resume --games 10", 2, "add --openings");
    let (played, summary) = hall.json("--out run --resume --games 10 --openings run/book.txt");
    assert_eq!(numbers(&played), [5, 6, 7, 8, 9, 10]);
    assert_eq!(json!([summary["pairings"][0]["pairs"][2], summary["repeated_pairs"]]), json!([3, 2]));
    assert!(hall.read("run/results.jsonl").starts_with(&results));

    hall.text(&varied_against_sound("sound", "--games 2 --out run --overwrite"));
    assert_eq!(fs::read_dir(hall.path("run/games")).unwrap().count(), 2);
}
