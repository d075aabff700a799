//! `hnefi convert` and `hnefi analyze`, as users run them.
//!
//! No test depends on speed, or on a score or a choice of move that is not forced.

mod analyze;
mod convert;
#[path = "../patience/mod.rs"]
mod patience;

use std::io::{Seek, Write};
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::patience::Running;

/// A game of `brandubh` whose last move takes d3.
const GAME: &str = "1. d2-e2 c4-c5 2. f4-f5 d4-c4 3. e2-e3 e4-e5 4. b4-b3 c5-b5 5. b3-c3xd3\n";

struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Run {
    fn json(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// The arguments are parted by spaces.
fn unruled(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hnefi"));
    command.args(arguments.split(' '));
    command
}

/// With `brandubh` for the variant.
fn hnefi(arguments: &str) -> Command {
    unruled(&format!("{arguments} --variant brandubh"))
}

fn run(command: &mut Command, input: impl AsRef<[u8]>) -> Run {
    run_into(command, input, Stdio::piped())
}

fn run_into(command: &mut Command, input: impl AsRef<[u8]>, stdout: impl Into<Stdio>) -> Run {
    let mut stdin = tempfile::tempfile().unwrap();
    stdin.write_all(input.as_ref()).unwrap();
    stdin.rewind().unwrap();
    let output = Running::start(command.stdin(stdin).stdout(stdout).stderr(Stdio::piped())).finish();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code().unwrap(), stdout, stderr }
}

#[track_caller]
fn succeed(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    let run = run(&mut hnefi(arguments), input);
    assert_eq!((run.status, run.stderr.as_str()), (0, ""));
    run
}

#[test]
fn bad_usage_exits_with_2_and_bad_files_with_1() {
    for (arguments, status, cause) in [
        ("convert", 2, "--to"),
        ("convert --to pgn --json", 2, "different formats"),
        ("analyze --games --positions", 2, "--positions"),
        ("analyze --shard 3/2", 2, "I/N"),
        ("analyze --nodes 0", 2, "--nodes"),
        ("convert --to pgn", 1, "stdin: there is no game"),
        ("analyze no-such-file", 1, "no-such-file: "),
        ("analyze --to html .", 1, ".: "),
    ] {
        let Run { status: found, stdout, stderr } = run(&mut hnefi(arguments), "A title\n");
        assert_eq!((found, stdout.as_str()), (status, ""), "{arguments}");
        assert!(stderr.starts_with("error: ") && stderr.contains(cause), "{arguments}: {stderr}");
    }
}
