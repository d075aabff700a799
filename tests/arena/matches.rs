//! Hnefi against itself, and the files that such matches leave.

use serde_json::{Value, json};

use crate::{Hall, games, numbers};

pub const QUICK: &str = "--variant brandubh --max-plies 40 \
                     --each cmd=HNEFI option.Hash=1 ready-timeout=300 \
                     --engine name=deep depth=2 --engine name=shallow depth=1";

/// What no clock affects.
fn outcomes(games: &[Value]) -> Vec<Value> {
    games.iter().map(|game| json!([game["number"], game["opening"], game["winner"], game["plies"]])).collect()
}

#[test]
fn every_opening_is_played_from_both_sides() {
    let (games, summary) = Hall::new().json(&format!("{QUICK} proto=ugi tc=600+1 --games 6 -j 2"));
    assert_eq!(numbers(&games), [1, 2, 3, 4, 5, 6]);
    for pair in games.chunks(2) {
        assert_eq!(pair[0]["opening"], pair[1]["opening"]);
        assert_eq!([&pair[0]["attackers"], &pair[1]["defenders"]], ["deep"; 2]);
    }
    assert_ne!(games[0]["opening"], games[2]["opening"]);
    assert_eq!([&summary["engines"][0]["forfeits"], &summary["engines"][1]["forfeits"]], [0, 0]);
}

#[test]
fn extra_turns_lengthen_an_uneven_opening_alike_in_every_run() {
    let hall = Hall::new();
    let command = format!("{QUICK} --games 4 --opening-nodes 200 --opening-margin 0 --opening-extra 10");
    let (games, _) = hall.json(&command);
    assert!(games.iter().any(|game| game["opening"]["moves"].as_str().unwrap().split(' ').count() > 4));
    assert_eq!(outcomes(&hall.json(&format!("{command} -j 2")).0), outcomes(&games));
}

#[test]
fn shards_add_up_to_the_whole_match() {
    let hall = Hall::new();
    let (whole, summary) = hall.json(&format!("{QUICK} --games 10"));
    let first = hall.text(&format!("{QUICK} --games 10 --shard 1/2 --json --out one"));
    let second = hall.text(&format!("{QUICK} --games 10 --shard 2/2 --json"));
    assert_eq!(numbers(&games(&second)), [3, 4, 7, 8]);
    assert_eq!(outcomes(&games(&(first.clone() + &second))), outcomes(&whole));

    hall.write("two.jsonl", format!("\u{feff}{}", second.replace('\n', "\r\n")));
    hall.write("both.jsonl", first + &second);
    assert_eq!(hall.json("--report one two.jsonl").1, summary);
    assert_eq!(hall.json("--report both.jsonl").1, summary);
    assert_eq!(hall.json("--report both.jsonl --variant brandubh").1, summary);
    hall.assert_fails("--report one --variant tablut", 1, "under other rules");
    hall.assert_fails("--report one both.jsonl", 1, "game 1 has been read before");

    hall.text(&format!("{QUICK} --games 2 --seed 9 --out reseeded"));
    assert_eq!(hall.json("--report one reseeded").1["games"], 8);
}

#[test]
fn a_report_says_what_is_missing() {
    let hall = Hall::new();
    for (name, shard, games) in [("a", "1/2", 10), ("b", "2/4", 10), ("c", "4/4", 10), ("short", "2/2", 4)] {
        hall.text(&format!("{QUICK} --opening-nodes 0 --games {games} --shard {shard} --out {name}"));
    }
    for (runs, shards, games) in [
        ("a b c", json!([]), 0),
        ("a b", json!(["4/4"]), 0),
        ("b", json!(["1/4", "3/4", "4/4"]), 0),
        ("a short", json!([]), 2),
    ] {
        let summary = hall.json(&format!("--report {runs}")).1;
        assert_eq!(json!([summary["missing_shards"], summary["missing_games"]]), json!([shards, games]));
    }
    assert!(hall.text("--report a").ends_with("\nShard 2/2 is missing.\n"));
}

