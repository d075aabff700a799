//! What users of other match runners type.

use serde_json::json;

use crate::Hall;
use crate::matches::QUICK;
use crate::scripted::{against_sound, varied_against_sound};

/// What the first engine was told in the first game, from its first search on.
fn told(hall: &Hall) -> Vec<String> {
    let log = hall.read("log");
    let game = log.split("1 first # game ").nth(1).unwrap();
    let lines = game.lines().filter_map(|line| Some(line.split_once(" 1 first > ")?.1.to_owned()));
    lines.filter(|line| line != "isready").skip(2).collect()
}

#[test]
fn a_test_and_a_length_may_be_spelled_either_way() {
    let hall = Hall::new();
    let summary = |flags| hall.json(&varied_against_sound("illegal", flags)).1;
    let ours = summary("--sprt -5,10 --alpha 0.1 --games 6 --seed 0");
    assert_eq!(json!([ours["games"], ours["sprt"]["elo0"], ours["sprt"]["alpha"]]), json!([6, -5.0, 0.1]));
    assert_eq!(summary("--sprt elo0=-5 elo1=10 alpha=0.1 beta=0.05 model=logistic --rounds 3"), ours);
    assert_eq!(summary("--rounds 3 --games 2 --repeat --recover --sprt elo1=10 elo0=-5 --alpha 0.1"), ours);
    for (flags, message) in [
        ("--sprt elo0=0", "give two numbers"),
        ("--sprt elo0=0 elo1=x", "elo1 cannot be 'x'"),
        ("--sprt elo0=0 elo1=5 elo1=6", "elo1 is given twice"),
        ("--sprt elo0=0 elo1=5 model=normalized", "model must be logistic"),
        ("--sprt elo0=0 elo1=5 gamma=1", "'gamma=1' is not KEY=VALUE"),
        ("--rounds 3 --games 4", "different lengths"),
        ("--pgnout a.pgn b.pgn", "give one file"),
    ] {
        hall.assert_fails(&format!("{QUICK} {flags}"), 2, message);
    }
}

#[test]
fn a_flag_with_one_dash_is_named_whole() {
    let hall = Hall::new();
    let fastchess = "-engine cmd=a -engine cmd=b -each tc=1 -draw movenumber=40 -repeat";
    for message in ["argument '-engine'", "write --each, --engine and --repeat", "there is no flag '--draw'"]
    {
        hall.assert_fails(fastchess, 2, message);
    }
    for (flags, message) in [
        ("--sprt elo0=-5 elo1=5 -concurrency 4", "write --concurrency\n"),
        ("-json", "write --json\n"),
        ("-rounds=4", "write --rounds\n"),
        ("-use-affinity", "write --use-affinity\n"),
        ("-hash 4", "there is no flag '--hash'"),
        ("-j2 --sprt -5,5 --games 3", "give an even number"),
    ] {
        hall.assert_fails(&format!("{QUICK} {flags}"), 2, message);
    }
}

#[test]
fn games_are_appended_to_a_pgn_file() {
    let hall = Hall::new();
    hall.write("all.pgn", "1. d2e2");
    hall.text(&against_sound("sound", "--games 2 --pgnout file=all.pgn"));
    let pgn = hall.read("all.pgn");
    assert!(pgn.starts_with("1. d2e2\n\n["), "{pgn}");
    assert_eq!(
        [pgn.matches("[Rules \"brandubh\"]").count(), pgn.matches("\n1. d1c1 {time=").count()],
        [2, 2]
    );
}

#[test]
fn a_clock_by_moves_counts_them_down() {
    let hall = Hall::new();
    hall.text(&against_sound("sound", "tc=3/10:00 --games 2 --log log"));
    let told = told(&hall);
    let to_go = told.iter().filter_map(|line| Some(line.split_once(" movestogo ")?.1));
    assert_eq!(to_go.collect::<Vec<_>>(), ["3 depth 1", "2 depth 1", "1 depth 1", "3 depth 1"]);
    assert!(told[0].starts_with("go btime 600000 binc 0 "), "{told:?}");
}

#[test]
fn an_engine_ponders_until_its_guess_is_met_missed_or_too_late() {
    let hall = Hall::new();
    let (games, _) = hall.json(&against_sound("sound", "ponder --games 2 --max-plies 5 --log log"));
    assert_eq!([&games[0]["reason"], &games[1]["reason"]], ["max-plies"; 2]);
    let expected = [
        "go depth 1",
        "position startpos moves d1c1 d3e3",
        "go ponder depth 1",
        "ponderhit",
        "position startpos moves d1c1 d3e3 c1d1 e3f3",
        "go ponder depth 1",
        "stop",
        "position startpos moves d1c1 d3e3 c1d1 e3d3",
        "go depth 1",
        "position startpos moves d1c1 d3e3 c1d1 e3d3 d1c1 d3e3",
        "go ponder depth 1",
        "stop",
    ];
    assert_eq!(told(&hall), expected);
    assert!(!hall.read("log").contains("second > go ponder"));
}

#[test]
fn hnefi_ponders_against_itself() {
    let hall = Hall::new();
    let arguments = QUICK.replace("--each", "--each ponder").replace("depth=1", "depth=3");
    let (games, _) = hall.json(&format!("{arguments} --games 2 --log log"));
    assert!(games.iter().all(|game| game["ending"] != "forfeit"), "{games:#?}");
    let log = hall.read("log");
    assert!(log.contains("> setoption name Ponder value true") && log.contains("> go ponder depth 3"));
}

#[cfg(target_os = "linux")]
#[test]
fn engines_are_pinned_to_a_core() {
    let hall = Hall::new();
    let own = std::fs::read_to_string("/proc/self/status").unwrap();
    let own = own.lines().find(|line| line.starts_with("Cpus_allowed_list")).unwrap();
    let last = own.rsplit(['\t', ',', '-']).next().unwrap();
    hall.text(&against_sound("cores", &format!("--games 2 --affinity {last}")));
    assert!(hall.read("cores").ends_with(&format!("\nCpus_allowed_list:\t{last}\n")));
    hall.assert_fails(&against_sound("cores", &format!("--affinity {last} -j 2")), 1, "needs 2 cores");
    hall.assert_fails(&against_sound("cores", "--use-affinity 60000"), 1, "core 60000 is not one");
}
