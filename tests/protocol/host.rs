//! The other end of the pipes.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use crate::ERROR;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_hnefi");
/// Far beyond what any reply needs, so that only a hang reaches it.
pub const PATIENCE: Duration = Duration::from_secs(120);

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

#[track_caller]
pub fn wait_for_exit(child: &mut Child) -> ExitStatus {
    let started = Instant::now();
    loop {
        if let Some(status) = child.try_wait().unwrap() {
            return status;
        }
        if started.elapsed() > PATIENCE {
            child.kill().unwrap();
            panic!("the engine did not exit");
        }
        thread::sleep(Duration::from_millis(2));
    }
}

/// A running engine, which is killed if a test fails.
pub struct Host {
    child: Child,
    lines: Receiver<String>,
}

impl Host {
    pub fn new() -> Self {
        Self::launch(hnefi(&[]))
    }

    pub fn launch(mut command: Command) -> Self {
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (stdout, (sender, lines)) = (BufReader::new(child.stdout.take().unwrap()), mpsc::channel());
        // Splitting at LF alone lets a stray CR show.
        let mut texts = stdout.split(b'\n').map(|line| String::from_utf8(line.unwrap()).unwrap());
        thread::spawn(move || texts.try_for_each(|line| sender.send(line)));
        Self { child, lines }
    }

    /// A number from one of the kernel's files about the engine's process.
    #[cfg(target_os = "linux")]
    pub fn kernel_figure(&self, file: &str, name: &str) -> u64 {
        let text = std::fs::read_to_string(format!("/proc/{}/{file}", self.child.id())).unwrap();
        text.lines().find_map(|line| line.strip_prefix(name)).unwrap().trim().parse().unwrap()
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
        let (deadline, mut lines) = (Instant::now() + PATIENCE, Vec::<String>::new());
        while !lines.last().is_some_and(|line| is_last(line)) {
            match self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(line) => lines.push(line),
                Err(error) => panic!("{error}, after {lines:#?}"),
            }
        }
        lines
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
        self.lines.iter().collect()
    }

    /// The engine must now exit with status 1, and with this in its message.
    #[track_caller]
    pub fn expect_failure(mut self, cause: &str) {
        let (status, stderr) = self.await_end();
        assert!(status == Some(1) && stderr.contains(cause), "no {cause:?} in {stderr:?}, with {status:?}");
    }

    #[track_caller]
    fn await_end(&mut self) -> (Option<i32>, String) {
        let (status, mut stderr) = (wait_for_exit(&mut self.child), String::new());
        self.child.stderr.take().unwrap().read_to_string(&mut stderr).unwrap();
        (status.code(), stderr)
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
