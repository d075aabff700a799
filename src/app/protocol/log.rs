use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Instant;
use std::{fs, io};

use anyhow::{Context, Result, bail};

use crate::notation::Transcript;

/// The transcript of a match or of a host, in which each line has its time and its speaker.
#[derive(Debug)]
pub(crate) struct Log {
    file: Transcript,
    path: PathBuf,
    opened: Instant,
    /// Kept for later, since a full disk is not the fault of the engine that was speaking.
    error: OnceLock<io::Error>,
}

impl Log {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        // The log's natural place is the match's directory, which a new match has yet to create.
        let directory = path.parent().map_or(Ok(()), fs::create_dir_all);
        let file = directory.and_then(|()| Transcript::open(path));
        let file = file.with_context(|| format!("cannot open the log {path:?}"))?;
        Ok(Self { file, path: path.to_owned(), opened: Instant::now(), error: OnceLock::new() })
    }

    pub(crate) fn write(&self, speaker: &str, mark: char, text: &str) {
        let heading = format!("{:.6} {speaker} {mark}", self.opened.elapsed().as_secs_f64());
        if let Err(error) = self.file.write(&heading, text) {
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
