//! `hnefi analyze`: one thread reads ahead and feeds the workers, while this one writes the results in order.

use std::num::NonZero;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum, value_parser};
use indicatif::ProgressBar;

use super::destination::Destination;
use super::inputs::{Found, Inputs, Reporter, tell};
use super::network_choice::NetworkChoice;
use super::{Common, print, progress};
use crate::app::analysis::{Analysis, Origin, page_start};
use crate::app::files::Shard;
use crate::app::html;
use crate::engine::{Evaluation, MAX_HASH_MEGABYTES, MAX_THREADS};
use crate::records::{Entry, RecordFormat};
use crate::review::{Pending, Scope, Workers};
use crate::search::{Limits, MAX_DEPTH};

const DEFAULT_NODES: u64 = 1_000_000;
/// How many games or positions are read ahead for each worker, so that one slow search idles no other.
const READ_AHEAD: usize = 32;

/// Evaluate positions, or find the mistakes in games
///
/// A FEN or a list of moves alone on a line is a position. Anything else that `hnefi convert` reads is a game.
#[derive(Clone, Debug, Args)]
pub(super) struct Analyze {
    /// The positions or games; none, or -, for standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Take everything for a game, even a bare list of moves or a run of FENs
    #[arg(long, conflicts_with = "positions")]
    games: bool,
    /// Analyse only the last position of each game
    #[arg(long)]
    positions: bool,
    /// Analyse only share I of N
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// The format to write [default: table]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Option<AnalysisFormat>,
    /// Write each game or position to a numbered file of its own in this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Nodes for each position [default: 1000000, if no limit is given]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..), help_heading = "Search")]
    nodes: Option<u64>,
    /// Depth for each position
    #[arg(long, value_name = "PLIES", help_heading = "Search")]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(MAX_DEPTH)))]
    depth: Option<u32>,
    /// Milliseconds for each position
    #[arg(long, value_name = "MS", value_parser = value_parser!(u32).range(1..), help_heading = "Search")]
    movetime: Option<u32>,
    /// How many best moves to find in each position
    #[arg(long, value_name = "N", default_value_t = 1, help_heading = "Search")]
    #[arg(value_parser = value_parser!(u16).range(1..=256))]
    lines: u16,
    /// Positions at once [default: one for each core]
    #[arg(long, short = 'j', value_name = "N", help_heading = "Search")]
    #[arg(value_parser = value_parser!(u16).range(1..=MAX_THREADS as i64))]
    concurrency: Option<u16>,
    /// Megabytes of hash table for each of them [default: to suit --nodes, or else 16]
    #[arg(long, value_name = "MB", help_heading = "Search")]
    #[arg(value_parser = value_parser!(u32).range(1..=MAX_HASH_MEGABYTES as i64))]
    hash: Option<u32>,
    #[command(flatten)]
    network: NetworkChoice,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum AnalysisFormat {
    /// For reading in a terminal
    Table,
    /// JSON Lines, a game or a position a line
    Json,
    /// The record with comments and better lines, for OpenTafl
    Otg,
    /// The same as PGN
    Pgn,
    /// A web page with a board and a graph
    Html,
}

/// Something from the input, with its place there and the searches that it has started.
type Queued = (u64, Found, Option<Pending>);

impl Analyze {
    pub(super) fn run(self, common: &Common) -> Result<()> {
        let format = common.format(self.to, AnalysisFormat::Json).unwrap_or(AnalysisFormat::Table);
        let mut inputs = Inputs::new(&self.files, common, self.games)?;
        let evaluation = self.network.evaluation(None)?;
        inputs.network_rules = evaluation.own_rules().cloned();
        let destination = Destination::new(self.out.as_deref(), format.extension())?;
        let bar = self.progress_bar(&inputs);
        let (start, end) =
            if format == AnalysisFormat::Html { (page_start(), html::END) } else { Default::default() };
        let (mut reporter, mut has_started) = (Reporter::default(), false);
        let mut has_warned = false;
        for (number, found, pending) in self.start_searches(inputs, &evaluation)? {
            let (Some((file, entry)), Some(pending)) = (bar.suspend(|| reporter.screen(found)), pending)
            else {
                continue;
            };
            if !has_warned && let Some(difference) = evaluation.difference(entry.record.game.rules()) {
                has_warned = true;
                bar.suspend(|| tell(&format!("warning: the network {difference}\n")));
            }
            let origin = Origin::of(&entry, number, file);
            let review = pending.wait(|| bar.inc(1)).context("lower --hash or --concurrency")?;
            let text = format.write(&Analysis { origin, record: entry.record, review });
            let text = match self.out {
                Some(_) => [&start, &text, end].concat(),
                None if !std::mem::replace(&mut has_started, true) => start.clone() + &text,
                None => text,
            };
            bar.suspend(|| destination.write(number, &text))?;
        }
        bar.finish_and_clear();
        if has_started {
            print(end)?;
        }
        reporter.finish()
    }

