//! Files that survive a kill, a full disk and a second process.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

const LOCK_FILE: &str = ".lock";
const DRAFT_FILE: &str = ".draft";

/// Takes the directory for this process, unless another has it. The system releases the lock with the file,
/// however the process ends.
pub(crate) fn lock(directory: &Path) -> Result<Option<File>> {
    let path = directory.join(LOCK_FILE);
    let file = File::create(&path).with_context(|| format!("cannot create {path:?}"))?;
    Ok(try_lock(&file).then_some(file))
}

/// False if another process has the file. Some network file systems have no locks, which is no reason to
/// refuse them.
pub(crate) fn try_lock(file: &File) -> bool {
    !matches!(file.try_lock(), Err(TryLockError::WouldBlock))
}

/// Writes a draft in the locked `directory` and then renames it, so that `path` is never seen half written.
pub(crate) fn replace(directory: &Path, path: &Path, text: &str) -> Result<()> {
    write_by_way_of(&directory.join(DRAFT_FILE), path, text.as_bytes())
}

/// The same in a directory that is not ours to lock.
pub(crate) fn overwrite(path: &Path, bytes: &[u8]) -> Result<()> {
    write_by_way_of(&draft_of(path), path, bytes)
}

pub(super) fn draft_of(path: &Path) -> PathBuf {
    let mut draft = path.as_os_str().to_owned();
    draft.push(".hnefi-draft");
    draft.into()
}

fn write_by_way_of(draft: &Path, path: &Path, bytes: &[u8]) -> Result<()> {
    File::create(draft)
        .and_then(|mut file| write_through(&mut file, bytes))
        .and_then(|()| fs::rename(draft, path))
        .inspect_err(|_| _ = fs::remove_file(draft))
        .with_context(|| format!("cannot write {path:?}"))
}

/// Some file systems report a full disk only when the data is flushed.
pub(crate) fn write_through(file: &mut File, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    file.write_all(bytes.as_ref())?;
    file.sync_data()
}
