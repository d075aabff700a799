use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::{fmt, iter, mem};

use super::Scheduler;
use crate::notation::line_reader::{InputLine, read_line};
use crate::rules::Rules;
use crate::sync::lock;

/// An engine that speaks the protocol on its caller's thread, and answers just as the `hnefi` program does.
///
/// Like the program, it opens the files that `EvalFile` and `LogFile` name, and takes the memory and threads that
/// `Hash` and `Threads` ask for.
///
/// ```
/// let mut session = hnefi::uci::Session::new("brandubh".parse()?);
/// assert_eq!(session.answer("isready"), ["readyok"]);
/// let replies = session.answer("position fen 7/7/7/k6/a6/7/7 d\ngo depth 3");
/// assert_eq!(replies.last().unwrap(), "bestmove a4a7");
/// # Ok::<(), hnefi::RulesError>(())
/// ```
pub struct Session {
    scheduler: Scheduler,
    /// The lines for which the scheduler has had no room yet.
    unread: VecDeque<InputLine>,
    replies: Arc<Mutex<Vec<String>>>,
}

impl Session {
    /// A session that begins under these rules, as the program does with `--variant`.
    pub fn new(rules: Rules) -> Self {
        let replies = Arc::<Mutex<Vec<_>>>::default();
        let sink = Arc::clone(&replies);
        let scheduler = Scheduler::new(rules, move |line| lock(&sink).push(line.to_owned()));
        Self { scheduler, unread: VecDeque::new(), replies }
    }

    /// Obeys one or more lines, and returns the replies once the work is done. Nothing can stop it meanwhile, so a
    /// search without a limit needs [`converse`](Self::converse).
    pub fn answer(&mut self, lines: &str) -> Vec<String> {
        let mut replies = Vec::new();
        self.converse(lines, |reply| replies.push(reply.to_owned()), || None);
        replies
    }

    /// Obeys one or more lines, and passes each reply to `on_reply`, without a line ending, as it comes.
    ///
    /// While a search, count or benchmark runs, `more_lines` is asked for whatever the host has said since, such
    /// as `stop`. That may be thousands of times a second, so one that is slow should look at a clock first.
    ///
    /// It returns when it has nothing left to do, and never waits: an infinite or pondering search that ends early
    /// keeps its `bestmove` for the call that brings `stop` or `ponderhit`.
    ///
    /// ```
    /// let mut session = hnefi::uci::Session::new(hnefi::Rules::default());
    /// let (mut said, mut last) = (["isready", "stop"].into_iter(), String::new());
    /// session.converse("go infinite", |reply| last = reply.to_owned(), || said.next().map(String::from));
    /// assert!(last.starts_with("bestmove "));
    /// ```
    pub fn converse(
        &mut self,
        lines: &str,
        mut on_reply: impl FnMut(&str),
        mut more_lines: impl FnMut() -> Option<String>,
    ) {
        self.exchange(lines, &mut on_reply);
        while let Some(job) = self.scheduler.take_job() {
            let poll = RefCell::new(|| self.exchange(&more_lines().unwrap_or_default(), &mut on_reply));
            let last_line = job.run(&|| poll.borrow_mut()());
            self.scheduler.finish_job(last_line);
            self.exchange("", &mut on_reply);
        }
    }

    /// The rules that are set, for a host that must [supply](crate::Network::supply_built_in) their network.
    ///
    /// ```
    /// let mut session = hnefi::uci::Session::new(hnefi::Rules::default());
    /// session.answer("setoption name Variant value tablut");
    /// assert_eq!(session.rules().name(), Some("tablut"));
    /// ```
    pub fn rules(&self) -> &Rules {
        self.scheduler.rules()
    }

    /// Whether it has been told to `quit`, after which it takes no more lines.
    pub fn has_quit(&self) -> bool {
        self.scheduler.is_closed()
    }

    /// Hands the scheduler the lines that it has room for, and the host all that has been said to it.
    fn exchange(&mut self, lines: &str, on_reply: &mut impl FnMut(&str)) {
        let mut bytes = lines.as_bytes();
        self.unread.extend(iter::from_fn(|| read_line(&mut bytes)));
        while !self.scheduler.must_pause_input()
            && let Some(line) = self.unread.pop_front()
        {
            if !self.has_quit() {
                self.scheduler.receive(line);
            }
        }
        let replies = mem::take(&mut *lock(&self.replies));
        replies.iter().for_each(|reply| on_reply(reply));
    }
}

impl fmt::Debug for Session {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session").field("has_quit", &self.has_quit()).finish_non_exhaustive()
    }
}