    /// Nothing waits for the reading thread or the workers, so that a closed output ends the program at once.
    fn start_searches(&self, inputs: Inputs, evaluation: &Evaluation) -> Result<Receiver<Queued>> {
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        let count = self.concurrency.map_or_else(cores, usize::from).min(MAX_THREADS);
        let workers = Workers::start(count, self.hash_megabytes(), evaluation, self.limits())?;
        let (sender, receiver) = mpsc::sync_channel(count * READ_AHEAD);
        let (arguments, evaluation) = (self.clone(), evaluation.clone());
        let read = move || {
            arguments.share_of(inputs).try_for_each(|(number, found)| {
                let found = found.unless(|entry| {
                    Some(format!("cannot use the network: {}", evaluation.misfit(entry.record.game.rules())?))
                });
                let pending =
                    found.entry().map(|entry| workers.submit(&entry.record.game, arguments.scope(entry)));
                sender.send((number, found, pending)).ok()
            })
        };
        thread::Builder::new().spawn(read).context("cannot start a thread")?;
        Ok(receiver)
    }

    /// A file that cannot be read is every shard's concern.
    fn share_of(&self, inputs: Inputs) -> impl Iterator<Item = (u64, Found)> + use<> {
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        inputs
            .read()
            .filter(move |(number, found)| matches!(found, Found::BadFile(_)) || shard.holds(number - 1))
    }

    fn scope(&self, entry: &Entry) -> Scope {
        if self.positions || entry.is_bare && !self.games { Scope::LastPosition } else { Scope::WholeGame }
    }

    fn nodes(&self) -> Option<u64> {
        self.nodes.or((self.depth.is_none() && self.movetime.is_none()).then_some(DEFAULT_NODES))
    }

    fn limits(&self) -> Limits {
        let mut limits = Limits::default().lines(self.lines.into());
        if let Some(nodes) = self.nodes() {
            limits = limits.nodes(nodes);
        }
        if let Some(depth) = self.depth {
            limits = limits.depth(depth);
        }
        if let Some(milliseconds) = self.movetime {
            limits = limits.move_time(Duration::from_millis(milliseconds.into()));
        }
        limits
    }

    fn hash_megabytes(&self) -> usize {
        self.hash.map_or_else(|| Workers::hash_size_for(&self.limits()), |megabytes| megabytes as usize)
    }

    /// It has no total until another thread has read the files through, and none for a pipe.
    fn progress_bar(&self, inputs: &Inputs) -> ProgressBar {
        let bar = progress::bar("positions", 0, None);
        if !bar.is_hidden() && inputs.can_be_read_twice() {
            let (arguments, inputs, bar) = (self.clone(), inputs.clone(), bar.downgrade());
            let count = move || {
                let positions =
                    |entry: &Entry| arguments.scope(entry).plies(&entry.record.game).count() as u64;
                let total =
                    arguments.share_of(inputs).filter_map(|(_, found)| found.entry().map(positions)).sum();
                bar.upgrade().inspect(|bar| progress::set_total(bar, "positions", Some(total)));
            };
            _ = thread::Builder::new().spawn(count);
        }
        bar
    }
}

impl AnalysisFormat {
    fn write(self, analysis: &Analysis) -> String {
        match self {
            Self::Table => analysis.to_table(),
            Self::Json => analysis.to_json(),
            Self::Otg => analysis.to_record().write(RecordFormat::Otg),
            Self::Pgn => analysis.to_record().write(RecordFormat::Pgn),
            Self::Html => analysis.to_html(),
        }
    }

    fn extension(self) -> &'static str {
        ["txt", "json", "otg", "pgn", "html"][self as usize]
    }
}
