//! The command that starts an engine.

use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};

use super::Contestant;

pub(super) fn command(contestant: &Contestant, arguments: &[String]) -> Result<Command> {
    let mut program = PathBuf::from(&contestant.command[0]);
    // Systems differ on whether a relative path starts from the old directory or the new.
    if program.components().count() > 1 {
        program = path::absolute(program)?;
    }
    let mut command = Command::new(program);
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    if let Some(directory) = &contestant.directory {
        ensure!(Path::new(directory).is_dir(), "there is no directory {directory:?}");
        command.current_dir(directory);
    }
    Ok(command)
}

pub(super) fn cannot_run(program: &str) -> String {
    if Path::new(program).components().count() == 1 && Path::new(program).is_file() {
        return format!("cannot run {program:?} (for the file in this directory, write ./{program})");
    }
    format!("cannot run {program:?}")
}
