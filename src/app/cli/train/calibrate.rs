use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use serde_json::json;

use super::{Common, check_variant, conclude, read_network};
use crate::app::files::NewFile;
use crate::app::train::Outcomes;
use crate::eval::{Calibration, Network};

/// Measure what scores mean in play, and store that in a copy of the network that played
#[derive(Debug, Args)]
pub(super) struct Calibrate {
    /// Files that `train play --no-random-moves` wrote
    #[arg(required = true, value_name = "GAMES")]
    files: Vec<PathBuf>,
    /// The network that played them
    #[arg(long, value_name = "FILE", requires = "out")]
    network: Option<PathBuf>,
    /// The calibrated network's file, which must not exist
    #[arg(long, value_name = "FILE", requires = "network")]
    out: Option<PathBuf>,
}

impl Calibrate {
    pub(super) fn run(self, common: &Common) -> Result<()> {
        let out = self.out.as_deref().map(NewFile::claim).transpose()?;
        let network = self.network.as_deref().map(read_network).transpose()?;
        let outcomes = Outcomes::read(&self.files, network.as_ref().map(Network::fingerprint))?;
        outcomes
            .rules
            .iter()
            .try_for_each(|rules| check_variant(common, "these games were played", rules))?;
        let (games, calibration @ Calibration { percent, draws }) = (outcomes.games, outcomes.calibration()?);
        if let (Some(mut network), Some(out), Some(rules)) = (network, out, &outcomes.rules) {
            network.calibrate(rules, calibration);
            out.fill(&network.to_bytes())?;
        }
        let sentence = format!("{games} games: {}", in_words(calibration));
        Ok(conclude(
            common,
            sentence,
            "calibration",
            json!({ "games": games, "percent": percent, "draws": draws }),
        )?)
    }
}

pub(super) fn in_words(Calibration { percent, draws }: Calibration) -> String {
    format!("scores count {percent}%, and {draws} even positions in 1000 are drawn")
}
