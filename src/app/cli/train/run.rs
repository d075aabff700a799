use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::{Args, value_parser};
use serde_json::json;

use super::games_choice::GamesChoice;
use super::{Common, NODES, calibrate, conclude, parse_positive, parse_rate, parse_width, play};
use super::{duel_in_json, duel_in_words};
use crate::app::cli::inputs::tell;
use crate::app::cli::progress::LongJob;
use crate::app::train::Generation;
use crate::app::train::run::{self, RunEvent, RunSettings, RunSummary};
use crate::notation::prose;

/// Play, fit and match in a loop, and keep the best network; the same command again goes on where it stopped
#[derive(Debug, Args)]
pub(super) struct Run {
    /// The run's own directory. Its result is DIR/best.net
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// No generation begins once the run has had this long in all
    #[arg(long, default_value_t = 1.0, value_parser = parse_positive)]
    hours: f64,
    /// How many games each generation plays
    #[arg(long, default_value_t = 2000, value_parser = value_parser!(u32).range(100..=1_000_000))]
    games: u32,
    /// About how many nodes a move gets
    #[arg(long, default_value_t = 5000, value_parser = value_parser!(u64).range(NODES))]
    nodes: u64,
    #[command(flatten)]
    choice: GamesChoice,
    /// The number of hidden units, which may grow between generations [default: that of the last network]
    #[arg(long, value_parser = parse_width)]
    width: Option<usize>,
    /// The highest learning rate of each fit [default: 0.003 for a new network, then 0.0003]
    #[arg(long, value_parser = parse_rate)]
    rate: Option<f32>,
    /// Another seed gives other games
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

impl Run {
    pub(super) fn run(self, common: &Common) -> Result<()> {
        let (rules, first) = self.choice.network.with_rules(common, run::Run::rules_in(&self.out)?)?;
        let Self { games, nodes, width, rate, seed, .. } = self;
        let (starts, duration) =
            (self.choice.read_starts(&rules)?, Duration::from_secs_f64(3600.0 * self.hours));
        let settings = RunSettings {
            rules,
            is_varied: self.choice.vary,
            first,
            starts,
            duration,
            games,
            nodes,
            width,
            rate,
            seed,
        };
        let mut step = None;
        let mut on_event = |event: RunEvent<'_>| match event {
            RunEvent::Progress { generation, noun, done, total } => {
                step.take_if(|(shown, _)| *shown != noun);
                let (_, bar) = step.get_or_insert_with(|| (noun, LongJob::new(noun, done, total)));
                bar.show(done, format!("in generation {generation}"));
            }
            RunEvent::Refused(error) => {
                step = None;
                tell(&format!("warning: {error:#}\n"));
            }
            RunEvent::Finished(generation) => {
                step = None;
                // A reader that has gone is no reason to stop hours of work.
                _ = report(common, generation);
            }
        };
        let summary = run::Run::open(&self.out, settings, &mut on_event)?.finish()?;
        drop(step);
        Ok(sum_up(common, summary)?)
    }
}

fn report(common: &Common, generation: &Generation) -> std::io::Result<()> {
    let Generation { number, played, positions, held_out_loss, duel_result, promoted, received } = generation;
    let sentence = format!(
        "Generation {number}: {}. Fitted to {positions}, loss {held_out_loss:.5}. Against the best {}: {}",
        play::in_words(played),
        duel_in_words(duel_result),
        if *promoted { "promoted" } else { "not promoted" }
    );
    let fields = json!({
        "number": number, "played": played, "received": received, "positions": positions,
        "held_out_loss": held_out_loss, "match": duel_in_json(duel_result), "promoted": promoted
    });
    conclude(common, sentence, "generation", fields)
}

fn sum_up(common: &Common, RunSummary { generations, positions, best }: RunSummary) -> std::io::Result<()> {
    let mut fields =
        json!({ "generations": generations, "positions": positions, "best": null, "calibration": null });
    let outcome = match best {
        None => "None has beaten what the run began with; give it more --hours".to_owned(),
        Some((number, path, calibration)) => {
            (fields["best"], fields["calibration"]) = (number.into(), json!(calibration.as_ref().ok()));
            let scale = calibration
                .map_or_else(|error| format!("it is not calibrated, as {error}"), calibrate::in_words);
            format!("The best is number {number}, in {path:?}: {scale}")
        }
    };
    let sentence = format!("{}, {positions} positions. {outcome}", prose::count(generations, "generation"));
    conclude(common, sentence, "run", fields)
}
