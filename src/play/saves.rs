//! The saved games. Each has a numbered folder, so no game ever replaces another.
//!
//! An unfinished game is a save, and a finished one a record. The one is written before the other is removed.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::Contest;
use crate::files;
use crate::notation::text_file;

const SAVE_FILE: &str = "unfinished.json";
const RECORD_FILE: &str = "game.otg";
/// Several times the size of the longest game.
const MAX_SAVE_MEBIBYTES: u64 = 4;

pub(crate) struct Saves {
    directory: PathBuf,
}

/// One game's folder, which no other process uses while this lives.
pub(crate) struct Slot {
    folder: PathBuf,
    _lock: File,
}

impl Saves {
    /// The directory is made when the first game is saved.
    pub(crate) fn new(directory: PathBuf) -> Self {
        Self { directory }
    }

    /// The numbers of the games that have a save, the newest game first.
    pub(super) fn unfinished(&self) -> Result<Vec<u32>> {
        let mut numbers = self.numbers()?;
        numbers.retain(|&number| self.folder(number).join(SAVE_FILE).exists());
        numbers.sort_unstable_by(|a, b| b.cmp(a));
        Ok(numbers)
    }

    /// `None` if the game is being played in another process.
    pub(super) fn open(&self, number: u32) -> Result<Option<(Contest, Slot)>> {
        let Some(slot) = Slot::claim(self.folder(number))? else { return Ok(None) };
        let path = slot.folder.join(SAVE_FILE);
        let text = text_file::read(&path, MAX_SAVE_MEBIBYTES)?;
        let contest = Contest::from_save(&text).with_context(|| format!("cannot use {path:?}"))?;
        Ok(Some((contest, slot)))
    }

    /// A folder that no game has had.
    pub(super) fn create(&self) -> Result<Slot> {
        let directory = &self.directory;
        fs::create_dir_all(directory).with_context(|| format!("cannot create {directory:?}"))?;
        let mut number = self.numbers()?.into_iter().max().unwrap_or(0);
        loop {
            number = number.checked_add(1).with_context(|| format!("{directory:?} has no number left"))?;
            let folder = self.folder(number);
            match fs::create_dir(&folder) {
                // Another process has just taken that number.
                Err(error) if error.kind() == ErrorKind::AlreadyExists => continue,
                result => result.with_context(|| format!("cannot create {folder:?}"))?,
            }
            if let Some(slot) = Slot::claim(folder)? {
                return Ok(slot);
            }
        }
    }

    fn folder(&self, number: u32) -> PathBuf {
        self.directory.join(format!("{number:04}"))
    }

    /// Anything in the directory that is not named like a game's folder is the user's.
    fn numbers(&self) -> Result<Vec<u32>> {
        let entries = match fs::read_dir(&self.directory) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.with_context(|| format!("cannot read {:?}", self.directory))?,
        };
        let number_of = |entry: fs::DirEntry| {
            entry.file_name().to_str()?.parse().ok().filter(|&number| self.folder(number) == entry.path())
        };
        Ok(entries.flatten().filter_map(number_of).collect())
    }
}

impl Slot {
    fn claim(folder: PathBuf) -> Result<Option<Self>> {
        Ok(files::lock(&folder)?.map(|lock| Self { folder, _lock: lock }))
    }

    /// Returns the file that now holds the game.
    pub(super) fn store(&self, contest: &Contest) -> Result<PathBuf> {
        let (file, text, outdated) = match contest.ending() {
            Some(ending) => (RECORD_FILE, contest.record(ending).to_otg(), SAVE_FILE),
            None => (SAVE_FILE, contest.to_save()?, RECORD_FILE),
        };
        let (path, outdated) = (self.folder.join(file), self.folder.join(outdated));
        files::replace(&self.folder, &path, &text)?;
        remove_if_present(&outdated).with_context(|| format!("cannot remove {outdated:?}"))?;
        Ok(path)
    }
}

fn remove_if_present(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
        .or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })
}
