//! The command line: clap definitions and terminal output, a file for each subcommand.

mod analyze;
mod balance;
mod bench;
mod completions;
mod convert;
mod dashes;
mod destination;
mod host;
mod host_online;
mod inputs;
mod match_arguments;
mod match_arrangement;
mod match_command;
mod match_spellings;
mod match_tables;
mod network_choice;
mod perft;
mod play;
mod progress;
#[cfg(feature = "tune")]
mod spsa;
mod threads;
mod train;
#[cfg(feature = "tune")]
mod tune;
mod values;
mod variants;

use std::env;
use std::ffi::OsString;
use std::io::{self, Write};
use std::iter;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use clap::error::ErrorKind;
use clap::{Args, CommandFactory, Parser, Subcommand};

use crate::app::protocol::uci;
use crate::cpu::{self, CpuTier};
use crate::rules::{Game, Rules};

/// An engine for Hnefatafl and the other tafl games.
///
/// With no subcommand it speaks UCI and UGI on standard input and output; type `help` there for the commands.
#[derive(Debug, Parser)]
#[command(name = "hnefi", version)]
struct Cli {
    #[command(flatten)]
    common: Common,
    #[command(subcommand)]
    command: Option<Tool>,
}

/// What every subcommand takes.
#[derive(Debug, Args)]
struct Common {
    /// A preset's name or a rules string [default: hnefatafl, unless the subcommand says otherwise]
    #[arg(long, global = true, value_name = "NAME|RULES")]
    variant: Option<String>,
    /// Write a subcommand's results as JSON Lines
    #[arg(long, global = true)]
    json: bool,
    /// What starts the program, if that is not this process's executable.
    #[arg(skip)]
    launcher: Option<PathBuf>,
}

impl Common {
    fn rules(&self) -> anyhow::Result<Rules> {
        self.variant.as_deref().map_or_else(|| Ok(Rules::default()), str::parse).context("--variant")
    }

    /// For a subcommand that has a default of its own.
    fn rules_or(&self, preset: &str) -> anyhow::Result<Rules> {
        self.variant.as_deref().unwrap_or(preset).parse().context("--variant")
    }

    /// The format that `--to` or `--json` asks for.
    fn format<F: PartialEq>(&self, to: Option<F>, json: F) -> Option<F> {
        match to {
            Some(other) if self.json && other != json => refuse("--json and --to ask for different formats"),
            _ if self.json => Some(json),
            _ => to,
        }
    }
}

/// A game at the position that `--fen` gives.
fn game_at(rules: &Rules, fen: Option<&str>) -> anyhow::Result<Game> {
    match fen.map(str::trim) {
        None | Some("startpos") => Ok(Game::new(rules)),
        Some(fen) => Game::from_fen(rules, fen).context("--fen"),
    }
}

fn print(text: &str) -> anyhow::Result<()> {
    io::stdout().write_all(text.as_bytes()).context("cannot write the output")
}

/// Ends the program as clap does for any other bad usage.
fn refuse(message: &str) -> ! {
    clap::Error::raw(ErrorKind::ValueValidation, format!("{message}\n")).exit()
}

#[derive(Debug, Subcommand)]
enum Tool {
    Analyze(analyze::Analyze),
    Balance(balance::Balance),
    Bench(bench::Bench),
    Completions(completions::Completions),
    Convert(convert::Convert),
    Host(Box<host::Host>),
    Match(Box<match_arguments::Match>),
    Perft(perft::Perft),
    Play(play::Play),
    Train(train::Train),
    Variants(variants::Variants),
    #[cfg(feature = "tune")]
    Tune(tune::Tune),
    #[cfg(feature = "tune")]
    Spsa(Box<spsa::Tuning>),
}

/// Runs the `hnefi` program on the process's arguments. It is public only for the binary to call.
pub fn run() -> ExitCode {
    run_with(None, env::args_os().collect())
}

/// The same inside an interpreter, whose own path and arguments are not the program's. `launcher` is the absolute
/// path of the script that calls this. It may end the process.
pub fn run_as(launcher: PathBuf, arguments: Vec<OsString>) -> ExitCode {
    run_with(Some(launcher), iter::once("hnefi".into()).chain(arguments).collect())
}

/// The first word is the program's name.
fn run_with(launcher: Option<PathBuf>, words: Vec<OsString>) -> ExitCode {
    cpu::spare_address_space();
    let mut cli = Cli::try_parse_from(&words).unwrap_or_else(|error| {
        let arguments: Vec<_> =
            words.iter().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
        dashes::explain(error, Cli::command(), &arguments).exit()
    });
    cli.common.launcher = launcher;
    let Err(error) = cli.run() else { return ExitCode::SUCCESS };
    // A reader such as `head` that has seen enough is no failure.
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    _ = writeln!(io::stderr(), "error: {error:#}");
    ExitCode::FAILURE
}

impl Cli {
    fn run(self) -> anyhow::Result<()> {
        CpuTier::requested()?;
        match self.command {
            None if self.common.json => refuse("--json is for a subcommand: the protocol has no JSON form"),
            None => Ok(uci::serve(self.common.rules()?)?),
            Some(Tool::Analyze(command)) => command.run(&self.common),
            Some(Tool::Balance(command)) => command.run(&self.common),
            Some(Tool::Bench(command)) => command.run(&self.common),
            Some(Tool::Completions(command)) => command.run(&self.common),
            Some(Tool::Convert(command)) => command.run(&self.common),
            Some(Tool::Host(command)) => command.run(&self.common),
            Some(Tool::Match(command)) => command.run(&self.common),
            Some(Tool::Perft(command)) => command.run(&self.common),
            Some(Tool::Play(command)) => command.run(&self.common),
            Some(Tool::Train(command)) => command.run(&self.common),
            Some(Tool::Variants(command)) => command.run(&self.common),
            #[cfg(feature = "tune")]
            Some(Tool::Tune(command)) => command.run(),
            #[cfg(feature = "tune")]
            Some(Tool::Spsa(command)) => command.run(&self.common),
        }
    }
}
