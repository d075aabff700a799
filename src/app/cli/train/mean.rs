use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use serde_json::json;

use super::verdict::Verdict;
use super::{Common, check_variant, conclude, read_network};
use crate::app::files::NewFile;
use crate::app::train::{WeightSum, rule_mix};
use crate::engine::Evaluation;

/// Average the weights of late generations of one run, which evens out the noise of their fits
#[derive(Debug, Args)]
pub(super) struct Mean {
    /// Networks of one run; the mean is matched against the last
    #[arg(required = true, num_args = 2.., value_name = "NETWORKS")]
    files: Vec<PathBuf>,
    /// The new network's file, which must not exist
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

impl Mean {
    pub(super) fn run(self, common: &Common) -> Result<()> {
        let out = NewFile::claim(&self.out)?;
        let mut last = read_network(&self.files[0])?;
        check_variant(common, "these networks were trained", last.rules())?;
        let mut sum = WeightSum::of(last.clone());
        for path in &self.files[1..] {
            last = read_network(path)?;
            sum.add(&last).with_context(|| format!("cannot add the network {path:?}"))?;
        }
        let network = sum.mean();
        let (bytes, rules) = (network.to_bytes(), network.rules().clone());
        let rule_sets = if network.is_varied() { rule_mix::bases(&rules) } else { vec![rules] };
        let holder = Evaluation::Network(last.uncalibrated().into());
        let verdict = Verdict::on(network, &holder, "the last of them", &rule_sets, 0)?;
        out.fill(&bytes)?;
        let networks = self.files.len();
        let sentence = format!("The mean of {networks} networks. {verdict}");
        Ok(conclude(common, sentence, "mean", verdict.beside(json!({ "networks": networks })))?)
    }
}
