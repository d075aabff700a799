//! What a run was told besides the match's terms, kept so that resuming needs nothing typed again.

use std::num::NonZeroU16;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize, Serializer};

use super::{PLAN_FILE, lines};
use crate::app::arena::openings::BookChoice;
use crate::app::arena::statistics::Sprt;

/// All of it but the `id` may change from one run to the next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct MatchPlan {
    /// Marks the match's records as its own. A match that was begun without one never gets one.
    pub id: Option<String>,
    /// For each pairing, if a number was given.
    pub games: Option<u32>,
    pub sprt: Option<Sprt>,
    pub concurrency: NonZeroU16,
    /// Those to pin engines to, where an empty list means any.
    pub cores: Option<Vec<usize>>,
    pub book: Option<BookChoice>,
    #[serde(serialize_with = "lossy")]
    pub pgnout: Option<PathBuf>,
    #[serde(serialize_with = "lossy")]
    pub log: Option<PathBuf>,
    #[serde(serialize_with = "lossy")]
    pub out: Option<PathBuf>,
    /// Where relative paths start, those of the engines too.
    #[serde(serialize_with = "lossy")]
    pub working_directory: Option<PathBuf>,
}

impl MatchPlan {
    /// The plan in a match's directory, if it has one.
    pub(super) fn read(directory: &Path) -> Result<Option<Self>> {
        let path = directory.join(PLAN_FILE);
        if path.symlink_metadata().is_err() {
            return Ok(None);
        }
        let text = lines::read(&path)?;
        let parse = || {
            let line = lines::parse(text.trim_start_matches('\u{feff}').trim())?;
            ensure!(line["type"] == "plan", "it is not the plan of a match");
            let plan: Self = lines::decode(&line)?;
            plan.sprt.map_or(Ok(()), Sprt::check)?;
            Ok(Some(plan))
        };
        parse().with_context(|| format!("cannot read {path:?}"))
    }
}

/// JSON cannot hold every path, which is no reason to refuse a match.
fn lossy<S: Serializer>(path: &Option<PathBuf>, serializer: S) -> Result<S::Ok, S::Error> {
    path.as_deref().map(Path::to_string_lossy).serialize(serializer)
}
