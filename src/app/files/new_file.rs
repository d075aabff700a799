use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::atomic::{directory_of, draft, open_lock, try_lock};

/// A name that is claimed for the result of a long job, so that what would stop it being written is found
/// before the work and not after.
pub(crate) struct NewFile {
    path: PathBuf,
    /// An empty file beside it, locked for as long as the claim lasts.
    lock: File,
}

impl NewFile {
    pub(crate) fn claim(path: &Path) -> Result<Self> {
        ensure!(!path.exists(), "{path:?} already exists");
        let lock = open_lock(&lock_of(path)).with_context(|| format!("cannot create {path:?}"))?;
        ensure!(try_lock(&lock), "another run is making {path:?}");
        Ok(Self { path: path.to_owned(), lock })
    }

    pub(crate) fn fill(self, bytes: &[u8]) -> Result<()> {
        let path = &self.path;
        let draft = draft(directory_of(path), bytes).with_context(|| format!("cannot write {path:?}"))?;
        let Err(refusal) = draft.persist_noclobber(path) else { return Ok(()) };
        let (_, kept) = refusal.file.keep().with_context(|| format!("cannot write {path:?}"))?;
        bail!("cannot write {path:?}: {}; the result is in {kept:?}", refusal.error)
    }
}

impl Drop for NewFile {
    fn drop(&mut self) {
        if self.lock.metadata().is_ok_and(|lock| lock.len() == 0) {
            _ = fs::remove_file(lock_of(&self.path));
        }
    }
}

fn lock_of(path: &Path) -> PathBuf {
    let mut lock = path.as_os_str().to_owned();
    lock.push(".hnefi-lock");
    lock.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(path: &Path) -> String {
        NewFile::claim(path).err().unwrap().to_string()
    }

    #[test]
    fn a_name_is_claimed_once_and_an_unused_claim_leaves_nothing() {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("new");
        let claim = NewFile::claim(&path).unwrap();
        assert!(refusal(&path).starts_with("another run"));
        assert!(refusal(&directory.path().join("missing/new")).starts_with("cannot create"));
        drop(claim);
        assert_eq!(fs::read_dir(&directory).unwrap().count(), 0);
        NewFile::claim(&path).unwrap().fill(b"ours").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"ours");
        assert!(refusal(&path).ends_with("already exists"));
    }

    #[test]
    fn a_file_that_takes_the_name_meanwhile_is_kept_and_so_is_the_result() {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("new");
        let claim = NewFile::claim(&path).unwrap();
        fs::write(&path, "theirs").unwrap();
        let error = claim.fill(b"ours").unwrap_err().to_string();
        let mut files = fs::read_dir(&directory).unwrap().map(|entry| entry.unwrap().path());
        let kept = files.find(|file| *file != path).unwrap();
        assert!(error.ends_with(&format!("the result is in {kept:?}")), "{error}");
        assert_eq!([path, kept].map(|path| fs::read_to_string(path).unwrap()), ["theirs", "ours"]);
    }
}
