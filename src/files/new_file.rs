use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::atomic::{draft_of, try_lock, write_through};

/// A name that is claimed for the result of a long job, so that what would stop it being written is found
/// before the work and not after.
pub(crate) struct NewFile {
    path: PathBuf,
    /// Locked for as long as the claim lasts.
    draft: File,
    is_filled: bool,
}

impl NewFile {
    pub(crate) fn claim(path: &Path) -> Result<Self> {
        ensure!(!path.exists(), "{path:?} already exists");
        let draft = File::options().write(true).create(true).truncate(false).open(draft_of(path));
        let draft = draft.with_context(|| format!("cannot create {path:?}"))?;
        ensure!(try_lock(&draft), "another run is making {path:?}");
        Ok(Self { path: path.to_owned(), draft, is_filled: false })
    }

    pub(crate) fn fill(mut self, bytes: &[u8]) -> Result<()> {
        let (path, draft) = (&self.path, draft_of(&self.path));
        let written = self.draft.set_len(0).and_then(|()| write_through(&mut self.draft, bytes));
        written.with_context(|| format!("cannot write {path:?}"))?;
        self.is_filled = true;
        ensure!(!path.exists(), "{path:?} has appeared meanwhile, so the result is in {draft:?}");
        fs::rename(&draft, path).with_context(|| format!("cannot rename {draft:?} to {path:?}"))
    }
}

impl Drop for NewFile {
    fn drop(&mut self) {
        if !self.is_filled {
            _ = fs::remove_file(draft_of(&self.path));
        }
    }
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
        assert!(claim.fill(b"ours").unwrap_err().to_string().contains("new.hnefi-draft"));
        assert_eq!(
            [&path, &draft_of(&path)].map(|path| fs::read_to_string(path).unwrap()),
            ["theirs", "ours"]
        );
    }
}
