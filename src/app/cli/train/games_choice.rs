use std::fs::File;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;

use crate::app::cli::network_choice::NetworkChoice;
use crate::app::train::Starts;
use crate::records::Reader;
use crate::rules::Rules;

/// What `play` and `run` are both told about their games.
#[derive(Debug, Args)]
pub(super) struct GamesChoice {
    /// Vary the rules among the presets for their board and small changes of them, to make one network for all
    #[arg(long)]
    pub vary: bool,
    #[command(flatten)]
    pub network: NetworkChoice,
    /// Start a quarter of the games from positions of these records, in any format that `convert` reads
    #[arg(long, value_name = "FILE")]
    starts: Option<PathBuf>,
}

impl GamesChoice {
    pub(super) fn read_starts(&self, rules: &Rules) -> Result<Starts> {
        let mut starts = Starts::default();
        let Some(path) = &self.starts else { return Ok(starts) };
        let mut read = || {
            for entry in Reader::new(File::open(path)?, Some(rules.clone()), false)? {
                let entry = entry?;
                starts.add(rules, entry.record.game).with_context(|| format!("line {}", entry.line))?;
            }
            ensure!(!starts.is_empty(), "it has no position to play on from");
            anyhow::Ok(())
        };
        read().with_context(|| format!("cannot take starts from {path:?}"))?;
        Ok(starts)
    }
}
