//! `hnefi play` and the levels. No test depends on a move that the engine is not forced to make.

mod commands;
mod levels;
#[path = "../patience/mod.rs"]
mod patience;
mod saves;
#[cfg(unix)]
mod terminal;

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

use tempfile::TempDir;

use crate::patience::Running;

/// Two people and a small board.
const PAIR: [&str; 4] = ["--variant", "brandubh", "--side", "both"];

/// A user with a folder of saves.
struct Player(TempDir);

impl Player {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, file: &str) -> PathBuf {
        self.0.path().join("games").join(file)
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = hnefi_play();
        command.arg("--saves").arg(self.path("")).args(arguments);
        command
    }

    fn spawn(&self, arguments: &[&str]) -> Running {
        Running::piped(&mut self.command(arguments), Stdio::piped())
    }

    fn run(&self, arguments: &[&str], input: impl AsRef<[u8]>) -> Output {
        let mut child = self.spawn(arguments);
        child.stdin.take().unwrap().write_all(input.as_ref()).unwrap();
        child.finish()
    }

    /// All that a run which succeeds writes to the screen.
    #[track_caller]
    fn play(&self, arguments: &[&str], input: impl AsRef<[u8]>) -> String {
        let output = self.run(arguments, input);
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// What `--json` says of the game at the end of a run.
    #[track_caller]
    fn summary(&self, arguments: &[&str], input: &str) -> serde_json::Value {
        serde_json::from_slice(&self.run(&[arguments, &["--json"]].concat(), input).stdout).unwrap()
    }
}

fn hnefi_play() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hnefi"));
    command.arg("play").env("TERM", "xterm-256color");
    for variable in ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE", "HNEFI_CPU"] {
        command.env_remove(variable);
    }
    command
}

#[track_caller]
fn assert_in_order(screen: &str, texts: &[&str]) {
    let mut rest = screen;
    for text in texts {
        let Some((_, after)) = rest.split_once(text) else { panic!("no {text:?} in its place in\n{screen}") };
        rest = after;
    }
}
