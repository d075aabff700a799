//! `hnefi train`: self-play, and fitting a network to it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Args, Subcommand, value_parser};
use rayon::ThreadPoolBuilder;
use serde_json::json;

use super::Common;
use super::network_choice::NetworkChoice;
use super::progress::LongJob;
use crate::engine::{Evaluation, MAX_THREADS};
use crate::eval::network::MAX_WIDTH;
use crate::eval::{Calibration, Network};
use crate::files::{NewFile, Shard};
use crate::rules::Rules;
use crate::train::{Corpus, Outcomes, Plan, SelfPlay, Training};

const DEFAULT_WIDTH: usize = 128;

/// Make a network from the engine's own games
#[derive(Debug, Args)]
pub(super) struct Train {
    #[command(subcommand)]
    step: Step,
    /// How many threads to use; the result is the same for any number [default: all cores]
    #[arg(short = 'j', long, alias = "concurrency", global = true, value_parser = value_parser!(u16).range(1..=MAX_THREADS as i64))]
    threads: Option<u16>,
}

#[derive(Debug, Subcommand)]
enum Step {
    Play(Play),
    Fit(Fit),
    Calibrate(Calibrate),
}

/// Write games of self-play to a file; the same command again goes on where it stopped
#[derive(Debug, Args)]
struct Play {
    /// The file of games
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// How many games to play, over all shards
    #[arg(long, default_value_t = 10_000)]
    games: u32,
    /// The nodes for each move
    #[arg(long, default_value_t = 1500, value_parser = value_parser!(u64).range(100..=1_000_000_000))]
    nodes: u64,
    #[command(flatten)]
    network: NetworkChoice,
    /// Make no random move after the opening, as `train calibrate` needs
    #[arg(long)]
    no_random_moves: bool,
    /// Another seed gives other games
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Play only the Ith of N equal parts of the games
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
}

/// Fit a network to files of games; the same command again goes on where it stopped
#[derive(Debug, Args)]
struct Fit {
    /// Files that `train play` wrote
    #[arg(required = true, value_name = "GAMES")]
    files: Vec<PathBuf>,
    /// The new network's file, which must not exist
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The number of hidden units [default: 128, or that of --from]
    #[arg(long, value_parser = parse_width, conflicts_with = "from")]
    width: Option<usize>,
    /// Start from this network's weights
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// How many times each position is drawn, on average
    #[arg(long, default_value_t = 10, value_parser = value_parser!(u32).range(1..=10_000))]
    epochs: u32,
    /// Another seed gives other first weights and another order of positions
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

/// Measure what scores mean in play, and store that in a copy of the network that played
#[derive(Debug, Args)]
struct Calibrate {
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

impl Train {
    pub(super) fn run(self, common: &Common) -> Result<()> {
        let pool = ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0).into()).build();
        pool.context("the threads could not be started")?.install(|| match self.step {
            Step::Play(play) => play.run(common),
            Step::Fit(fit) => fit.run(common),
            Step::Calibrate(calibrate) => calibrate.run(common),
        })
    }
}

impl Play {
    fn run(self, common: &Common) -> Result<()> {
        let (rules, shard) = (common.rules()?, self.shard.unwrap_or(Shard::WHOLE));
        let (evaluation, random_moves) = (self.network.evaluation(Some(&rules))?, !self.no_random_moves);
        let self_play =
            SelfPlay { rules, evaluation, nodes: self.nodes, random_moves, seed: self.seed, shard };
        let mut bar = None;
        let totals = self_play.fill(&self.out, self.games, |totals| {
            let total = || (0..self.games).filter(|&number| shard.holds(number.into())).count() as u64;
            bar.get_or_insert_with(|| LongJob::new("games", totals.games, total()))
                .show(totals.games, String::new());
        })?;
        drop(bar);
        let summary = if common.json {
            serde_json::to_string(&totals)?
        } else {
            format!(
                "{} games, {} positions: attackers {}, defenders {}, drawn {}",
                totals.games, totals.positions, totals.attacker_wins, totals.defender_wins, totals.draws
            )
        };
        Ok(writeln!(io::stdout(), "{summary}")?)
    }
}

impl Fit {
    fn run(self, common: &Common) -> Result<()> {
        let out = NewFile::claim(&self.out)?;
        let first = self.from.as_deref().map(read_network).transpose()?;
        let corpus = Corpus::read(&self.files)?;
        check_variant(common, &corpus.rules)?;
        let width = self.width.or(first.as_ref().map(Network::width)).unwrap_or(DEFAULT_WIDTH);
        let mut checkpoint = self.out.clone().into_os_string();
        checkpoint.push(".checkpoint");
        let plan = Plan { width, epochs: self.epochs, seed: self.seed };
        let mut training = Training::start(&corpus, plan, first.as_ref(), checkpoint.as_ref())?;
        let mut bar = LongJob::new("rounds", training.rounds_done(), training.rounds());
        let mut loss = 0.0;
        while training.rounds_done() < training.rounds() {
            loss = training.run_round()?;
            bar.show(training.rounds_done(), format!("loss {loss:.5}"));
        }
        drop(bar);
        let (games, positions, held_out_loss) = (corpus.games(), corpus.positions, training.held_out_loss());
        training.finish(out)?;
        let summary = if common.json {
            json!({ "type": "fit", "games": games, "positions": positions, "loss": loss, "held_out_loss": held_out_loss })
                .to_string()
        } else {
            format!(
                "{games} games, {positions} positions: loss {loss:.5}, on held-out games {held_out_loss:.5}"
            )
        };
        Ok(writeln!(io::stdout(), "{summary}")?)
    }
}

impl Calibrate {
    fn run(self, common: &Common) -> Result<()> {
        let out = self.out.as_deref().map(NewFile::claim).transpose()?;
        let network = self.network.as_deref().map(read_network).transpose()?;
        let outcomes = Outcomes::read(&self.files, network.as_ref().map(Network::fingerprint))?;
        outcomes.rules.iter().try_for_each(|rules| check_variant(common, rules))?;
        let (games, calibration @ Calibration { percent, draws }) = (outcomes.games, outcomes.calibration()?);
        if let Some((mut network, out)) = network.zip(out) {
            network.calibration = calibration;
            out.fill(&network.to_bytes())?;
        }
        let summary = if common.json {
            json!({ "type": "calibration", "games": games, "percent": percent, "draws": draws }).to_string()
        } else {
            format!("{games} games: scores count {percent}%, and {draws} level positions in 1000 are drawn")
        };
        Ok(writeln!(io::stdout(), "{summary}")?)
    }
}

fn read_network(path: &Path) -> Result<Network> {
    ensure!(
        !Evaluation::means_handwritten(path),
        "this needs a network's file: for none, leave the flag out"
    );
    Network::open(path).with_context(|| format!("cannot use the network {path:?}"))
}

fn check_variant(common: &Common, played: &Rules) -> Result<()> {
    let fits = common.variant.is_none() || common.rules()?.spec().plays_like(played.spec());
    ensure!(fits, "these games were played under other rules than --variant names");
    Ok(())
}

fn parse_width(text: &str) -> Result<usize, String> {
    let width = text.parse().ok().filter(|&width| Network::is_valid_width(width));
    width.ok_or_else(|| format!("a width is a multiple of 32, up to {MAX_WIDTH}"))
}
