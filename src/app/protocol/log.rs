use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Instant;

use anyhow::{Context, Result, bail};

/// A file that every line to and from the engines is appended to.
#[derive(Debug)]
pub(crate) struct Log {
    file: File,
    path: PathBuf,
    opened: Instant,
    /// Kept for later, since a full disk is not the fault of the engine that was speaking.
    error: OnceLock<io::Error>,
}

impl Log {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        // The log's natural place is the match's directory, which a new match has yet to create.
        let directory = path.parent().map_or(Ok(()), fs::create_dir_all);
        let file = directory.and_then(|()| File::options().create(true).append(true).open(path));
        let file = file.with_context(|| format!("cannot open the log {path:?}"))?;
        Ok(Self { file, path: path.to_owned(), opened: Instant::now(), error: OnceLock::new() })
    }

    pub(crate) fn write(&self, speaker: &str, mark: char, text: &str) {
        let mut line = format!("{:.6} {speaker} {mark} ", self.opened.elapsed().as_secs_f64());
        for character in text.chars() {
            if character.is_control() {
                line.extend(character.escape_default());
            } else {
                line.push(character);
            }
        }
        line.push('\n');
        // One write to a file in append mode keeps the tables' lines whole.
        if let Err(error) = (&self.file).write_all(line.as_bytes()) {
            _ = self.error.set(error);
        }
    }

    pub(crate) fn check(&self) -> Result<()> {
        match self.error.get() {
            Some(error) => bail!("cannot write the log {:?}: {error}", self.path),
            None => Ok(()),
        }
    }
}
