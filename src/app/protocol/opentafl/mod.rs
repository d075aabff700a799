//! An engine for the OpenTafl GUI. `docs/hosts.md` is the manual.
//!
//! One thread reads, so that the end of a game can stop a search. Another obeys the messages in order.

mod adapter;
#[cfg(any(test, fuzzing))]
pub(crate) mod fuzz;
mod install;
pub(crate) mod wire;

use std::sync::mpsc;
use std::{io, iter, thread};

use adapter::Adapter;
pub(crate) use install::Installation;

use super::{Bot, Journal, output};
use crate::notation::line_reader::read_line;
use crate::notation::split_word;
use crate::rules::Rules;
use crate::search::Signals;

/// Lines read ahead during a search. Past them the host waits on its pipe.
const QUEUE_LINES: usize = 256;
/// OpenTafl sends this request with no line ending, so it runs into the next message.
const DUMP: &str = "dump 0";

/// Speaks on standard input and output, until `goodbye` or the end of input. The host may replace the rules.
pub(crate) fn serve(rules: Rules, mut bot: Bot, journal: &Journal) -> io::Result<()> {
    let (sender, lines) = mpsc::sync_channel(QUEUE_LINES);
    thread::scope(|scope| {
        thread::Builder::new().name("search".into()).spawn_scoped(scope, move || {
            let mut adapter = Adapter::new(rules);
            let replies = lines.iter().flat_map(|(line, signals)| adapter.obey(&line, &mut bot, &signals));
            for reply in iter::once("hello".to_owned()).chain(replies) {
                journal.sent(&reply);
                output::send(reply);
            }
        })?;
        let (sender, mut input) = (sender, io::stdin().lock());
        // Shared by all the searches of one game.
        let mut signals = Signals::new();
        while let Some(mut line) = read_line(&mut input) {
            journal.received(&line.text);
            line.text = line.text.trim_start_matches(DUMP).to_owned();
            let verb = split_word(&line.text).0;
            if matches!(verb, "finish" | "rules" | "goodbye") {
                std::mem::take(&mut signals).stop();
            }
            if verb == "goodbye" || sender.send((line, signals.clone())).is_err() {
                break;
            }
        }
        Ok(())
    })
}
