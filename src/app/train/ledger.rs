//! The directory of a training run: where its files go, and the record of what it has finished.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::duel::DuelResult;
use super::self_play::Totals;
use crate::app::files;

const LEDGER_FILE: &str = "run.json";
const VERSION: u64 = 1;
const FOLDERS: [&str; 3] = ["games", "networks", "inbox"];

/// One round of playing, fitting and matching.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Generation {
    /// From 1.
    pub number: usize,
    pub played: Totals,
    /// The files of the inbox that it was the first to learn from.
    pub received: Vec<String>,
    /// How many it was fitted to, those of earlier generations included.
    pub positions: u64,
    pub held_out_loss: f64,
    /// Its match against the best network before it.
    pub verdict: DuelResult,
    pub promoted: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Progress {
    version: u64,
    rules: String,
    /// Both stay true once they have been, as a network forgets what its games no longer show.
    pub is_varied: bool,
    has_starts: bool,
    /// The time spent on the steps that were finished.
    pub seconds: f64,
    pub generations: Vec<Generation>,
}

pub(super) struct Ledger {
    directory: PathBuf,
    pub progress: Progress,
    _lock: File,
}

impl Ledger {
    /// The rules of the run that a directory holds, if it holds one.
    pub(super) fn rules_in(directory: &Path) -> Result<Option<String>> {
        Ok(read(directory)?.map(|progress| progress.rules))
    }

    /// Takes up the directory's run, or starts one if it is empty.
    pub(super) fn open(directory: &Path, rules: String, is_varied: bool, has_starts: bool) -> Result<Self> {
        fs::create_dir_all(directory).with_context(|| format!("cannot create {directory:?}"))?;
        let is_hidden = |entry: &fs::DirEntry| entry.file_name().as_encoded_bytes().starts_with(b".");
        ensure!(
            read(directory)?.is_some() || fs::read_dir(directory)?.flatten().all(|entry| is_hidden(&entry)),
            "{directory:?} has files that are not a training run's: choose an empty directory"
        );
        let lock = files::lock(directory)?.with_context(|| format!("another run is using {directory:?}"))?;
        let fresh = Progress {
            version: VERSION,
            rules: rules.clone(),
            is_varied,
            has_starts,
            seconds: 0.0,
            generations: Vec::new(),
        };
        let mut progress = read(directory)?.unwrap_or(fresh);
        ensure!(progress.rules == rules, "the run in {directory:?} is under other rules: {}", progress.rules);
        ensure!(
            has_starts || !progress.has_starts,
            "the run in {directory:?} has had --starts, and needs it again"
        );
        (progress.is_varied, progress.has_starts) = (progress.is_varied || is_varied, has_starts);
        let ledger = Self { directory: directory.to_owned(), progress, _lock: lock };
        ledger.save()?;
        for folder in FOLDERS.map(|name| directory.join(name)) {
            fs::create_dir_all(&folder).with_context(|| format!("cannot create {folder:?}"))?;
        }
        Ok(ledger)
    }

    pub(super) fn save(&self) -> Result<()> {
        let text = serde_json::to_string_pretty(&self.progress)?;
        files::replace(&self.directory, &self.directory.join(LEDGER_FILE), &text)
    }

    /// The last generation that won its match, or 0 for what the run began with.
    pub(super) fn best(&self) -> usize {
        self.progress.generations.iter().rfind(|generation| generation.promoted).map_or(0, |best| best.number)
    }

    pub(super) fn games(&self, number: usize) -> PathBuf {
        self.directory.join(format!("games/{number:04}.games"))
    }

    pub(super) fn calibration_games(&self, number: usize, rule_set: usize) -> PathBuf {
        self.directory.join(format!("games/{number:04}-calibration-{rule_set}.games"))
    }

    pub(super) fn network(&self, number: usize) -> PathBuf {
        self.directory.join(format!("networks/{number:04}.net"))
    }

    pub(super) fn best_network(&self) -> PathBuf {
        self.directory.join("best.net")
    }

    pub(super) fn received(&self, name: &str) -> PathBuf {
        self.directory.join("inbox").join(name)
    }

    /// The files of games in the inbox that no generation has taken in.
    pub(super) fn arrivals(&self) -> Result<Vec<String>> {
        let is_known =
            |name: &String| self.progress.generations.iter().any(|past| past.received.contains(name));
        let entries = fs::read_dir(self.received("")).context("cannot list the inbox")?.flatten();
        let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        let mut names: Vec<_> = names.filter(|name| name.ends_with(".games") && !is_known(name)).collect();
        names.sort();
        Ok(names)
    }
}

fn read(directory: &Path) -> Result<Option<Progress>> {
    let path = directory.join(LEDGER_FILE);
    let text = match fs::read_to_string(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        text => text.with_context(|| format!("cannot read {path:?}"))?,
    };
    let damaged = || format!("{path:?} is damaged, or is not a training run's");
    let version = files::version_of(&text).ok().with_context(damaged)?;
    ensure!(version == VERSION, "{path:?} has version {version}, and this release reads version {VERSION}");
    serde_json::from_str(&text).ok().with_context(damaged).map(Some)
}
