//! Files that survive a kill, a full disk and a second process.

use std::fs::{File, TryLockError};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

const LOCK_FILE: &str = ".lock";
const DRAFT_PREFIX: &str = ".hnefi-draft-";

/// Takes the directory for this process, unless another has it. The system releases the lock with the file,
/// however the process ends.
pub(crate) fn lock(directory: &Path) -> Result<Option<File>> {
    let path = directory.join(LOCK_FILE);
    let file = open_lock(&path).with_context(|| format!("cannot create {path:?}"))?;
    Ok(try_lock(&file).then_some(file))
}

/// Whether [`lock`] would find its file, and so add none to the directory.
pub(crate) fn has_lock_file(directory: &Path) -> bool {
    directory.join(LOCK_FILE).exists()
}

/// A file of that name may be the user's, so what it holds is kept.
pub(super) fn open_lock(path: &Path) -> io::Result<File> {
    File::options().write(true).create(true).truncate(false).open(path)
}

/// False if another process has the file. Some network file systems have no locks, which is no reason to
/// refuse them.
pub(crate) fn try_lock(file: &File) -> bool {
    !matches!(file.try_lock(), Err(TryLockError::WouldBlock))
}

/// Writes a draft in `directory` and then renames it, so that `path` is never seen half written.
pub(crate) fn replace(directory: &Path, path: &Path, text: &str) -> Result<()> {
    write_by_way_of(directory, path, text.as_bytes())
}

/// The same, with the draft beside the file.
pub(crate) fn overwrite(path: &Path, bytes: &[u8]) -> Result<()> {
    write_by_way_of(directory_of(path), path, bytes)
}

fn write_by_way_of(directory: &Path, path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || io::Result::Ok(draft(directory, bytes)?.persist(path)?);
    write().map(drop).with_context(|| format!("cannot write {path:?}"))
}

pub(super) fn directory_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// It has the permissions of any new file, where a temporary one would be private.
pub(super) fn draft(directory: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let mut draft =
        tempfile::Builder::new().prefix(DRAFT_PREFIX).make_in(directory, |path| File::create_new(path))?;
    write_through(draft.as_file_mut(), bytes)?;
    Ok(draft)
}

/// Some file systems report a full disk only when the data is flushed.
pub(crate) fn write_through(file: &mut File, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    file.write_all(bytes.as_ref())?;
    file.sync_data()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn only_the_named_file_is_changed_and_no_draft_is_left() {
        let directory = tempfile::tempdir().unwrap();
        let path = |name| directory.path().join(name);
        let theirs = [".lock", ".draft", "ours.hnefi-draft"].map(path);
        theirs.iter().for_each(|path| fs::write(path, "theirs").unwrap());
        drop(lock(directory.path()).unwrap().unwrap());
        replace(directory.path(), &path("ours"), "old").unwrap();
        overwrite(&path("ours"), b"new").unwrap();
        assert!(replace(directory.path(), &path("missing/ours"), "lost").is_err());

        assert_eq!(fs::read(path("ours")).unwrap(), b"new");
        assert!(theirs.iter().all(|path| fs::read(path).unwrap() == b"theirs"));
        assert_eq!(fs::read_dir(&directory).unwrap().count(), 4);
        let permissions = |name| path(name).metadata().unwrap().permissions();
        assert_eq!(permissions("ours"), permissions(".draft"));
    }
}
