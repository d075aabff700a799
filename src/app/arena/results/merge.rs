//! Several runs of one match as a whole, and what they leave out.

use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::Serialize;

use super::RESULTS_FILE;
use super::reader::{Archive, Series};
use crate::app::arena::schedule::{MAX_GAMES, Schedule, pair_of};
use crate::app::arena::statistics::{Scoreboard, Sprt};
use crate::app::arena::terms::Terms;

/// Why merged runs may not be the match that they seem.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Gaps {
    /// Each as `I/N`.
    pub missing_shards: Vec<String>,
    /// The games that the shards at hand have yet to finish, as far as the furthest of them has come.
    pub missing_games: usize,
    /// Those whose program or other files were not the same in every run.
    pub changed_engines: Vec<String>,
}

/// A path is a file of results or its directory.
pub(crate) fn merge(paths: &[PathBuf], sprt: Option<Sprt>) -> Result<(Terms, Scoreboard)> {
    let mut archive = Archive::default();
    for path in paths {
        let path = if path.is_dir() { &path.join(RESULTS_FILE) } else { path };
        archive.read(path, |_| Ok(()))?;
    }
    let (terms, standings) = archive.standings.context("there are no results")?;
    let schedule = terms.schedule();
    let gaps = Gaps {
        missing_shards: archive.series.iter().flat_map(missing_shards).collect(),
        missing_games: archive.series.iter().map(|series| missing_games(series, &schedule)).sum(),
        changed_engines: archive.changed_engines.into_iter().collect(),
    };
    Ok((terms, Scoreboard { gaps, ..standings.summary(sprt) }))
}

/// Shards of different counts are named by the least count that all divide.
fn missing_shards(series: &Series) -> impl Iterator<Item = String> {
    let most = u64::from(MAX_GAMES);
    let divides = |count: &u64| series.shards.iter().all(|shard| count.is_multiple_of(shard.count.into()));
    let count = (1..most).find(divides).unwrap_or(most);
    let missing = (0..count).filter(|&round| !holds(series, round));
    missing.map(move |round| format!("{}/{count}", round + 1))
}

fn missing_games(series: &Series, schedule: &Schedule) -> usize {
    let is_due = |&game: &u32| holds(series, schedule.round_of(pair_of(game)).into());
    (1..series.progress.last()).filter(is_due).filter(|&game| !series.progress.has(game)).count()
}

fn holds(series: &Series, round: u64) -> bool {
    series.shards.iter().any(|shard| shard.holds(round))
}
