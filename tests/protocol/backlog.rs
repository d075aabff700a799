//! More waiting commands than the engine will store.

use crate::host::{Host, script};
use crate::{ERROR, outline};

/// Enough of the shortest commands to fill the queue.
const FLOOD: usize = 17_000;

#[test]
fn a_long_script_behind_a_finite_search_loses_nothing() {
    let lines = script(format!("go movetime 500\nucinewgame\n{}", "query p1turn\n".repeat(FLOOD)));
    let replies = outline(&lines);
    assert_eq!(replies[0], "bestmove");
    assert!(replies[1..] == vec!["response"; FLOOD], "{} replies", replies.len());
}

#[test]
fn a_flood_behind_an_infinite_search_is_refused_so_that_stop_is_heard() {
    let mut host = Host::new();
    let during = host.ask(&format!("go infinite\nucinewgame\n{}", "query p1turn\n".repeat(FLOOD)));
    let refusals = outline(&during).len();
    assert!(refusals > 0 && outline(&during).iter().all(|&word| word == "error"));
    let after = host.ask("stop");
    assert_eq!(after.iter().filter(|&line| line == "response true").count(), FLOOD - refusals);
}

#[test]
fn a_position_refused_for_want_of_room_gets_one_error_and_leaves_none() {
    let mut host = Host::new();
    host.ask(&format!("go infinite\n{}", "position startpos\n".repeat(FLOOD)));
    let lines = host.ask("position startpos moves d1d3");
    assert_eq!(outline(&lines), ["error"]);
    assert!(lines.iter().any(|line| line.starts_with(&format!("{ERROR}too many commands"))));
    assert_eq!(outline(&host.ask("stop")), ["bestmove"]);
    assert_eq!(host.ask("go depth 1"), ["bestmove (none)"]);
}

#[test]
fn commands_refused_for_want_of_room_leave_no_host_waiting() {
    let mut host = Host::new();
    host.ask(&format!("ugi\ngo infinite\n{}", "ucinewgame\n".repeat(FLOOD)));
    assert_eq!(outline(&host.ask("go depth 1\nquery result\ngo depth 1")), ["error"; 3]);
    let lines = host.ask("stop");
    assert_eq!(outline(&lines), ["bestmove", "bestmove", "bestmove", "response"]);
    assert_eq!(lines.last_chunk().unwrap(), &["bestmove (none)", "bestmove (none)", "response none"]);
}
