use std::path::{self, PathBuf};

use anyhow::{Context, Result};
use clap::Args;

use super::Common;
use super::inputs::tell;
use crate::engine::Evaluation;
use crate::rules::Rules;

/// The command line's form of the protocol's `EvalFile`.
#[derive(Clone, Debug, Args)]
pub(super) struct NetworkChoice {
    /// A network's file, or `none` for the hand-written evaluation [default: the built-in choice]
    #[arg(long, global = true, value_name = "FILE")]
    network: Option<PathBuf>,
}

impl NetworkChoice {
    /// The rules to play by, and the evaluation. Without `--variant` they are `usual`, or else those that the
    /// network was trained under.
    pub(super) fn with_rules(&self, common: &Common, usual: Option<Rules>) -> Result<(Rules, Evaluation)> {
        let named = if common.variant.is_some() { Some(common.rules()?) } else { usual };
        let evaluation = self.evaluation(named.as_ref())?;
        Ok((named.or_else(|| evaluation.own_rules().cloned()).unwrap_or_default(), evaluation))
    }

    /// Without `rules`, as where a host or a record will name them, a network for any board is taken.
    pub(super) fn evaluation(&self, rules: Option<&Rules>) -> Result<Evaluation> {
        let Some(path) = &self.network else { return Ok(Evaluation::BuiltIn) };
        let evaluation =
            Evaluation::load(path, rules).with_context(|| format!("cannot use the network {path:?}"))?;
        if let Some(difference) = rules.and_then(|rules| evaluation.difference(rules)) {
            tell(&format!("warning: {path:?} {difference}\n"));
        }
        Ok(evaluation)
    }

    /// The argument that makes the same choice in any directory.
    pub(super) fn argument(&self) -> Result<Option<String>> {
        let Some(path) = &self.network else { return Ok(None) };
        let path = if Evaluation::means_handwritten(path) { path } else { &path::absolute(path)? };
        Ok(Some(format!("--network={}", path.to_str().context("--network: the path is not Unicode")?)))
    }
}
