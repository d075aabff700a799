use std::io::{self, Write};

use clap::{Args, value_parser};
use serde_json::json;

use super::Common;
use super::network_choice::NetworkChoice;
use crate::app::files::json_line;
use crate::cpu::CpuTier;
use crate::engine::{self, BENCH_DEPTH, nodes_per_second};
use crate::search::{MAX_DEPTH, Signals};

/// Search fixed positions to a fixed depth, and report the nodes and the speed
#[derive(Debug, Args)]
pub(super) struct Bench {
    /// The depth of each search
    #[arg(long, default_value_t = BENCH_DEPTH, value_parser = value_parser!(u32).range(1..=i64::from(MAX_DEPTH)))]
    depth: u32,
    #[command(flatten)]
    network: NetworkChoice,
}

impl Bench {
    pub(super) fn run(self, common: &Common) -> anyhow::Result<()> {
        let (mut stdout, signals) = (io::stdout(), Signals::new());
        let mut written = Ok(());
        let (rules, evaluation) = self.network.with_rules(common, None)?;
        let total =
            engine::bench(&rules, &evaluation, self.depth, &|| signals.is_stopped(), |game, report| {
                let (fen, nodes) = (game.fen(), report.nodes);
                let line = if common.json {
                    json_line(&json!({ "type": "position", "fen": fen, "nodes": nodes }))
                } else {
                    format!("{nodes:>10}  {fen}")
                };
                if let Err(error) = writeln!(stdout, "{line}") {
                    written = Err(error);
                    signals.stop();
                }
            });
        written?;
        let (nodes, nps, cpu) =
            (total.nodes, nodes_per_second(total.nodes, total.elapsed), CpuTier::active());
        if common.json {
            writeln!(
                stdout,
                "{}",
                json_line(&json!({ "type": "total", "nodes": nodes, "nps": nps, "cpu": cpu.to_string() }))
            )?;
        } else {
            writeln!(stdout, "cpu {cpu}\n{nodes} nodes {nps} nps")?;
        }
        Ok(())
    }
}
