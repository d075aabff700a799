use std::fmt::Display;
use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Standard output as a host reads it, with an optional log of both directions.
#[derive(Default)]
pub(super) struct Output {
    log: Mutex<Option<File>>,
}

impl Output {
    /// Sends a line in one write. If that fails, nobody can be served, and the process ends.
    pub(super) fn send(&self, line: impl Display) {
        let line = format!("{line}\n");
        let mut stdout = io::stdout().lock();
        if let Err(error) = stdout.write_all(line.as_bytes()).and_then(|()| stdout.flush()) {
            // A host that has gone is no failure, but a script must learn that its results were lost.
            let has_host_gone = matches!(error.kind(), ErrorKind::BrokenPipe | ErrorKind::ConnectionReset);
            std::process::exit(if has_host_gone { 0 } else { 1 });
        }
        self.log('<', line.trim_end());
    }

    pub(super) fn send_lines(&self, text: &str) {
        text.lines().for_each(|line| self.send(line));
    }

    pub(super) fn send_error(&self, cause: impl Display) {
        self.send(format_args!("info string error: {cause}"));
    }

    pub(super) fn log_received(&self, line: &str) {
        self.log('>', line);
    }

    pub(super) fn set_log(&self, file: Option<File>) {
        *self.log_file() = file;
    }

    fn log(&self, direction: char, line: &str) {
        let mut log = self.log_file();
        if let Some(Err(error)) =
            log.as_mut().map(|file| file.write_all(format!("{direction} {line}\n").as_bytes()))
        {
            *log = None;
            drop(log);
            self.send_error(format_args!("the log is closed, as it cannot be written: {error}"));
        }
    }

    fn log_file(&self) -> MutexGuard<'_, Option<File>> {
        self.log.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
