use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

/// Sends a line to the host in one write. If that fails, nobody can be served, and the process ends.
pub(super) fn send(line: impl Display) {
    let line = format!("{line}\n");
    let mut stdout = io::stdout().lock();
    if let Err(error) = stdout.write_all(line.as_bytes()).and_then(|()| stdout.flush()) {
        // A host that has gone is no failure, but a script must learn that its results were lost.
        let has_host_gone = matches!(error.kind(), ErrorKind::BrokenPipe | ErrorKind::ConnectionReset);
        std::process::exit(if has_host_gone { 0 } else { 1 });
    }
}