#[test]
fn results_are_utf8_or_damaged() {
    let hall = Hall::new();
    let arguments = format!("{} --games 2 --out run", QUICK.replace("shallow", "Þór"));
    hall.text(&arguments);
    let good = hall.read("run/results.jsonl");
    let utf16 = format!("\u{feff}{good}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin: Vec<_> = good.chars().map(|letter| letter as u8).collect();
    for (bytes, line) in [(utf16, 1), (latin, 1), ([good.as_bytes(), b"# \xff\n"].concat(), 4)] {
        hall.write("run/results.jsonl", &bytes);
        for arguments in ["--report run", "--out run --resume", &format!("{arguments} --resume")] {
            hall.assert_fails(arguments, 1, &format!("line {line} is not UTF-8"));
        }
        assert_eq!(std::fs::read(hall.path("run/results.jsonl")).unwrap(), bytes);
    }
}

#[test]
fn results_are_kept_unless_told_otherwise() {
    let hall = Hall::new();
    hall.text(&format!("{QUICK} --games 4 --out run"));
    let results = hall.read("run/results.jsonl");
    hall.assert_fails(&format!("{QUICK} --out run"), 1, "already has results");
    let difference = "engines[1].limits.depth is 1, not 3";
    hall.assert_fails(&format!("{} --out run --resume", QUICK.replace("depth=1", "depth=3")), 1, difference);
    assert_eq!(hall.read("run/results.jsonl"), results);

    assert_eq!(numbers(&hall.json(&format!("{QUICK} --games 6 --out run --resume")).0), [5, 6]);
    hall.write("run/games/mine.otg", "");
    hall.text(&format!("{QUICK} --games 2 --out run --overwrite"));
    assert_eq!(numbers(&games(&hall.read("run/results.jsonl"))), [1, 2]);
    assert!(hall.path("run/games/mine.otg").exists() && !hall.path("run/games/0000003.otg").exists());
}

#[test]
fn a_half_played_pair_keeps_its_opening() {
    let hall = Hall::new();
    let text = hall.text(&format!("{QUICK} --games 2 --out run --json"));
    let mut game = games(&text).remove(0);
    game["opening"]["moves"] = json!("d1c1");
    hall.write("run/results.jsonl", format!("{}\n{game}", text.lines().next().unwrap()));
    let (played, _) = hall.json(&format!("{QUICK} --games 2 --out run --resume"));
    assert_eq!(json!([played[0]["number"], played[0]["opening"]]), json!([2, game["opening"]]));
}

#[test]
fn damaged_results_are_refused_by_line() {
    let hall = Hall::new();
    let good = hall.text(&format!("{QUICK} --games 2 --json"));
    let other = good.replace("\"max_plies\":40", "\"max_plies\":41");
    for (text, message) in [
        (good.replace("\"version\":1", "\"version\":2"), "line 1: these results are of version 2"),
        (good.replace("\"number\":2", "\"number\":0"), "line 3: a game's number"),
        (good.replace("\"number\":2", "\"number\":3"), "line 3: game 3 has the wrong engines"),
        (good.replace("\"winner\"", "\"victor\""), "line 2: the field 'winner' is missing"),
        (
            good.replace("\"depth\":1", "\"depth\":[]"),
            "the field 'engines[1].limits.depth' has a value that it cannot have",
        ),
        (good.replace("\"count\":1", "\"count\":0"), "there is no shard 1/0"),
        (good.replacen("\"plies\"", "\n", 1), "is not a line of JSON"),
        (good.split_once('\n').unwrap().1.to_owned(), "line 1: a game comes before"),
        (good.clone() + &other, "adjudication.max_plies is 41, not 40"),
        (String::new(), "has no match in it"),
    ] {
        hall.write("bad.jsonl", text);
        hall.assert_fails("--report bad.jsonl", 1, message);
    }
}

#[test]
fn bad_usage_and_bad_input_are_told_apart() {
    let hall = Hall::new();
    hall.write("book.txt", "d1c1\nd1d2\n");
    for (flags, status, message) in [
        ("--games 3", 2, "even number"),
        ("tc=fast", 2, "engine 2: 'tc=fast'"),
        ("--sprt 5,0", 2, "ELO0 below ELO1"),
        ("--sprt -5,0 --engine depth=1", 2, "exactly two engines"),
        ("--games 1000000 --engine depth=1", 2, "at most 1000000 games"),
        ("depth=2", 2, "'depth=1' and 'depth=2' set the same thing twice"),
        ("--games 2 stray", 2, "unexpected argument 'stray'"),
        ("--resume", 2, "--out"),
        ("--report run", 2, "cannot be used with"),
        ("--openings book.txt", 1, "line 2: move 1, d1-d2: the piece on d2"),
        ("--opening-plies 40", 2, "less than --max-plies"),
        ("--openings missing.txt", 1, "cannot read \"missing.txt\""),
        ("option.Hash=0", 1, "it refused 'setoption name Hash value 0'"),
    ] {
        hall.assert_fails(&format!("{QUICK} {flags}"), status, message);
    }
    hall.assert_fails("--engine cmd=HNEFI depth=1", 2, "2 to 64 engines, not 1");
}
