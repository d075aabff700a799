//! The directory of a long job that keeps all its progress in one JSON file.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{lock, read_utf8, replace, version_of, versioned};

const MAX_MEBIBYTES: u64 = 1024;

/// A kind of such job.
#[derive(Clone, Copy)]
pub(crate) struct HomeFormat {
    /// What messages call the job: `training run`.
    pub noun: &'static str,
    pub file: &'static str,
    pub version: u64,
}

/// One job's directory, which no other process may have meanwhile.
pub(crate) struct Home {
    format: HomeFormat,
    directory: PathBuf,
    _lock: File,
}

impl HomeFormat {
    /// The progress that a directory holds, if it holds any.
    pub(crate) fn read<T: DeserializeOwned>(self, directory: &Path) -> Result<Option<T>> {
        let (Self { noun, version, .. }, path) = (self, directory.join(self.file));
        if path.symlink_metadata().is_err() {
            return Ok(None);
        }
        let (text, damaged) =
            (read_utf8(&path, MAX_MEBIBYTES)?, || format!("{path:?} is damaged, or is not a {noun}'s"));
        let found = version_of(&text).ok().with_context(damaged)?;
        ensure!(found == version, "{path:?} has version {found}, and this release reads version {version}");
        serde_json::from_str(&text).ok().with_context(damaged).map(Some)
    }

    /// Takes up a directory that is such a job's already, or is empty, and gives the progress in it.
    pub(crate) fn open<T: DeserializeOwned>(self, directory: &Path) -> Result<(Home, Option<T>)> {
        let noun = self.noun;
        fs::create_dir_all(directory).with_context(|| format!("cannot create {directory:?}"))?;
        let is_hidden = |entry: fs::DirEntry| entry.file_name().as_encoded_bytes().starts_with(b".");
        // The lock is a file too, and must not be left among someone else's.
        ensure!(
            self.read::<serde::de::IgnoredAny>(directory)?.is_some()
                || fs::read_dir(directory)?.flatten().all(is_hidden),
            "{directory:?} has files that are not a {noun}'s: choose an empty directory"
        );
        let lock = lock(directory)?.with_context(|| format!("another {noun} is using {directory:?}"))?;
        Ok((Home { format: self, directory: directory.to_owned(), _lock: lock }, self.read(directory)?))
    }
}

impl Home {
    pub(crate) fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.directory.join(name)
    }

    pub(crate) fn save(&self, progress: &impl Serialize) -> Result<()> {
        self.write(self.format.file, &(versioned(self.format.version, progress) + "\n"))
    }

    pub(crate) fn write(&self, name: &str, text: &str) -> Result<()> {
        replace(&self.directory, &self.path(name), text)
    }
}
