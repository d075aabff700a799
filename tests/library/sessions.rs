use hnefi::uci::Session;

use crate::program;

fn session() -> Session {
    Session::new("brandubh".parse().unwrap())
}

/// Without the figures that depend on the clock.
fn timeless(line: &str) -> String {
    let words: Vec<_> = line.split(' ').collect();
    let is_timed = |index: usize| {
        index > 0
            && (matches!(words[index - 1], "nps" | "time")
                || words[index - 1] == "nodes" && line.ends_with("nps"))
    };
    (0..words.len()).filter(|&index| !is_timed(index)).map(|index| words[index]).collect::<Vec<_>>().join(" ")
}

/// The replies to a command, while the host says one of these lines at each poll.
fn interrupted(session: &mut Session, command: &str, said: &[&str]) -> Vec<String> {
    let (mut replies, mut polls) = (Vec::new(), 0..10_000);
    let more_lines =
        || said.get(polls.next().expect("the work has been stopped")).map(|&line| line.to_owned());
    session.converse(command, |reply| replies.push(reply.to_owned()), more_lines);
    replies.retain(|reply| !reply.starts_with("info depth") && !reply.starts_with("info string evaluation"));
    replies
}

#[test]
fn a_script_is_answered_as_by_the_program() {
    let script = "\u{feff}ugi\r\nsetoption name UCI_ShowWDL value true\nposition startpos moves d2e2\nquery squares\n\
                  query explanation\nd\nnonsense\ngo depth 5\neval\ngo perft 3\nposition fen 7\nquery fen\ngo depth 1\n\
                  setoption name Variant value tablut\nbench 3\nsetoption name Level value medium\n\
                  setoption name Seed value 5\ngo nodes 9999\nsetoption name Threads value 2\ngo perft 3\n";
    let expected: Vec<_> = program("--variant brandubh", script).lines().map(timeless).collect();
    assert_eq!(session().answer(script).iter().map(|line| timeless(line)).collect::<Vec<_>>(), expected);
    let mut by_line = session();
    let replies = script.lines().flat_map(|line| by_line.answer(line));
    assert_eq!(replies.map(|line| timeless(&line)).collect::<Vec<_>>(), expected);
}

#[test]
fn the_host_is_heard_during_a_search() {
    let said = ["isready", "query p1turn", "position startpos moves d2e2\nquery p1turn", "", "stop"];
    let replies = interrupted(&mut session(), "go infinite", &said);
    assert_eq!(replies[..2], ["readyok", "response true"]);
    assert!(replies[2].starts_with("bestmove "));
    assert_eq!(replies[3..], ["response false"]);
}

#[test]
fn a_count_and_a_benchmark_can_be_stopped() {
    for (command, what) in [
        ("go perft 30", "count"),
        ("setoption name Threads value 2\ngo perft 30", "count"),
        ("bench 90", "benchmark"),
    ] {
        let replies = interrupted(&mut session(), command, &["", "", "stop"]);
        assert_eq!(replies, [format!("info string error: the {what} was stopped before its end")]);
    }
}

#[test]
fn a_search_that_ends_early_keeps_its_move_until_the_host_speaks() {
    for (go, release) in
        [("go infinite depth 1", "stop"), ("go ponder depth 1", "ponderhit"), ("go ponder depth 1", "quit")]
    {
        let mut session = session();
        assert_eq!(interrupted(&mut session, &format!("position fen 7/7/7/k6/a6/7/7 d\n{go}"), &[]), [""; 0]);
        assert_eq!(session.answer("isready"), ["readyok"]);
        assert_eq!(session.answer(release), ["bestmove a4a7"]);
    }
}

#[test]
fn nothing_is_obeyed_after_quit() {
    let mut session = session();
    assert_eq!(session.answer("isready\nquit\nisready"), ["readyok"]);
    assert_eq!((session.answer("isready").len(), session.has_quit()), (0, true));
}

#[test]
fn a_script_longer_than_the_backlog_loses_nothing() {
    let script = format!("go perft 4\n{}", "query p1turn\n".repeat(20_000));
    let replies = session().answer(&script);
    assert_eq!(replies.iter().filter(|&reply| reply == "response true").count(), 20_000);
}
