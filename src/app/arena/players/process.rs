//! An engine's process as messages in and out, none of which can block the referee or fill its memory.

use std::io;
use std::net::TcpStream;
use std::process::{Child, ExitStatus};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::contestant::Protocol;
use super::launch::{cannot_run, command};
use super::streams::{self, Stream, StreamEvent};
use super::tether::Tether;
use super::{Contestant, Controls, Failure, Fault};
use crate::app::protocol::bologna::wire;
use crate::notation::Excerpt;

/// The most that an engine may write between one request and its answer.
const MAX_ANSWER_LINES: usize = 100_000;
const MAX_ANSWER_BYTES: usize = 16 << 20;
/// Lines read ahead. Past them the engine waits on its pipe.
const QUEUE_LINES: usize = 256;
/// How often a wait looks for a stopped match, and for a dead engine whose pipes a child of it keeps open.
const POLL: Duration = Duration::from_millis(50);
/// How long an engine has to exit by itself.
const GRACE: Duration = Duration::from_millis(500);
/// A wait that lasts this long, many times `POLL`, means that the runner itself was suspended.
const PAUSE: Duration = Duration::from_millis(500);

/// A message from the engine.
pub(super) struct Heard {
    pub text: String,
    /// The time since the last request.
    pub elapsed: Duration,
}

pub(super) struct Process<'a> {
    child: Child,
    _tether: Tether,
    input: Sender<Vec<u8>>,
    /// Turns a message into its bytes.
    encode: fn(&str) -> Vec<u8>,
    events: Receiver<StreamEvent>,
    /// For a socket that is connected later.
    event_sender: SyncSender<StreamEvent>,
    controls: &'a Controls,
    /// The court and the engine's name, for the log.
    speaker: String,
    /// When the last request left, put forward by any pause since.
    asked: Instant,
    /// When the runner was last seen to run.
    awake: Instant,
    /// Lines and bytes since the last request.
    volume: (usize, usize),
    /// The first line on stderr since the last request: where a program that dies gives its reason.
    diagnostic: Option<Excerpt>,
    has_exited: bool,
    has_failed: bool,
}

impl<'a> Process<'a> {
    pub(super) fn spawn(
        contestant: &Contestant,
        arguments: &[String],
        controls: &'a Controls,
        court: usize,
    ) -> Result<Self> {
        let mut command = command(contestant, arguments)?;
        let (mut child, tether) =
            Tether::spawn(&mut command).with_context(|| cannot_run(&contestant.command[0]))?;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((stdin, stdout), stderr) = pipes.expect("the command asks for three pipes");
        let (event_sender, events) = mpsc::sync_channel(QUEUE_LINES);
        let process = Self {
            child,
            _tether: tether,
            input: streams::write_to(stdin)?,
            encode: |line| format!("{line}\n").into_bytes(),
            events,
            event_sender,
            controls,
            speaker: format!("{court} {}", contestant.name),
            asked: Instant::now(),
            awake: Instant::now(),
            volume: (0, 0),
            diagnostic: None,
            has_exited: false,
            has_failed: false,
        };
        let role = if contestant.protocol == Protocol::Bologna { Stream::Chatter } else { Stream::Output };
        streams::read_lines(stdout, role, process.event_sender.clone())?;
        streams::read_lines(stderr, Stream::Diagnostics, process.event_sender.clone())?;
        Ok(process)
    }

    /// From now on, messages pass through this socket in Bologna's frames.
    pub(super) fn connect(&mut self, socket: TcpStream) -> io::Result<()> {
        (self.input, self.encode) = (streams::write_to(socket.try_clone()?)?, wire::frame);
        streams::read_frames(socket, self.event_sender.clone())
    }

    /// Sends a request of one message or more, and starts timing the answer.
    pub(super) fn send(&mut self, messages: &[impl AsRef<str>]) {
        (self.volume, self.diagnostic) = ((0, 0), None);
        let bytes = self.prepare(messages);
        self.asked = Instant::now();
        self.awake = self.asked;
        _ = self.input.send(bytes);
    }

    /// Answers the engine's own question, while its time runs on.
    pub(super) fn answer(&self, message: &str) {
        _ = self.input.send(self.prepare(&[message]));
    }

    fn prepare(&self, messages: &[impl AsRef<str>]) -> Vec<u8> {
        let messages = messages.iter().map(AsRef::as_ref);
        messages.inspect(|message| self.log('>', message)).flat_map(self.encode).collect()
    }

