//! The directory of a training run: where its files go, and the record of what it has finished.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::duel::DuelResult;
use super::self_play::Totals;
use crate::app::files::{Home, HomeFormat};

const FORMAT: HomeFormat = HomeFormat { noun: "training run", file: "run.json", version: 1 };
const FOLDERS: [&str; 3] = ["games", "networks", "inbox"];

/// Playing, fitting and matching, once.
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
    pub duel_result: DuelResult,
    pub promoted: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Progress {
    rules: String,
    /// Both stay true once they have been, as a network forgets what its games no longer show.
    pub is_varied: bool,
    has_starts: bool,
    /// The time spent on the steps that were finished.
    pub seconds: f64,
    pub generations: Vec<Generation>,
}

pub(super) struct Ledger {
    home: Home,
    pub progress: Progress,
}

impl Ledger {
    /// The rules of the run that a directory holds, if it holds one.
    pub(super) fn rules_in(directory: &Path) -> Result<Option<String>> {
        Ok(FORMAT.read(directory)?.map(|progress: Progress| progress.rules))
    }

    /// Takes up the directory's run, or starts one if it is empty.
    pub(super) fn open(directory: &Path, rules: String, is_varied: bool, has_starts: bool) -> Result<Self> {
        let (home, progress) = FORMAT.open(directory)?;
        let fresh =
            Progress { rules: rules.clone(), is_varied, has_starts, seconds: 0.0, generations: Vec::new() };
        let mut progress = progress.unwrap_or(fresh);
        ensure!(progress.rules == rules, "the run in {directory:?} is under other rules: {}", progress.rules);
        ensure!(
            has_starts || !progress.has_starts,
            "the run in {directory:?} has had --starts, and needs it again"
        );
        (progress.is_varied, progress.has_starts) = (progress.is_varied || is_varied, has_starts);
        let ledger = Self { home, progress };
        ledger.save()?;
        for folder in FOLDERS.map(|name| directory.join(name)) {
            fs::create_dir_all(&folder).with_context(|| format!("cannot create {folder:?}"))?;
        }
        Ok(ledger)
    }

    pub(super) fn save(&self) -> Result<()> {
        self.home.save(&self.progress)
    }

    /// The last generation that won its match, or 0 for what the run began with.
    pub(super) fn best(&self) -> usize {
        self.progress.generations.iter().rfind(|generation| generation.promoted).map_or(0, |best| best.number)
    }

    pub(super) fn games(&self, number: usize) -> PathBuf {
        self.home.path(format!("games/{number:04}.games"))
    }

    pub(super) fn calibration_games(&self, number: usize, rule_set: usize) -> PathBuf {
        self.home.path(format!("games/{number:04}-calibration-{rule_set}.games"))
    }

    pub(super) fn network(&self, number: usize) -> PathBuf {
        self.home.path(format!("networks/{number:04}.net"))
    }

    pub(super) fn best_network(&self) -> PathBuf {
        self.home.path("best.net")
    }

    pub(super) fn received(&self, name: &str) -> PathBuf {
        self.home.path("inbox").join(name)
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
