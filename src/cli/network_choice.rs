use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;

use crate::engine::Evaluation;
use crate::rules::Rules;

/// The command line's form of the protocol's `EvalFile`.
#[derive(Clone, Debug, Args)]
pub(super) struct NetworkChoice {
    /// A network's file, or `none` for the hand-written evaluation [default: the built-in choice]
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
}

impl NetworkChoice {
    pub(super) fn evaluation(&self, rules: &Rules) -> Result<Evaluation> {
        let Some(path) = &self.network else { return Ok(Evaluation::BuiltIn) };
        Evaluation::load(path, rules).with_context(|| format!("cannot use the network {path:?}"))
    }
}
