//! Which commands wait for a search, and how the engine ends.

use crate::host::{Host, script};
use crate::{ERROR, ESCAPE_IN_ONE, START_FEN, assert_opening_move, field, outline};

#[test]
fn questions_are_answered_during_a_search() {
    let mut host = Host::new();
    assert_eq!(outline(&host.ask("go infinite\nquery fen\nnonsense")), ["response", "error"]);
    assert!(host.ask("d").contains(&format!("FEN: {START_FEN}")));
    assert_eq!(outline(&host.ask("stop")), ["bestmove"]);
}

#[test]
fn a_change_waits_for_the_search_and_holds_back_all_but_isready() {
    let mut host = Host::new();
    assert_eq!(outline(&host.ask(&format!("go infinite\nposition fen {ESCAPE_IN_ONE}\nquery fen"))), [""; 0]);
    let lines = host.ask("stop");
    let [best, response] = lines.last_chunk().unwrap();
    assert_opening_move(best);
    assert_eq!(*response, format!("response {ESCAPE_IN_ONE}"));
}

#[test]
fn a_refused_go_does_not_answer_for_the_search_before_it() {
    let mut host = Host::new();
    assert_eq!(outline(&host.ask("go infinite\ngo quickly")), [""; 0]);
    let lines = host.ask("stop");
    let [best, _, none] = lines.last_chunk().unwrap();
    assert_opening_move(best);
    assert_eq!(none, "bestmove (none)");
}

#[test]
fn isready_waits_for_a_count_but_not_for_the_search_after_it() {
    let lines = Host::new().ask("go perft 3\ngo infinite\nucinewgame");
    assert_eq!(outline(&lines).last(), Some(&"Nodes"));
}

#[test]
fn stop_ends_every_search_before_it_and_none_after() {
    let mut host = Host::new();
    let lines = host.ask("go infinite\ngo ponder\ngo depth 100\nstop\ngo infinite");
    assert_eq!(outline(&lines), ["bestmove"; 3]);
    assert_eq!(outline(&host.ask("stop")), ["bestmove"]);
}

#[test]
fn a_stop_straight_after_go_is_never_lost() {
    let mut host = Host::new();
    host.send("setoption name Threads value 3");
    for _ in 0..50 {
        assert_opening_move(&host.search("go infinite\nstop")[1]);
    }
    assert_eq!(host.finish(), [""; 0]);
}

#[test]
fn an_infinite_search_holds_its_move_when_it_has_nothing_left_to_do() {
    let mut host = Host::new();
    host.send("go infinite depth 2");
    host.until("info depth 2");
    assert_eq!(outline(&host.ask("query p1turn")), ["response"]);
    assert_eq!(outline(&host.ask("stop")), ["bestmove"]);
}

#[test]
fn stop_abandons_a_count_or_a_benchmark_without_a_total() {
    for (command, job) in [("go perft 20", "count"), ("bench 100", "benchmark")] {
        let lines = script(format!("{command}\nstop"));
        assert_eq!(outline(&lines), ["error"]);
        assert_eq!(lines.last(), Some(&format!("{ERROR}the {job} was stopped before its end")));
    }
}

#[test]
fn quit_ends_searches_lets_counts_finish_and_reads_no_further() {
    let mut host = Host::new();
    host.send("go infinite\ngo depth 100\ngo perft 1\nquit\nuci");
    let mut lines = host.expect_exit();
    lines.retain(|line| !line.split(' ').next().unwrap().ends_with(':'));
    assert_eq!(outline(&lines), ["bestmove", "bestmove", "Nodes"]);
}

#[test]
fn at_the_end_of_input_finite_searches_finish_and_the_others_stop() {
    let lines = script("go\ngo ponder btime 100\nposition startpos moves d1d3\ngo depth 7\nquery p1turn");
    assert_eq!(outline(&lines).iter().filter(|&&word| word == "bestmove").count(), 3);
    assert!(lines.contains(&"response false".to_owned()));
    assert_eq!(field(lines.iter().rfind(|line| line.starts_with("info")).unwrap(), "depth"), "7");
}
