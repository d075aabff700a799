//! A match's directory: `results.jsonl`, and a record of each game in `games`.
//!
//! A game counts once its line is in the results. Its record is written before that, so a run that ends
//! between the two leaves only a record, which is replaced when the game is played again.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::reader::Ledger;
use super::{GameResult, Line};
use crate::arena::schedule::Progress;
use crate::arena::statistics::Standings;
use crate::arena::terms::Terms;
use crate::files::{lock, replace, write_through};
use crate::notation::Record;

pub(super) const RESULTS_FILE: &str = "results.jsonl";
const GAMES_DIRECTORY: &str = "games";

/// What to do about results that are already in the directory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Existing {
    Refuse,
    Resume,
    Overwrite,
}

pub(crate) struct Store {
    directory: PathBuf,
    results: File,
    _lock: File,
}

impl Store {
    /// Opens the directory, and gives the games that it already holds.
    pub(crate) fn open(
        directory: &Path,
        terms: &Terms,
        existing: Existing,
    ) -> Result<(Self, Standings, Progress)> {
        let (path, games) = (directory.join(RESULTS_FILE), directory.join(GAMES_DIRECTORY));
        fs::create_dir_all(&games).with_context(|| format!("cannot create {games:?}"))?;
        let lock = lock(directory)?.with_context(|| format!("another match is running in {directory:?}"))?;
        let mut records = records(&games).with_context(|| format!("cannot read {games:?}"))?;
        let (mut ledger, mut text) = (Ledger::default(), String::new());
        match existing {
            Existing::Resume if path.exists() => {
                text = ledger.read(&path, |stored| match stored.difference(terms) {
                    Some(difference) => bail!("cannot resume under other terms: the stored {difference}"),
                    None => Ok(()),
                })?;
            }
            Existing::Resume => {
                ensure!(
                    records.next().is_none(),
                    "cannot resume: {games:?} has games, but {path:?} is missing"
                );
            }
            Existing::Refuse => ensure!(
                !path.exists() && records.next().is_none(),
                "{directory:?} already has results: --resume continues them, and --overwrite discards them"
            ),
            Existing::Overwrite => {
                // The results go first, so that none outlast their records if the run ends here.
                if path.exists() {
                    fs::remove_file(&path).with_context(|| format!("cannot remove {path:?}"))?;
                }
                records.try_for_each(fs::remove_file).with_context(|| format!("cannot clear {games:?}"))?;
            }
        }
        if ledger.standings.is_none() {
            text += &Line::Match(terms).to_json();
        }
        // Writing the text back mends a torn last line, and an encoding that new lines would not match.
        replace(directory, &path, &text)?;
        let results =
            File::options().append(true).open(&path).with_context(|| format!("cannot open {path:?}"))?;
        let standings = ledger.standings.map_or_else(|| Standings::new(terms), |stored| stored.1);
        let progress = ledger.series.pop().map(|series| series.1).unwrap_or_default();
        Ok((Self { directory: directory.to_owned(), results, _lock: lock }, standings, progress))
    }

    pub(crate) fn add(&mut self, result: &GameResult, record: &Record) -> Result<()> {
        let path = self.directory.join(GAMES_DIRECTORY).join(format!("{:07}.otg", result.number));
        replace(&self.directory, &path, &record.to_otg())?;
        write_through(&mut self.results, Line::Game(result).to_json())
            .with_context(|| format!("cannot write {:?}", self.directory.join(RESULTS_FILE)))
    }
}

/// The files that a match has written. Any others in the directory are the user's.
fn records(games: &Path) -> io::Result<impl Iterator<Item = PathBuf>> {
    let is_record = |name: &str| {
        name.strip_suffix(".otg").is_some_and(|stem| stem.len() == 7 && stem.parse::<u32>().is_ok())
    };
    let entries = fs::read_dir(games)?.flatten();
    Ok(entries
        .filter(move |entry| entry.file_name().to_str().is_some_and(is_record))
        .map(|entry| entry.path()))
}
