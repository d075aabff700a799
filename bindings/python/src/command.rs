//! The `hnefi` program, for the script that the wheel installs.

use std::ffi::OsString;
use std::io::{self, Write};
use std::panic;
use std::path::PathBuf;
use std::process::{self, ExitCode};

use pyo3::prelude::*;

/// Returns the exit status, unless the program ends the process itself.
#[pyfunction]
pub fn run_command(py: Python<'_>, launcher: PathBuf, arguments: Vec<OsString>) -> u8 {
    // As in the binary, a panic on any thread ends the process, so that no host is left waiting.
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        report(panic);
        process::abort();
    }));
    let code = py.detach(|| hnefi::run_command_line_as(launcher, arguments));
    // Rust flushes it only at the end of a `main` of its own.
    _ = io::stdout().flush();
    u8::from(code != ExitCode::SUCCESS)
}
