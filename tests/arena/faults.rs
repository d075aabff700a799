//! Engines that misbehave.

use std::time::Instant;

use crate::Hall;
use crate::scripted::against_sound;

/// The engine loses both games of a pair for this reason, and is started anew for the second.
fn assert_forfeits(fault: &str, settings: &str, reason: &str, detail: &str) {
    let hall = Hall::new();
    let (games, summary) =
        hall.json(&against_sound(fault, &format!("{settings} --games 2 --out run --log run/log")));
    assert_eq!(games.len(), 2);
    for (game, winner) in games.iter().zip(["defenders", "attackers"]) {
        assert_eq!([&game["winner"], &game["ending"], &game["reason"]], [winner, "forfeit", reason]);
        assert!(game["detail"].as_str().unwrap().contains(detail), "{game}");
    }
    assert_eq!([&summary["engines"][0]["forfeits"], &summary["engines"][1]["forfeits"]], [2, 0]);
    assert!(hall.read("run/games/0000002.otg").contains(&format!("[termination:{reason}: first ")));
    let log = hall.read("run/log");
    assert!(log.split_once("1 first # game 2\n").unwrap().1.contains(&format!("1 first # {reason}: ")));
    assert_eq!(hall.read("starts").matches(fault).count(), 3);
}

#[test]
fn a_crash_loses() {
    assert_forfeits("crash", "", "crash", "exit status: 3) after writing 'bad ");
    assert_forfeits("orphan", "", "crash", "exit status: 4");
}

#[test]
fn a_hang_loses() {
    assert_forfeits("silent", "move-timeout=0.05", "hang", "did not move within 50 ms");
}

#[test]
fn running_out_of_time_loses() {
    assert_forfeits("silent", "tc=0.05+10", "time-loss", "within 50 ms");
    assert_forfeits("silent", "movetime=20 margin=10", "time-loss", "within 30 ms");
}

#[test]
fn a_clock_runs_down_from_move_to_move() {
    // No one move outlasts the clock, but the four of a game do.
    assert_forfeits("slow", "tc=1", "time-loss", "did not move within");
}

#[test]
fn a_suspended_runner_costs_an_engine_no_time() {
    let (hall, started) = (Hall::new(), Instant::now());
    let (games, _) = hall.json(&against_sound("pause", "tc=1000 --games 2"));
    assert_eq!(games[0]["reason"], "repetition");
    // However slow the machine, the match has lasted for the time charged and for two seconds of pause besides.
    let charged = u128::from(games[0]["attackers_ms"].as_u64().unwrap());
    assert!(charged + 1500 < started.elapsed().as_millis(), "{charged}");
}

#[test]
fn a_flood_loses() {
    assert_forfeits("lines", "", "flood", "100000 lines");
    assert_forfeits("stderr", "", "flood", "100000 lines");
    assert_forfeits("long-line", "", "flood", "a line of over");
}

#[test]
fn an_illegal_move_loses() {
    assert_forfeits("illegal", "", "illegal-move", "played d4d5, but the piece on d");
    assert_forfeits("nonsense", "", "illegal-move", "'bestmove (none)', which is no move");
}

#[test]
fn a_stray_answer_is_not_taken_for_the_next_move() {
    let (games, _) = Hall::new().json(&against_sound("twice", "--games 2"));
    assert_eq!([&games[0]["reason"], &games[1]["reason"]], ["repetition"; 2]);
}

#[test]
fn an_engines_words_stay_text() {
    let hall = Hall::new();
    let shown = hall.text(&against_sound("crash", "--games 2 --out run --log log"));
    for text in [shown, hall.read("log"), hall.read("run/games/0000001.otg")] {
        assert!(text.contains(r"bad \u{1b}") && !text.contains('\u{1b}'), "{text}");
    }
    assert!(hall.read("run/games/0000001.otg").contains("(2J) index']\n"));
}

#[test]
fn an_engine_that_cannot_start_stops_the_run_before_anything_is_written() {
    for (fault, settings, message) in [
        ("stillborn", "", "it ended (exit status: 7) after writing 'no network file'"),
        ("mute", "ready-timeout=0.05", "it did not say uciok within 50ms"),
        ("prompt", "ready-timeout=1", "it did not say uciok"),
        ("sound", "cmd=./missing", "cannot run \"./missing\""),
        ("sound", "cmd=engine.sh", "cannot run \"engine.sh\" (for the file in this directory, write ./"),
        ("sound", "dir=missing", "there is no directory \"missing\""),
        ("sound", "option.Hsah=1", "it has no option 'Hsah'"),
    ] {
        let hall = Hall::new();
        let arguments = against_sound(fault, &format!("{settings} --out run"));
        hall.assert_fails(&arguments, 1, &format!("engine first cannot start: {message}"));
        assert!(!hall.path("run").exists());
    }
}
