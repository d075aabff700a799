//! The other end of the pipes.

use std::io::{Read, Write};
use std::process::{Command, Stdio};

use crate::ERROR;
use crate::patience::{Lines, Running};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_hnefi");

pub fn hnefi(arguments: &[&str]) -> Command {
    let mut command = Command::new(PROGRAM);
    command.args(arguments).env_remove("HNEFI_CPU");
    command
}

/// All that the engine writes for this input.
#[track_caller]
pub fn script(input: impl AsRef<[u8]>) -> Vec<String> {
    let mut host = Host::new();
    host.write(input.as_ref());
    host.finish()
}

/// A running engine, which is killed if a test fails.
pub struct Host {
    child: Running,
    lines: Lines,
}

impl Host {
    pub fn new() -> Self {
        Self::launch(hnefi(&[]))
    }

    pub fn launch(mut command: Command) -> Self {
        let mut child = Running::piped(&mut command, Stdio::piped());
        Self { lines: child.lines(), child }
    }

    /// A number from one of the kernel's files about the engine's process.
    #[cfg(target_os = "linux")]
    pub fn kernel_figure(&self, file: &str, name: &str) -> u64 {
        let text = std::fs::read_to_string(format!("/proc/{}/{file}", self.child.id())).unwrap();
        text.lines()
            .find_map(|line| line.strip_prefix(name))
            .unwrap()
            .trim()
            .trim_end_matches(" kB")
            .parse()
            .unwrap()
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.child.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    /// Sends one command or several, in one write.
    pub fn send(&mut self, commands: &str) {
        self.write(format!("{commands}\n").as_bytes());
    }

    /// The lines up to and including the first that passes the test.
    #[track_caller]
    pub fn read_through(&self, is_last: impl Fn(&str) -> bool) -> Vec<String> {
        self.lines.through(is_last)
    }

    #[track_caller]
    pub fn until(&self, beginning: &str) -> Vec<String> {
        self.read_through(|line| line.starts_with(beginning))
    }

    /// Sends commands, and returns what is written before the answer to an `isready` that follows them.
    #[track_caller]
    pub fn ask(&mut self, commands: &str) -> Vec<String> {
        self.send(&format!("{commands}\nisready"));
        let mut lines = self.until("readyok");
        lines.pop();
        lines
    }

    /// Sends commands that end in a search, and returns its last `info` line and its `bestmove` line.
    #[track_caller]
    pub fn search(&mut self, commands: &str) -> [String; 2] {
        self.send(commands);
        let lines = self.read_through(|line| line.starts_with("bestmove") || line.starts_with(ERROR));
        assert!(lines.iter().all(|line| !line.starts_with(ERROR)), "{commands}: {lines:#?}");
        lines.last_chunk().unwrap_or_else(|| panic!("{commands}: {lines:#?}")).clone()
    }

    /// Ends the input, and returns the remaining output.
    #[track_caller]
    pub fn finish(mut self) -> Vec<String> {
        drop(self.child.stdin.take());
        self.expect_exit()
    }

    /// Returns the remaining output of an engine that must now exit with success and nothing on stderr.
    #[track_caller]
    pub fn expect_exit(mut self) -> Vec<String> {
        assert_eq!(self.await_end(), (Some(0), String::new()));
        self.lines.rest()
    }

    /// The engine must now exit with status 1, and with this in its message.
    #[track_caller]
    pub fn expect_failure(mut self, cause: &str) {
        let (status, stderr) = self.await_end();
        assert!(status == Some(1) && stderr.contains(cause), "no {cause:?} in {stderr:?}, with {status:?}");
    }

    #[track_caller]
    fn await_end(&mut self) -> (Option<i32>, String) {
        let (status, mut stderr) = (self.child.await_exit(), String::new());
        self.child.stderr.take().unwrap().read_to_string(&mut stderr).unwrap();
        (status.code(), stderr)
    }
}
