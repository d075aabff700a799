//! The saved games. Each has a numbered folder, so no game ever replaces another.
//!
//! An unfinished game is a save, and a finished one a record. The one is written before the other is removed.
//! A file is replaced or removed only while it holds what this process wrote there, or took its game from.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::Contest;
use crate::app::files;

const SAVE_FILE: &str = "unfinished.json";
const RECORD_FILE: &str = "game.otg";
/// Several times the size of the longest game.
const MAX_SAVE_MEBIBYTES: u64 = 4;

pub(crate) struct Saves {
    directory: PathBuf,
}

/// One game's folder, which no other process uses while this lives.
pub(crate) struct GameFolder {
    folder: PathBuf,
    /// The file that the game was last written to or read from, and its text.
    stored: Option<(PathBuf, String)>,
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
    pub(super) fn open(&self, number: u32) -> Result<Option<(Contest, GameFolder)>> {
        let Some(mut held) = GameFolder::claim(self.folder(number))? else { return Ok(None) };
        let path = held.folder.join(SAVE_FILE);
        let text = files::read_utf8(&path, MAX_SAVE_MEBIBYTES)?;
        let contest = Contest::from_save(&text).with_context(|| format!("cannot use {path:?}"))?;
        held.stored = Some((path, text));
        Ok(Some((contest, held)))
    }

    /// Returns the file that now holds the game. It goes to a new folder if it has none, or if someone else's
    /// file is in its way.
    pub(super) fn store(&self, held: &mut Option<GameFolder>, contest: &Contest) -> Result<PathBuf> {
        let (file, text) = match contest.ending() {
            Some(ending) => (RECORD_FILE, contest.record(ending).to_otg()),
            None => (SAVE_FILE, contest.to_save()?),
        };
        let outdated = held.as_ref().and_then(GameFolder::own_file);
        let is_free = |path: PathBuf| Some(&path) == outdated.as_ref() || path.symlink_metadata().is_err();
        let path = match held {
            Some(held) if is_free(held.folder.join(file)) => held.write(file, text)?,
            Some(held) => {
                let mut fresh = self.create()?;
                let path = fresh.write(file, text)?;
                *held = fresh;
                path
            }
            None => held.insert(self.create()?).write(file, text)?,
        };
        if let Some(outdated) = outdated.filter(|outdated| *outdated != path) {
            fs::remove_file(&outdated).with_context(|| format!("cannot remove {outdated:?}"))?;
        }
        Ok(path)
    }

    /// A folder that no game has had.
    fn create(&self) -> Result<GameFolder> {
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
            if let Some(held) = GameFolder::claim(folder)? {
                return Ok(held);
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

impl GameFolder {
    fn claim(folder: PathBuf) -> Result<Option<Self>> {
        Ok(files::lock(&folder)?.map(|lock| Self { folder, stored: None, _lock: lock }))
    }

    /// The file that holds the game, unless someone has changed it.
    fn own_file(&self) -> Option<PathBuf> {
        let (path, text) = self.stored.as_ref()?;
        files::read_utf8(path, MAX_SAVE_MEBIBYTES).is_ok_and(|found| found == *text).then(|| path.clone())
    }

    fn write(&mut self, file: &str, text: String) -> Result<PathBuf> {
        let path = self.folder.join(file);
        files::replace(&self.folder, &path, &text)?;
        self.stored = Some((path.clone(), text));
        Ok(path)
    }
}
