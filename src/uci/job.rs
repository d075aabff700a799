//! The commands that take time, and what they print.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rayon::ThreadPoolBuilder;

use super::error::CommandError;
use super::output::Output;
use super::query::spaced;
use crate::board::Move;
use crate::engine::{self, Engine, EngineError, nodes_per_second};
use crate::rules::{Game, LeafMode, Rules};
use crate::search::{Caller, Limits, Report, Signals};
use crate::sync::lock;

pub(super) const NO_MOVE: &str = "bestmove (none)";
/// How often a job polls while other threads do its work.
const POLL_PERIOD: Duration = Duration::from_millis(5);

pub(crate) struct Job {
    pub(super) work: Work,
    pub(super) signals: Signals,
    pub(super) engine: Arc<Mutex<Engine>>,
    pub(super) output: Arc<Output>,
}

pub(super) enum Work {
    Search { game: Game, limits: Limits, is_analysis: bool, names_ponder_move: bool, shows_chances: bool },
    Perft { game: Game, depth: u32, threads: usize },
    Bench { rules: Rules, depth: u32 },
}

/// The line that ends a job's reply.
pub(crate) struct LastLine(pub(super) Result<String, CommandError>);

impl Job {
    /// Does the work, calling `on_poll` often. It never waits for the host.
    pub(crate) fn run(self, on_poll: &dyn Fn()) -> LastLine {
        LastLine(self.do_work(on_poll))
    }

    fn do_work(&self, on_poll: &dyn Fn()) -> Result<String, CommandError> {
        let Self { signals, output, .. } = self;
        let engine = &mut *lock(&self.engine);
        let should_stop = || {
            on_poll();
            signals.is_stopped()
        };
        match &self.work {
            Work::Search { game, limits, is_analysis, names_ponder_move, shows_chances } => {
                let mut reported_nodes = None;
                let on_progress = &mut |report: &Report| {
                    reported_nodes = Some(report.nodes);
                    send_report(report, *shows_chances, output);
                };
                let search = if *is_analysis { Engine::analyse_for } else { Engine::play_for };
                let report = search(engine, Caller { signals, on_progress, on_poll }, game, limits);
                if reported_nodes != Some(report.nodes) {
                    send_report(&report, *shows_chances, output);
                }
                Ok(match (report.best_move(), report.ponder_move().filter(|_| *names_ponder_move)) {
                    (Some(best), Some(reply)) => format!("bestmove {best} ponder {reply}"),
                    (Some(best), None) => format!("bestmove {best}"),
                    (None, _) => NO_MOVE.to_owned(),
                })
            }
            Work::Perft { game, depth, threads } => {
                let counts = match *threads {
                    1 => game.perft_by_move(*depth, should_stop).ok(),
                    threads => Some(perft_on(threads, game, *depth, signals, on_poll)?),
                };
                let counts =
                    counts.filter(|_| !signals.is_stopped()).ok_or(CommandError::Stopped("count"))?;
                for (step, count) in &counts {
                    output.send(format_args!("{step}: {count}"));
                }
                Ok(format!("Nodes searched: {}", counts.iter().map(|(_, count)| count).sum::<u64>()))
            }
            Work::Bench { rules, depth } => {
                let total = engine::bench(rules, engine.evaluation(), *depth, &should_stop, |_, report| {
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

/// Counts on a pool of threads, while this one polls.
fn perft_on(
    threads: usize,
    game: &Game,
    depth: u32,
    signals: &Signals,
    on_poll: &dyn Fn(),
) -> Result<Vec<(Move, u64)>, EngineError> {
    let pool = ThreadPoolBuilder::new().num_threads(threads).build();
    let pool = pool.map_err(|error| EngineError::ThreadsRefused(error.to_string()))?;
    let (sender, receiver) = mpsc::channel();
    let tallies = pool.in_place_scope(|scope| {
        scope.spawn(move |_| _ = sender.send(game.tallies(depth, LeafMode::Bulk, &|| signals.is_stopped())));
        loop {
            match receiver.recv_timeout(POLL_PERIOD) {
                Err(RecvTimeoutError::Timeout) => on_poll(),
                tallies => break tallies,
            }
        }
    });
    Ok(tallies.into_iter().flatten().map(|(step, tally)| (step, tally.leaves)).collect())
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
