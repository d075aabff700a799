//! The command line of `hnefi match`.

use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, value_parser};

use super::values::{Cores, parse_games};
use crate::app::arena::{
    Adjudication, Contestant, DrawRule, Existing, MAX_GAMES, MAX_PLIES, Recipe, WinRule,
};
use crate::app::files::Shard;

pub(super) const MAX_CONCURRENCY: u16 = 1024;
const DEFAULT_OPENING_PLIES: u32 = 4;

const ENGINE_HELP: &str = "\
An engine and its settings; give two or more

cmd=COMMAND        The program, and any arguments, quoted as for a shell
args=ARGUMENTS     More arguments
name=NAME          Its name in the results
dir=DIRECTORY      Where it runs
proto=PROTOCOL     uci, ugi, opentafl or bologna
option.NAME=VALUE  One of its own options
tc=10+0.1          A clock and its increment, in seconds; also 40/60, 1:30+1 or inf
movetime=MS, st=S  A fixed time for each move
nodes=N, depth=N   Limits on each search
margin=MS          The overrun allowed: 0 with tc, 250 with movetime; also timemargin
ponder             It thinks in its opponent's time
ready-timeout=10   Seconds to answer anything but go
move-timeout=300   Seconds for a move that has no time limit
rules=trust        It plays the match's rules, though its settings name others

For limited engines:
go=movetime             Send a share of the clock as movetime
position=since-capture  Send the FEN after the last capture, then the moves
fen-fields=2            Leave the count of plies out of a FEN
restart=on              Start a new process for each game";

const EXAMPLES: &str = "\
Examples:
  hnefi match --engine cmd=./new --engine cmd=./old --each tc=10+0.1 --sprt 0,5 -j 4 --out test
  hnefi match --out test --resume
  hnefi match --report test";

/// The flags that only playing needs.
const PLAY_FLAGS: [&str; 25] = [
    "engine",
    "each",
    "games",
    "rounds",
    "affinity",
    "pgnout",
    "allow_changes",
    "concurrency",
    "gauntlet",
    "shard",
    "openings",
    "seed",
    "opening_plies",
    "opening_nodes",
    "opening_margin",
    "opening_extra",
    "max_plies",
    "win_score",
    "win_moves",
    "draw_score",
    "draw_moves",
    "draw_after",
    "out",
    "existing",
    "log",
];

