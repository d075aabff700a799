//! Files that survive a kill, a full disk and a second process.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};

const LOCK_FILE: &str = ".lock";
const DRAFT_FILE: &str = ".draft";

/// Takes the directory for this process, unless another has it. The system releases the lock with the file,
/// however the process ends.
pub(crate) fn lock(directory: &Path) -> Result<Option<File>> {
    let path = directory.join(LOCK_FILE);
    let file = File::create(&path).with_context(|| format!("cannot create {path:?}"))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Ok(None),
        // Some network file systems have no locks, which is no reason to refuse them.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(Some(file)),
    }
}

/// Writes a draft in the locked `directory` and then renames it, so that `path` is never seen half written.
pub(crate) fn replace(directory: &Path, path: &Path, text: &str) -> Result<()> {
    let draft = directory.join(DRAFT_FILE);
    File::create(&draft)
        .and_then(|mut file| write_through(&mut file, text))
        .and_then(|()| fs::rename(&draft, path))
        .inspect_err(|_| _ = fs::remove_file(&draft))
        .with_context(|| format!("cannot write {path:?}"))
}

/// Some file systems report a full disk only when the data is flushed.
pub(crate) fn write_through(file: &mut File, text: &str) -> io::Result<()> {
    file.write_all(text.as_bytes())?;
    file.sync_data()
}
