//! The commands that take time, and what they print.

use rayon::ThreadPoolBuilder;

use super::error::CommandError;
use super::query::spaced;
use crate::app::protocol::output::Output;
use crate::engine::{self, Engine, EngineError, nodes_per_second};
use crate::rules::{Game, LeafMode, Rules};
use crate::search::{Limits, Report, Signals};

pub(super) const NO_MOVE: &str = "bestmove (none)";

pub(super) struct Job {
    pub work: Work,
    pub signals: Signals,
}

pub(super) enum Work {
    Search {
        game: Game,
        limits: Limits,
        is_analysis: bool,
        is_infinite: bool,
        names_ponder_move: bool,
        shows_chances: bool,
    },
    Perft {
        game: Game,
        depth: u32,
        threads: usize,
    },
    Bench {
        rules: Rules,
        depth: u32,
    },
}

impl Job {
    /// Does the work, and returns the line that ends its reply.
    pub(super) fn run(self, engine: &mut Engine, output: &Output) -> Result<String, CommandError> {
        let signals = &self.signals;
        match self.work {
            Work::Search { game, limits, is_analysis, is_infinite, names_ponder_move, shows_chances } => {
                let report = search(engine, &game, &limits, is_analysis, signals, |report| {
                    send_report(report, shows_chances, output)
                });
                if is_infinite {
                    signals.wait_for_stop();
                }
                Ok(match (report.best_move(), report.ponder_move().filter(|_| names_ponder_move)) {
                    (Some(best), Some(reply)) => format!("bestmove {best} ponder {reply}"),
                    (Some(best), None) => format!("bestmove {best}"),
                    (None, _) => NO_MOVE.to_owned(),
                })
            }
            Work::Perft { game, depth, threads } => {
                let pool = ThreadPoolBuilder::new().num_threads(threads).build();
                let pool = pool.map_err(|error| EngineError::ThreadsRefused(error.to_string()))?;
                let tallies = pool.install(|| game.perft(depth, LeafMode::Bulk, &|| signals.is_stopped()));
                if signals.is_stopped() {
                    return Err(CommandError::Stopped("count"));
                }
                for (step, tally) in &tallies {
                    output.send(format_args!("{step}: {}", tally.leaves));
                }
                Ok(format!("Nodes searched: {}", tallies.iter().map(|(_, tally)| tally.leaves).sum::<u64>()))
            }
            Work::Bench { rules, depth } => {
                let total = engine::bench(&rules, engine.evaluation(), depth, signals, |_, report| {
                    send_report(report, false, output)
                });
                if signals.is_stopped() {
                    return Err(CommandError::Stopped("benchmark"));
                }
                Ok(format!("{} nodes {} nps", total.nodes, nodes_per_second(total.nodes, total.elapsed)))
            }
        }
    }
}

fn search(
    engine: &mut Engine,
    game: &Game,
    limits: &Limits,
    is_analysis: bool,
    signals: &Signals,
    send: impl Fn(&Report),
) -> Report {
    let mut reported_nodes = None;
    let on_progress = |report: &Report| {
        reported_nodes = Some(report.nodes);
        send(report);
    };
    let report = if is_analysis {
        engine.analyse(game, limits, signals, on_progress)
    } else {
        engine.search_with(game, limits, signals, on_progress)
    };
    if reported_nodes != Some(report.nodes) {
        send(&report);
    }
    report
}

fn send_report(report: &Report, shows_chances: bool, output: &Output) {
    let Report { nodes, elapsed, hash_full, .. } = *report;
    for (rank, line) in (1..).zip(&report.lines) {
        let chances =
            if shows_chances { format!(" wdl {}", spaced(report.chances(line))) } else { String::new() };
        output.send(format_args!(
            "info depth {} seldepth {} multipv {rank} score {}{chances} nodes {nodes} nps {} hashfull {hash_full} time {} pv {}",
            line.depth,
            report.selective_depth.max(line.moves.len() as u32),
            line.score,
            nodes_per_second(nodes, elapsed),
            elapsed.as_millis(),
            spaced(&line.moves),
        ));
    }
}
