//! When each command takes effect: at once, or in order behind the job that is running.

use std::collections::VecDeque;
use std::sync::Arc;

use super::command::{Command, Debts};
use super::error::CommandError;
use super::interpreter::Interpreter;
use super::job::{Job, LastLine};
use super::output::Output;
use crate::notation::line_reader::InputLine;
use crate::rules::Rules;
use crate::search::Signals;

/// The memory that waiting commands may take, each counted as its text and `COMMAND_BYTES` more.
const MAX_BACKLOG_BYTES: usize = 8 << 20;
const COMMAND_BYTES: usize = 512;

/// A job that has been asked for and has not ended.
#[derive(Clone)]
struct Pending {
    signals: Signals,
    /// It ends in a `bestmove`, and is not a count whose result a script is waiting for.
    is_search: bool,
    is_infinite: bool,
}

impl Pending {
    fn of(command: &Command) -> Option<Self> {
        match command {
            Command::Go(Ok(go)) => {
                Some(Self { signals: go.signals.clone(), is_search: true, is_infinite: go.is_infinite() })
            }
            Command::Perft(_, signals) | Command::Bench(_, signals) => {
                Some(Self { signals: signals.clone(), is_search: false, is_infinite: false })
            }
            _ => None,
        }
    }

    /// Whether it can end only if the host says more.
    fn needs_host(&self) -> bool {
        !self.signals.is_stopped() && (self.is_infinite || self.signals.is_pondering())
    }
}

pub(crate) struct Scheduler {
    interpreter: Interpreter,
    output: Arc<Output>,
    /// Each with its size in bytes.
    waiting: VecDeque<(Command, usize)>,
    backlog_bytes: usize,
    running: Option<Pending>,
    /// The running job, until the thread that does it has taken it.
    job: Option<Job>,
    /// The end of the running job, if that came before the host's `stop` or `ponderhit`.
    held: Option<LastLine>,
    is_closed: bool,
}

impl Scheduler {
    /// `sink` takes each line of output to the host.
    pub(crate) fn new(rules: Rules, sink: impl FnMut(&str) + Send + 'static) -> Self {
        let output = Arc::new(Output::new(sink));
        Self {
            interpreter: Interpreter::new(rules, Arc::clone(&output)),
            output,
            waiting: VecDeque::new(),
            backlog_bytes: 0,
            running: None,
            job: None,
            held: None,
            is_closed: false,
        }
    }

    pub(crate) fn receive(&mut self, line: InputLine) {
        self.output.log_received(&line.text);
        match Command::parse(&line) {
            Command::Nothing => {}
            Command::Stop => self.pending().for_each(|job| job.signals.stop()),
            Command::PonderHit => {
                let is_waiting_for_it =
                    |job: &Pending| job.signals.is_pondering() && !job.signals.is_stopped();
                self.pending().find(is_waiting_for_it).inspect(|job| job.signals.ponder_hit());
            }
            Command::Quit => {
                // Scripts end in `quit`, and still want the result of a count before it.
                self.pending().filter(|job| job.is_search).for_each(|job| job.signals.stop());
                self.is_closed = true;
            }
            Command::IsReady if self.is_searching() => self.obey(Command::IsReady),
            command if self.is_full() => self.turn_away(&command),
            command => {
                self.enqueue(command, line.text.len());
                self.advance();
            }
        }
        self.release();
    }

    /// The input has ended, so nothing will come to end the jobs that wait for the host.
    pub(crate) fn close(&mut self) {
        self.pending().filter(Pending::needs_host).for_each(|job| job.signals.stop());
        self.is_closed = true;
        self.release();
    }

    pub(super) fn rules(&self) -> &Rules {
        self.interpreter.rules()
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// A long script is read no faster than it is obeyed, unless its `stop` is what the search is waiting for.
    pub(crate) fn must_pause_input(&self) -> bool {
        self.is_full() && self.running.as_ref().is_some_and(|job| !job.needs_host())
    }

    pub(crate) fn has_job(&self) -> bool {
        self.job.is_some()
    }

    pub(crate) fn take_job(&mut self) -> Option<Job> {
        self.job.take()
    }

    pub(crate) fn finish_job(&mut self, last_line: LastLine) {
        self.held = Some(last_line);
        self.release();
    }

    /// Writing the last line here makes it one step with the job's end: no reply to it finds the job running.
    fn release(&mut self) {
        let must_hold = self.running.as_ref().is_some_and(Pending::needs_host);
        let Some(LastLine(last_line)) = self.held.take_if(|_| !must_hold) else { return };
        match last_line {
            Ok(line) => self.output.send(line),
            Err(cause) => self.output.send_error(cause),
        }
        self.running = None;
        self.advance();
    }

    fn is_full(&self) -> bool {
        self.backlog_bytes > MAX_BACKLOG_BYTES
    }

    /// Refuses a command for want of room. What it owes is still paid in its turn, by one entry for the whole run.
    fn turn_away(&mut self, command: &Command) {
        self.output.send_error(CommandError::Backlog);
        if !matches!(self.waiting.back(), Some((Command::TurnedAway(_), _))) {
            self.enqueue(Command::TurnedAway(Debts::default()), 0);
        }
        if let Some((Command::TurnedAway(debts), _)) = self.waiting.back_mut() {
            debts.add(command);
        }
    }

    fn enqueue(&mut self, command: Command, text_bytes: usize) {
        self.backlog_bytes += text_bytes + COMMAND_BYTES;
        self.waiting.push_back((command, text_bytes + COMMAND_BYTES));
    }

    /// Obeys the waiting commands up to the first that must go on waiting.
    fn advance(&mut self) {
        let was_searching = self.is_searching();
        while self
            .waiting
            .front()
            .is_some_and(|(command, _)| self.running.is_none() || self.is_searching() && command.only_looks())
            && let Some((command, bytes)) = self.waiting.pop_front()
        {
            self.backlog_bytes -= bytes;
            self.obey(command);
        }
        if self.is_searching() && !was_searching {
            self.answer_waiting_pings();
        }
    }

    /// `isready` never waits for a search, not even one that began after it arrived.
    fn answer_waiting_pings(&mut self) {
        self.waiting.retain(|(command, bytes)| {
            let is_ping = matches!(command, Command::IsReady);
            if is_ping {
                self.backlog_bytes -= bytes;
                self.output.send("readyok");
            }
            !is_ping
        });
    }

    fn obey(&mut self, command: Command) {
        let pending = Pending::of(&command);
        match self.interpreter.obey(command) {
            Ok(Some(job)) => (self.running, self.job) = (pending, Some(job)),
            Ok(None) => {}
            Err(error) => self.output.send_error(error),
        }
    }

    /// Whether a search is running that has not been told to stop.
    fn is_searching(&self) -> bool {
        self.running.as_ref().is_some_and(|running| running.is_search && !running.signals.is_stopped())
    }

    /// The running job and those that wait, in order.
    fn pending(&self) -> impl Iterator<Item = Pending> {
        self.running
            .iter()
            .cloned()
            .chain(self.waiting.iter().filter_map(|(command, _)| Pending::of(command)))
    }
}
