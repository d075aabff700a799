//! Input that cannot be obeyed.

use std::io::Write;
use std::process::Stdio;

use crate::host::{Host, hnefi, script};
use crate::patience::Running;
use crate::{ERROR, ESCAPE_IN_ONE, START_FEN, outline};

const MAX_LINE: usize = 1 << 20;

#[test]
fn a_bad_command_gets_one_line_with_its_cause_and_changes_nothing() {
    let mut host = Host::new();
    let state = host.ask(&format!("position fen {ESCAPE_IN_ONE}\nquery fen\nquery rules"));
    for (command, cause) in [
        ("frobnicate", "'frobnicate'"),
        ("\u{1b}[2J", r"'\u{1b}[2j'"),
        ("quit now", "'now'"),
        ("setoption Hash 4", "setoption name NAME"),
        ("setoption name Colour value red", "'Colour'"),
        ("setoption name Hash value banana", "'banana'"),
        ("setoption name Ponder value maybe", "'maybe'"),
        ("setoption name Variant value chess", "'chess'"),
        ("setoption name Rules value copenhagen ks:q", "ks:q"),
        ("go perft 0", "'0'"),
        ("bench 101", "'101'"),
        ("query", "gameover"),
        ("query moves s19", "s19 is off the board"),
        ("query squares moat", "throne|corners"),
        ("query captures f1f2", "not their turn"),
        ("undo", "no move to take back"),
    ] {
        let lines = host.ask(command);
        assert!(outline(&lines) == ["error"] && lines[0].contains(cause), "{command}: {lines:?}");
        assert_eq!(host.ask("query fen\nquery rules"), state, "{command}");
    }
}

#[test]
fn a_refused_go_names_its_cause_and_still_ends_in_bestmove() {
    let mut host = Host::new();
    for (command, cause) in [
        (&b"go depth"[..], "'depth'"),
        (b"go depth 1.5", "a whole number, not '1.5'"),
        (b"go btime 1,5", "a number of milliseconds, not '1,5'"),
        (b"go movetime NaN", "'NaN'"),
        (b"go nodes -", "'-'"),
        (b"go quickly", "'quickly'"),
        (b"go searchmoves", "searchmoves MOVE"),
        (b"go depth 1 searchmoves a4b5", "a4b5"),
        (b"go depth \xff", "not UTF-8"),
    ] {
        host.write(command);
        let lines = host.ask("");
        assert!(lines[0].starts_with(ERROR) && lines[0].contains(cause), "{lines:?}");
        assert_eq!(lines[1..], ["bestmove (none)"]);
    }
}

#[test]
fn after_ugi_a_refused_query_still_gets_a_response() {
    let mut host = Host::new();
    host.ask("ugi\nposition startpos moves d1e2");
    for (query, response) in [
        (&b"gameover"[..], "response true"),
        (b"p1turn", "response none"),
        (b"result", "response none"),
        (b"weather", "response none"),
        (b"moves z99", "response none"),
        (b"\xff", "response none"),
    ] {
        host.write(&[b"query ", query].concat());
        let lines = host.ask("");
        assert!(lines[0].starts_with(ERROR) && lines[1..] == [response], "{lines:?}");
    }
    host.ask("uci");
    assert_eq!(outline(&host.ask("query gameover")), ["error"]);
}

#[test]
fn a_refused_position_leaves_none() {
    let mut host = Host::new();
    for command in [
        b"position".to_vec(),
        b"position startpos d1d3".to_vec(),
        b"position startpos moves d1d3 d3d4".to_vec(),
        b"position startpos moves z9z99".to_vec(),
        b"position fen 11/11 a".to_vec(),
        format!("position fen {ESCAPE_IN_ONE} moves a4a1 f1f2").into(),
        b"position startpos moves \xff".to_vec(),
        [&[b' '; 100][..], b"position startpos moves \xff"].concat(),
        format!("position startpos{}", " moves".repeat(MAX_LINE / 5)).into(),
    ] {
        assert_eq!(host.ask("position startpos\nquery fen"), [format!("response {START_FEN}")]);
        host.write(&command);
        let lines = host.ask("\nquery fen\ngo perft 1\nd\neval\nundo\ngo depth 1");
        assert_eq!(outline(&lines[..6]), ["error"; 6], "{lines:?}");
        assert_eq!(lines[6..], ["bestmove (none)"]);
    }
}

#[test]
fn a_line_that_is_too_long_or_not_text_is_refused_whole() {
    let padded = |length: usize| format!("isready{}\n", " ".repeat(length - "isready".len()));
    let input =
        [padded(MAX_LINE).as_bytes(), padded(MAX_LINE + 1).as_bytes(), b"uci\xff\nuci\0\nisready"].concat();
    let not_text = format!("{ERROR}the line is not UTF-8 text");
    let too_long = format!("{ERROR}the line is longer than 1 MiB");
    assert_eq!(script(input), ["readyok", &too_long, &not_text, &not_text, "readyok"]);
}

#[test]
fn a_closed_output_ends_the_engine_quietly_while_its_input_is_open() {
    let mut child = Running::piped(&mut hnefi(&[]), Stdio::piped());
    drop(child.stdout.take());
    child.stdin.as_mut().unwrap().write_all(b"go infinite\n").unwrap();
    assert!(child.await_exit().success());
    assert_eq!(child.finish().stderr, b"");
}
