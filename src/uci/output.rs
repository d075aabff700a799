use std::fmt::Display;
use std::io;
use std::sync::Mutex;

use crate::notation::Transcript;
use crate::sync::lock;

/// Takes each line, without an ending, to the host.
type Sink = Box<dyn FnMut(&str) + Send>;

/// The way to the host, with an optional log of both directions.
pub(super) struct Output {
    sink: Mutex<Sink>,
    log: Mutex<Option<Transcript>>,
}

impl Output {
    pub(super) fn new(sink: impl FnMut(&str) + Send + 'static) -> Self {
        Self { sink: Mutex::new(Box::new(sink)), log: Mutex::default() }
    }

    pub(super) fn send(&self, line: impl Display) {
        let line = line.to_string();
        // The sink is held meanwhile, so that the log has the lines in the host's order.
        let mut sink = lock(&self.sink);
        sink(&line);
        let logged = self.log("<", line.trim_end());
        drop(sink);
        self.report(logged);
    }

    pub(super) fn send_lines(&self, text: &str) {
        text.lines().for_each(|line| self.send(line));
    }

    pub(super) fn send_error(&self, cause: impl Display) {
        self.send(format_args!("info string error: {cause}"));
    }

    pub(super) fn log_received(&self, line: &str) {
        self.report(self.log(">", line));
    }

    pub(super) fn set_log(&self, file: Option<Transcript>) {
        *lock(&self.log) = file;
    }

    fn log(&self, direction: &str, line: &str) -> io::Result<()> {
        let mut log = lock(&self.log);
        let Some(file) = log.as_ref() else { return Ok(()) };
        file.write(direction, line).inspect_err(|_| *log = None)
    }

    fn report(&self, logged: io::Result<()>) {
        if let Err(error) = logged {
            self.send_error(format_args!("the log is closed, as it cannot be written: {error}"));
        }
    }
}
