use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::records::{Record, RecordFormat};

/// A file that each finished game is appended to.
pub(crate) struct PgnFile {
    file: File,
    path: PathBuf,
    /// What the file held before may have stopped in the middle of a line.
    needs_break: bool,
}

impl PgnFile {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        // Its natural place is the match's directory, which a new match has yet to create.
        let directory = path.parent().map_or(Ok(()), fs::create_dir_all);
        let file = directory.and_then(|()| File::options().create(true).append(true).open(path));
        let file = file.with_context(|| format!("cannot open {path:?}"))?;
        let needs_break = file.metadata().is_ok_and(|metadata| metadata.len() > 0);
        Ok(Self { file, path: path.to_owned(), needs_break })
    }

    pub(crate) fn add(&mut self, record: &Record) -> Result<()> {
        let gap = if std::mem::take(&mut self.needs_break) { "\n\n" } else { "" };
        let text = format!("{gap}{}", record.write(RecordFormat::Pgn));
        self.file.write_all(text.as_bytes()).with_context(|| format!("cannot write {:?}", self.path))
    }
}
