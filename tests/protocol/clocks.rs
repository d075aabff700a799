//! The limits of `go`. A clock that must not be used holds a year, so that using it hangs the test.

use crate::host::Host;
use crate::{ESCAPE_IN_ONE, assert_opening_move, field};

const YEAR: u64 = 365 * 24 * 3600 * 1000;

#[test]
fn every_limit_ends_in_one_legal_move() {
    let mut host = Host::new();
    for limits in [
        "depth 0",
        "depth -3",
        "nodes 0",
        "mate 0",
        "movetime 0",
        "movetime 20",
        "btime -5 wtime 100",
        "wtime 100",
        "binc 10 winc 10 wtime 100 btime 100",
        "btime 60 wtime 60 movestogo 1",
        "btime 60 wtime 60 movestogo 0",
        "byoyomi 40",
        "movetime 1.5",
        "btime 100.5 wtime 1e2 binc 0.25 winc .5 byoyomi -0.1",
        "searchmoves d1d3 d1-d2 p1time 100 p2time 100 p1inc 0 p2inc 0",
    ] {
        assert_opening_move(&host.search(&format!("go {limits}"))[1]);
    }
    assert_eq!(host.finish(), [""; 0]);
}

#[test]
fn the_largest_numbers_are_no_limit() {
    let mut host = Host::new();
    for huge in [u64::MAX.to_string(), "9".repeat(50)] {
        let names = ["depth", "movetime", "mate", "btime", "binc", "byoyomi", "movestogo"];
        let limits = names.map(|name| format!("{name} {huge}")).join(" ");
        assert_eq!(field(&host.search(&format!("go nodes 3000 {limits}"))[0], "nodes"), "3000");
        assert_eq!(field(&host.search(&format!("go nodes {huge} depth 3"))[0], "depth"), "3");
    }
}

#[test]
fn each_side_reads_its_own_clock_whoever_starts() {
    let mut host = Host::new();
    for (variant, own, other) in [
        ("hnefatafl", "btime", "wtime"),
        ("hnefatafl", "p1time", "p2time"),
        ("tablut", "wtime", "btime"),
        ("tablut", "p2time", "p1time"),
    ] {
        host.send(&format!("setoption name Variant value {variant}"));
        host.search(&format!("go {own} 0 {other} {YEAR}"));
        assert_eq!(field(&host.search(&format!("go {own} {YEAR} {other} 0 nodes 5000"))[0], "nodes"), "5000");
    }
}

#[test]
fn a_move_time_is_spent_in_full() {
    let [info, _] = Host::new().search("go movetime 150");
    assert!(field(&info, "time").parse::<u64>().unwrap() >= 150, "{info}");
}

#[test]
fn the_overhead_comes_off_the_clock() {
    let [info, _] = Host::new().search("setoption name MoveOverhead value 60000\ngo btime 60000 nodes 50000");
    assert!(field(&info, "nodes").parse::<u64>().unwrap() < 50_000, "{info}");
}

#[test]
fn no_time_is_spent_on_a_proven_win_or_an_only_move() {
    let mut host = Host::new();
    assert_eq!(host.search(&format!("go btime {YEAR} searchmoves d1d3"))[1], "bestmove d1d3");
    let [info, _] = host.search(&format!("position fen {ESCAPE_IN_ONE}\ngo wtime {YEAR}"));
    assert_eq!(field(&info, "mate"), "1");
}

#[test]
fn an_empty_clock_is_answered_at_once_and_a_win_is_still_taken() {
    let mut host = Host::new();
    for (clock, most_nodes) in
        [("btime 0", 0), ("btime -7 binc 1000", 0), ("btime 1.9", 1), ("byoyomi 15", 15)]
    {
        let [info, best] = host.search(&format!("go {clock}"));
        assert!(field(&info, "nodes").parse::<u64>().unwrap() <= most_nodes, "{clock}: {info}");
        assert_opening_move(&best);
    }
    let [_, best] = host.search(&format!("position fen {ESCAPE_IN_ONE}\ngo wtime 0"));
    assert!(["bestmove a4a1", "bestmove a4a11"].contains(&best.as_str()), "{best}");
}