/// Referee a match or a tournament between any engines
#[derive(Args, Debug)]
#[command(after_help = EXAMPLES)]
pub(super) struct Match {
    #[command(flatten)]
    pub engines: Engines,
    /// Games for each pairing, an even number [default: 100; with --sprt, until the test ends]
    #[arg(long, value_name = "N", value_parser = parse_games)]
    pub games: Option<u32>,
    /// Openings for each pairing, of two games each
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_GAMES / 2)))]
    pub rounds: Option<u32>,
    /// fastchess's flag for what is always done: each opening is played from both sides.
    #[arg(long = "repeat", hide = true)]
    _repeat: bool,
    /// Likewise: an engine that crashes is restarted.
    #[arg(long = "recover", hide = true)]
    _recover: bool,
    /// Games at once [default: 1]
    #[arg(long, short = 'j', value_name = "N")]
    #[arg(value_parser = value_parser!(u16).range(1..=i64::from(MAX_CONCURRENCY)))]
    pub concurrency: Option<u16>,
    /// Pin each game's engines to cores of their own, from a list such as 0,2-5 or else from all (Linux)
    #[arg(long, visible_alias = "use-affinity", value_name = "CORES")]
    pub affinity: Option<Option<Cores>>,
    /// The first engine meets each of the others, and they do not meet
    #[arg(long, requires = "engine")]
    pub gauntlet: bool,
    /// Play only share I of N
    #[arg(long, value_name = "I/N", conflicts_with = "sprt", requires = "engine")]
    pub shard: Option<Shard>,

    /// Take the openings from a file of games or positions; also file=FILE order=random plies=N
    #[arg(long, value_name = "FILE", num_args = 1.., help_heading = "Openings")]
    #[arg(conflicts_with_all = ["opening_nodes", "opening_margin", "opening_extra"])]
    pub openings: Vec<PathBuf>,
    /// Seeds the generated openings [default: 0], or shuffles a file's
    #[arg(long, value_name = "N", help_heading = "Openings")]
    pub seed: Option<u64>,
    /// Random moves in a generated opening [default: 4], or the most to take from each of a file's
    #[arg(long, value_name = "N", help_heading = "Openings")]
    #[arg(value_parser = value_parser!(u32).range(1..=100))]
    pub opening_plies: Option<u32>,
    /// Nodes of the search that screens an opening for balance; 0 for no screening
    #[arg(long, value_name = "N", default_value_t = 5000, requires = "engine", help_heading = "Openings")]
    #[arg(value_parser = value_parser!(u64).range(..=10_000_000))]
    opening_nodes: u64,
    /// The greatest score, either way, that passes for balanced
    #[arg(long, value_name = "CP", default_value_t = 50, requires = "engine", help_heading = "Openings")]
    opening_margin: u32,
    /// The most turns to add to an opening until it is balanced, for rules that favour one side
    #[arg(long, value_name = "N", default_value_t = 0, requires = "engine", help_heading = "Openings")]
    #[arg(value_parser = value_parser!(u32).range(..=100))]
    opening_extra: u32,

    /// Draw a game at this length
    #[arg(
        long,
        value_name = "N",
        default_value_t = 1000,
        requires = "engine",
        help_heading = "Adjudication"
    )]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(MAX_PLIES)))]
    max_plies: u32,
    /// Award a game once both engines put one side this far ahead
    #[arg(long, value_name = "CP", requires = "engine", help_heading = "Adjudication")]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    win_score: Option<u32>,
    /// For this many moves each in a row
    #[arg(
        long,
        value_name = "N",
        default_value_t = 4,
        requires = "win_score",
        help_heading = "Adjudication"
    )]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    win_moves: u32,
    /// Draw a game once both engines score it within this of zero
    #[arg(long, value_name = "CP", requires = "engine", help_heading = "Adjudication")]
    draw_score: Option<u32>,
    /// For this many moves each in a row
    #[arg(
        long,
        value_name = "N",
        default_value_t = 10,
        requires = "draw_score",
        help_heading = "Adjudication"
    )]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    draw_moves: u32,
    /// But not before this ply, counting on from an opening's FEN
    #[arg(
        long,
        value_name = "N",
        default_value_t = 80,
        requires = "draw_score",
        help_heading = "Adjudication"
    )]
    draw_after: u32,

    /// Stop once the first of two engines is shown to be ELO0 or ELO1 stronger; also elo0=0 elo1=5
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true, help_heading = "SPRT")]
    pub sprt: Option<String>,
    /// The words after the first of `--sprt`. A flag whose value may begin with a hyphen can take only one.
    #[arg(hide = true)]
    pub sprt_words: Vec<String>,
    /// The chance of accepting ELO1 when ELO0 is true [default: 0.05]
    #[arg(long, value_name = "P", requires = "sprt", help_heading = "SPRT")]
    pub alpha: Option<f64>,
    /// The chance of accepting ELO0 when ELO1 is true [default: 0.05]
    #[arg(long, value_name = "P", requires = "sprt", help_heading = "SPRT")]
    pub beta: Option<f64>,

    /// Keep the results and the games' records in this directory
    #[arg(long, value_name = "DIR", help_heading = "Output")]
    pub out: Option<PathBuf>,
    /// Continue the match in --out, if there is one; without --engine, as it was last run
    #[arg(long, group = "existing", requires = "out", help_heading = "Output")]
    resume: bool,
    /// Continue it even though an engine's program or another of its files has changed
    #[arg(long, requires = "resume", help_heading = "Output")]
    allow_changes: bool,
    /// Discard the match in --out, if there is one
    #[arg(long, group = "existing", requires = "out", help_heading = "Output")]
    overwrite: bool,
    /// Append each game to this file as PGN; also file=FILE
    #[arg(long, value_name = "FILE", num_args = 1.., help_heading = "Output")]
    pub pgnout: Vec<PathBuf>,
    /// Append every line to and from the engines to this file
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub log: Option<PathBuf>,
    /// Play nothing, but merge and show the results in these directories or files
    #[arg(long, value_name = "PATH", num_args = 1.., help_heading = "Output")]
    #[arg(conflicts_with_all = PLAY_FLAGS)]
    pub report: Vec<PathBuf>,
}

impl Match {
    pub(super) fn recipe(&self) -> Recipe {
        Recipe {
            seed: self.seed.unwrap_or(0),
            plies: self.opening_plies.unwrap_or(DEFAULT_OPENING_PLIES),
            nodes: self.opening_nodes,
            margin: self.opening_margin,
            extra_turns: self.opening_extra,
        }
    }

    pub(super) fn adjudication(&self) -> Adjudication {
        let draw_rule = |score| DrawRule { score, moves: self.draw_moves, after_plies: self.draw_after };
        Adjudication {
            max_plies: self.max_plies,
            win: self.win_score.map(|score| WinRule { score, moves: self.win_moves }),
            draw: self.draw_score.map(draw_rule),
        }
    }

    pub(super) fn existing(&self) -> Existing {
        match (self.resume, self.overwrite) {
            (true, _) => Existing::Resume { allows_changes: self.allow_changes },
            (_, true) => Existing::Overwrite,
            _ => Existing::Refuse,
        }
    }
}

/// `--engine` and `--each`. Derived code could not tell one `--engine`'s words from the next's.
#[derive(Debug)]
pub(super) struct Engines(pub Vec<Contestant>);

impl Args for Engines {
    fn augment_args(command: Command) -> Command {
        let settings =
            |name| Arg::new(name).long(name).value_name("KEY=VALUE").num_args(1..).action(ArgAction::Append);
        let engine = settings("engine").required_unless_present_any(["report", "resume"]);
        command
            .arg(
                engine
                    .help("An engine, as in cmd=./hnefi tc=10+0.1; --help lists the keys")
                    .long_help(ENGINE_HELP),
            )
            .arg(
                settings("each").requires("engine").help("Settings for every engine, which its own override"),
            )
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Engines {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let Some(engines) = matches.get_occurrences::<String>("engine") else { return Ok(Self(Vec::new())) };
        let engines: Vec<Vec<_>> = engines.map(|settings| settings.cloned().collect()).collect();
        let shared: Vec<_> = matches.get_many::<String>("each").into_iter().flatten().cloned().collect();
        let contestants = Contestant::parse_all(&shared, &engines);
        contestants
            .map(Self)
            .map_err(|error| clap::Error::raw(ErrorKind::ValueValidation, format!("{error:#}")))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|engines| *self = engines)
    }
}