    /// The next message, or `None` if none came within `patience` of the request.
    pub(super) fn receive(&mut self, patience: Duration) -> Result<Option<Heard>, Failure> {
        while !self.controls.is_stopped() {
            let event = self.events.recv_timeout(patience.saturating_sub(self.asked.elapsed()).min(POLL));
            let waited = self.waited();
            match event {
                Ok(StreamEvent::Output(text, at)) => {
                    self.note(Stream::Output, &text)?;
                    let elapsed = at.saturating_duration_since(self.asked);
                    return Ok((elapsed <= patience).then_some(Heard { text, elapsed }));
                }
                Ok(StreamEvent::Aside(stream, text)) => self.note(stream, &text)?,
                Ok(StreamEvent::Overlong(what)) => {
                    return Err(self.fail(Fault::Flood, format!("wrote {what}")));
                }
                Ok(StreamEvent::OutputClosed) | Err(RecvTimeoutError::Disconnected) => {
                    return Err(self.crash());
                }
                Err(RecvTimeoutError::Timeout) if self.has_exited => return Err(self.crash()),
                Err(RecvTimeoutError::Timeout) => {
                    // One more turn lets its last lines arrive.
                    self.has_exited = matches!(self.child.try_wait(), Ok(Some(_)));
                    if waited >= patience {
                        return Ok(None);
                    }
                }
            }
        }
        self.has_failed = true;
        Err(Failure::Stopped)
    }

    /// Blames the engine, which then gets no time to exit by itself.
    pub(super) fn fail(&mut self, fault: Fault, detail: String) -> Failure {
        self.has_failed = true;
        self.log('#', &format!("{fault}: {detail}"));
        Failure::Fault(fault, detail)
    }

    pub(super) fn fail_to_read(&mut self, answer: &Heard) -> Failure {
        self.fail(Fault::IllegalMove, format!("answered {}, which is no move", Excerpt::of(&answer.text)))
    }

    pub(super) fn fail_to_move(&mut self, fault: Fault, patience: Duration) -> Failure {
        self.fail(fault, format!("did not move within {} ms", patience.as_millis()))
    }

    /// Asks a sound engine to exit, and gives it a moment to.
    pub(super) fn dismiss(&mut self, command: &str) {
        if !self.has_failed {
            self.send(&[command]);
            self.await_exit();
        }
    }

    /// The time since the request, less any in which the runner could not have heard an answer.
    fn waited(&mut self) -> Duration {
        let now = Instant::now();
        if now - self.awake > PAUSE {
            self.asked += now - self.awake;
        }
        self.awake = now;
        now - self.asked
    }

    fn note(&mut self, stream: Stream, text: &str) -> Result<(), Failure> {
        self.log(if stream == Stream::Output { '<' } else { '!' }, text);
        if stream == Stream::Diagnostics && self.diagnostic.is_none() && !text.is_empty() {
            self.diagnostic = Some(Excerpt::of(text));
        }
        self.volume = (self.volume.0 + 1, self.volume.1 + text.len());
        if self.volume.0 > MAX_ANSWER_LINES || self.volume.1 > MAX_ANSWER_BYTES {
            let mebibytes = MAX_ANSWER_BYTES >> 20;
            let detail = format!("wrote over {MAX_ANSWER_LINES} lines or {mebibytes} MiB without answering");
            return Err(self.fail(Fault::Flood, detail));
        }
        Ok(())
    }

    fn crash(&mut self) -> Failure {
        let mut detail = match self.await_exit() {
            Some(status) => format!("ended ({status})"),
            None => "closed its output".to_owned(),
        };
        for _ in 0..QUEUE_LINES {
            match self.events.recv_timeout(POLL) {
                Ok(StreamEvent::Aside(stream, text)) => _ = self.note(stream, &text),
                _ => break,
            }
        }
        if let Some(diagnostic) = &self.diagnostic {
            detail = format!("{detail} after writing {diagnostic}");
        }
        self.fail(Fault::Crash, detail)
    }

    fn await_exit(&mut self) -> Option<ExitStatus> {
        let deadline = Instant::now() + GRACE;
        loop {
            match self.child.try_wait() {
                Ok(None) if Instant::now() < deadline => thread::sleep(Duration::from_millis(1)),
                status => return status.ok().flatten(),
            }
        }
    }

    pub(super) fn log_game(&self, number: u32) {
        self.log('#', &format!("game {number}"));
    }

    fn log(&self, mark: char, text: &str) {
        if let Some(log) = &self.controls.log {
            log.write(&self.speaker, mark, text);
        }
    }
}

impl Drop for Process<'_> {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
