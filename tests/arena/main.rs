//! `hnefi match`, run as a user runs it. The scripted engines need a POSIX shell.

#[cfg(unix)]
mod faults;
#[cfg(unix)]
mod habits;
mod matches;
mod openings;
mod ownership;
#[path = "../patience/mod.rs"]
mod patience;
mod protocols;
mod repeats;
#[cfg(unix)]
mod resuming;
mod rules;
#[cfg(unix)]
mod scripted;
#[cfg(unix)]
mod stopping;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

use crate::patience::Running;

const HNEFI: &str = env!("CARGO_BIN_EXE_hnefi");

/// A scratch directory in which matches run.
struct Hall(TempDir);

impl Hall {
    fn new() -> Self {
        let hall = Self(TempDir::new().unwrap());
        hall.write("engine.sh", include_str!("engine.sh"));
        hall.write("start.txt", "startpos\n");
        hall.write("varied.txt", varied_openings());
        hall
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The arguments are split as a shell would. `HNEFI` stands for the program's own path.
    fn command(&self, arguments: &str) -> Command {
        let words = shlex::split(arguments).unwrap().into_iter().map(|word| word.replace("HNEFI", HNEFI));
        let mut command = Command::new(HNEFI);
        command.current_dir(self.0.path()).arg("match").args(words);
        command
    }

    fn spawn(&self, arguments: &str) -> Running {
        Running::piped(&mut self.command(arguments), Stdio::null())
    }

    fn text(&self, arguments: &str) -> String {
        let output = self.spawn(arguments).finish();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// The games, by number, and the summary.
    fn json(&self, arguments: &str) -> (Vec<Value>, Value) {
        let text = self.text(&format!("{arguments} --json"));
        (games(&text), serde_json::from_str(text.lines().last().unwrap()).unwrap())
    }

    fn assert_fails(&self, arguments: &str, status: i32, message: &str) {
        assert_failure(&self.spawn(arguments).finish(), status, message);
    }
}

/// 245 Brandubh positions, from each of which the scripted engine plays as it does from the start.
fn varied_openings() -> String {
    let rank = |piece, file: usize| format!("{file}{piece}{}", 6 - file).replace('0', "");
    let fen = |index: usize| {
        let ranks = [rank('a', 1 + index % 5), rank('a', index / 5 % 7), rank('d', index / 35)];
        format!("{}/aadkdaa/3d3/3a3/3a3 a\n", ranks.join("/"))
    };
    (0..245).map(fen).collect()
}

fn assert_failure(output: &Output, status: i32, message: &str) {
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(stderr.contains(message), "no {message:?} in: {stderr}");
    assert_eq!(output.status.code(), Some(status), "{stderr}");
}

/// The games among some JSON Lines, by number.
fn games(text: &str) -> Vec<Value> {
    let lines = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let mut games: Vec<_> = lines.filter(|line| line["type"] == "game").collect();
    games.sort_by_key(|game| game["number"].as_u64());
    games
}

fn numbers(games: &[Value]) -> Vec<u64> {
    games.iter().map(|game| game["number"].as_u64().unwrap()).collect()
}
