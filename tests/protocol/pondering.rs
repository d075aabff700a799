//! Searching on the opponent's time.

use crate::host::Host;
use crate::{assert_opening_move, field, outline};

#[test]
fn the_clock_does_not_run_until_ponderhit() {
    let mut host = Host::new();
    host.send("go ponder btime 0 wtime 0");
    let lines = host.read_through(|line| {
        !line.starts_with("info")
            || line.starts_with("info depth") && field(line, "nodes").parse::<u64>().unwrap() > 20_000
    });
    assert_eq!(outline(&lines), [""; 0]);
    host.send("ponderhit");
    assert_opening_move(host.until("bestmove").last().unwrap());
}

#[test]
fn a_search_that_ends_while_pondering_holds_its_move_for_either_signal() {
    let mut host = Host::new();
    for signal in ["ponderhit", "stop"] {
        host.send("go ponder depth 2");
        host.until("info depth 2");
        assert_eq!(outline(&host.ask("query p1turn")), ["response"]);
        host.send(signal);
        assert_opening_move(host.until("bestmove").last().unwrap());
    }
}

#[test]
fn a_ponderhit_reaches_a_search_that_has_not_begun() {
    let mut host = Host::new();
    for _ in 0..20 {
        host.send("go ponder btime 0\nstop\ngo ponder btime 0\nponderhit");
        host.until("bestmove");
        assert_opening_move(host.until("bestmove").last().unwrap());
    }
}

#[test]
fn a_ponderhit_is_not_kept_for_a_later_search() {
    let mut host = Host::new();
    host.send("ponderhit\ngo ponder depth 1");
    host.until("info depth 1");
    assert_eq!(outline(&host.ask("query p1turn")), ["response"]);
}

#[test]
fn the_expected_reply_is_named_only_while_the_option_is_on() {
    let mut host = Host::new();
    assert!(!host.search("go depth 4")[1].contains("ponder"));
    let [info, best] = host.search("setoption name Ponder value TRUE\ngo depth 4");
    let line: Vec<_> = info.split_once(" pv ").unwrap().1.split(' ').collect();
    assert_eq!(best, format!("bestmove {} ponder {}", line[0], line[1]));
    assert!(!host.search("setoption name Ponder value false\ngo depth 4")[1].contains("ponder"));
}
