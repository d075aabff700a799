use std::io::{self, Write};
use std::time::Instant;

use anyhow::Context;
use clap::{Args, value_parser};
use rayon::ThreadPoolBuilder;
use serde_json::json;

use super::Common;
use crate::app::files::json_line;
use crate::engine::{MAX_THREADS, nodes_per_second};
use crate::rules::{LeafMode, MAX_PERFT_DEPTH, Tally};

/// Count the move sequences of a given length
#[derive(Debug, Args)]
pub(super) struct Perft {
    /// The length of the sequences, in plies
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(MAX_PERFT_DEPTH)))]
    depth: u32,
    /// The position to count from [default: the start]
    #[arg(long)]
    fen: Option<String>,
    /// How many threads to count on
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u16).range(1..=MAX_THREADS as i64))]
    threads: u16,
    /// Make every last move instead of counting them, and print the sum of the leaves' keys
    #[arg(long)]
    no_bulk: bool,
}

impl Perft {
    pub(super) fn run(self, common: &Common) -> anyhow::Result<()> {
        let game = super::game_at(&common.rules()?, self.fen.as_deref())?;
        let mode = if self.no_bulk { LeafMode::Make } else { LeafMode::Bulk };
        let pool = ThreadPoolBuilder::new().num_threads(self.threads.into()).build().context("--threads")?;
        let started = Instant::now();
        let tallies = pool.install(|| game.tallies(self.depth, mode, &|| false));
        let elapsed = started.elapsed();

        let mut stdout = io::stdout().lock();
        for (step, tally) in &tallies {
            if common.json {
                writeln!(
                    stdout,
                    "{}",
                    json_line(&json!({ "type": "move", "move": step.to_string(), "nodes": tally.leaves }))
                )?;
            } else {
                writeln!(stdout, "{step}: {}", tally.leaves)?;
            }
        }
        let Tally { leaves, key_sum } =
            tallies.into_iter().fold(Tally::default(), |sum, (_, tally)| sum + tally);
        let (nps, key_sum) =
            (nodes_per_second(leaves, elapsed), self.no_bulk.then(|| format!("{key_sum:016x}")));
        if common.json {
            writeln!(
                stdout,
                "{}",
                json_line(&json!({ "type": "total", "nodes": leaves, "nps": nps, "key_sum": key_sum }))
            )?;
            return Ok(());
        }
        if let Some(key_sum) = key_sum {
            writeln!(stdout, "key sum {key_sum}")?;
        }
        Ok(writeln!(stdout, "{leaves} nodes {nps} nps")?)
    }
}
