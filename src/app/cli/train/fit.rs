use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use serde_json::json;

use super::verdict::Verdict;
use super::{Common, check_variant, conclude, parse_positive, parse_rate, parse_width, read_network};
use crate::app::cli::progress::LongJob;
use crate::app::files::NewFile;
use crate::app::train::{Corpus, FitPlan, Training};
use crate::engine::Evaluation;

/// Fit a network to files of games; the same command again goes on where it stopped
#[derive(Debug, Args)]
pub(super) struct Fit {
    /// Files that `train play` wrote
    #[arg(required = true, value_name = "GAMES")]
    files: Vec<PathBuf>,
    /// The new network's file, which must not exist
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The number of hidden units [default: that of --from, or else 32 to 128 by the amount of games]
    #[arg(long, value_parser = parse_width)]
    width: Option<usize>,
    /// Start from this network's weights
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// How many times each position is drawn, on average [default: 10, and more for a new network on few games]
    #[arg(long, value_parser = parse_positive)]
    epochs: Option<f64>,
    /// The highest learning rate [default: 0.003, or 0.0003 with --from]
    #[arg(long, value_parser = parse_rate)]
    rate: Option<f32>,
    /// Another seed gives other first weights and another order of positions
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

impl Fit {
    pub(super) fn run(self, common: &Common) -> Result<()> {
        let out = NewFile::claim(&self.out)?;
        let first = self.from.as_deref().map(read_network).transpose()?;
        let corpus = Corpus::read(&self.files)?;
        let rules = corpus.rules();
        check_variant(common, "these games were played", rules)?;
        let mut checkpoint = self.out.clone().into_os_string();
        checkpoint.push(".checkpoint");
        let usual = FitPlan::resumed(checkpoint.as_ref())
            .unwrap_or_else(|| FitPlan::suiting(&corpus, first.as_ref()));
        let plan = FitPlan {
            width: self.width.unwrap_or(usual.width),
            epochs: self.epochs.unwrap_or(usual.epochs),
            seed: self.seed,
            rate: self.rate,
            ..usual
        };
        let mut training = Training::start(&corpus, plan, first.as_ref(), checkpoint.as_ref())?;
        let mut bar = LongJob::new("rounds", training.rounds_done(), training.rounds());
        let mut loss = 0.0;
        while training.rounds_done() < training.rounds() {
            loss = training.run_round()?;
            bar.show(training.rounds_done(), format!("loss {loss:.5}"));
        }
        let (network, held_out_loss) = (training.network(), training.held_out_loss());
        // The file is written after the match, so that a run that is killed during it can be resumed.
        training.save()?;
        let bytes = network.to_bytes();
        drop(bar);

        let (holder, name) = match first {
            Some(first) => (Evaluation::Network(first.into()), "the network that it began from"),
            None => match Evaluation::BuiltIn.network_for(rules) {
                Some(built_in) => (Evaluation::Network(built_in), "the built-in network"),
                None => (Evaluation::Handwritten, "the formula"),
            },
        };
        let rule_sets = if corpus.is_varied() { corpus.rule_sets() } else { std::slice::from_ref(rules) };
        let verdict = Verdict::on(network, &holder, name, rule_sets, self.seed)?;
        out.fill(&bytes)?;
        _ = fs::remove_file(checkpoint);
        let (games, positions) = (corpus.games(), corpus.positions);
        let sentence = format!(
            "{games} games, {positions} positions: loss {loss:.5}, on held-out games {held_out_loss:.5}. {verdict}"
        );
        let fields =
            json!({ "games": games, "positions": positions, "loss": loss, "held_out_loss": held_out_loss });
        Ok(conclude(common, sentence, "fit", verdict.beside(fields))?)
    }
}
