use std::fs::File;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;

use crate::app::train::Starts;
use crate::records::Reader;
use crate::rules::Rules;

#[derive(Debug, Args)]
pub(super) struct StartsChoice {
    /// Start a quarter of the games from positions of these records, in any format that `convert` reads
    #[arg(long, value_name = "FILE")]
    starts: Option<PathBuf>,
}

impl StartsChoice {
    pub(super) fn read(&self, rules: &Rules) -> Result<Starts> {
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
