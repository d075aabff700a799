//! `hnefi train`: self-play, fitting a network to it, and the loop of both.

mod calibrate;
mod fit;
mod games_choice;
mod mean;
mod play;
mod run;
mod verdict;

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use clap::{Args, Subcommand};
use serde_json::{Value, json};

use super::Common;
use super::threads::Threads;
use crate::app::files::json_line;
use crate::app::train::DuelResult;
use crate::engine::Evaluation;
use crate::eval::Network;
use crate::eval::network::MAX_WIDTH;
use crate::rules::Rules;

const NODES: std::ops::RangeInclusive<u64> = 100..=1_000_000_000;

/// Make a network from the engine's own games
#[derive(Debug, Args)]
pub(super) struct Train {
    #[command(subcommand)]
    step: Step,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Debug, Subcommand)]
enum Step {
    Run(run::Run),
    Play(play::Play),
    Fit(fit::Fit),
    Mean(mean::Mean),
    Calibrate(calibrate::Calibrate),
}

impl Train {
    pub(super) fn run(self, common: &Common) -> Result<()> {
        self.threads.install(|| match self.step {
            Step::Run(run) => run.run(common),
            Step::Play(play) => play.run(common),
            Step::Fit(fit) => fit.run(common),
            Step::Mean(mean) => mean.run(common),
            Step::Calibrate(calibrate) => calibrate.run(common),
        })
    }
}

/// Prints a result as a sentence, or as a JSON object of this type.
fn conclude(common: &Common, sentence: String, kind: &str, mut fields: Value) -> io::Result<()> {
    fields["type"] = kind.into();
    writeln!(io::stdout(), "{}", if common.json { json_line(&fields) } else { sentence })
}

fn duel_in_words(duel_result: &DuelResult) -> String {
    let (DuelResult { wins, draws, losses, .. }, elo) = (duel_result, duel_result.elo());
    let figure = |elo: Option<f64>| elo.map_or("?".to_owned(), |elo| format!("{elo:+.0}"));
    format!(
        "+{wins} ={draws} -{losses}, Elo {} ({} to {})",
        figure(elo.estimate),
        figure(elo.low),
        figure(elo.high)
    )
}

fn duel_in_json(duel_result: &DuelResult) -> Value {
    json!({ "wins": duel_result.wins, "draws": duel_result.draws, "losses": duel_result.losses, "elo": duel_result.elo() })
}

fn read_network(path: &Path) -> Result<Network> {
    ensure!(
        !Evaluation::means_handwritten(path),
        "this needs a network's file: for none, leave the flag out"
    );
    Network::open(path).with_context(|| format!("cannot use the network {path:?}"))
}

/// `subject` is what has these rules, with its verb.
fn check_variant(common: &Common, subject: &str, rules: &Rules) -> Result<()> {
    let fits = common.variant.is_none() || common.rules()?.spec().plays_like(rules.spec());
    ensure!(fits, "{subject} under other rules than --variant names");
    Ok(())
}

fn parse_width(text: &str) -> Result<usize, String> {
    let width = text.parse().ok().filter(|&width| Network::is_valid_width(width));
    width.ok_or_else(|| format!("a width is a multiple of 32, up to {MAX_WIDTH}"))
}

fn parse_positive(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|number| (f64::MIN_POSITIVE..=10_000.0).contains(number))
        .ok_or("it is a number above 0, up to 10000")
}

fn parse_rate(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|rate| (1e-6..=0.1).contains(rate)).ok_or("a rate is from 0.000001 to 0.1")
}
