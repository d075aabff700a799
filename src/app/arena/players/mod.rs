//! Engines as the referee sees them. A protocol is one implementation of [`Player`].

mod agreement;
mod bologna;
mod contestant;
mod launch;
mod limits;
mod opentafl;
mod process;
mod provenance;
mod settings;
mod streams;
mod tether;
mod uci;
pub(super) mod uci_info;
pub(super) mod uci_options;

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{fmt, iter};

use anyhow::{Context, Result};
use thiserror::Error;

pub(crate) use contestant::Contestant;
use contestant::Protocol;
pub(super) use limits::GameClock;
pub(crate) use limits::parse_seconds;
use process::Process;

use crate::app::protocol::Log;
use crate::board::{Move, Side};
use crate::rules::{Game, Rules};
use crate::search::Score;

/// A running engine. Dropping it ends its processes.
pub(super) trait Player {
    /// Has the engine forget the game before. The new game's number is for the log.
    fn new_game(&mut self, number: u32) -> Result<(), Failure>;

    /// Asks for a move. The clocks are the attackers' and the defenders', where they have one.
    fn choose(&mut self, game: &Game, clocks: [Option<GameClock>; 2]) -> Result<Reply, Failure>;

    /// Lets an engine that has just moved think on, if it is set to.
    fn ponder(&mut self, _game: &Game, _clocks: [Option<GameClock>; 2]) -> Result<(), Failure> {
        Ok(())
    }

    /// Tells the engine who won, if its protocol can.
    fn end_game(&mut self, _game: &Game, _winner: Option<Side>) {}

    /// Charges the engine with a fault that only the referee can see.
    fn blame(&mut self, fault: Fault, detail: String) -> Failure;
}

/// An engine's move, not yet checked against the rules.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reply {
    pub step: Move,
    pub elapsed: Duration,
    /// For the mover.
    pub score: Option<Score>,
    pub depth: Option<u32>,
}

/// Why there is no answer.
#[derive(Clone, Debug, Error)]
pub(super) enum Failure {
    /// The engine is at fault. The text says what it did, as in "exited with status 3".
    #[error("it {1}")]
    Fault(Fault, String),
    #[error("the match was stopped")]
    Stopped,
}

/// A way to forfeit a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    Crash,
    Hang,
    Flood,
    TimeLoss,
    IllegalMove,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Crash => "crash",
            Self::Hang => "hang",
            Self::Flood => "flood",
            Self::TimeLoss => "time-loss",
            Self::IllegalMove => "illegal-move",
        })
    }
}

/// What all the players of one run share.
#[derive(Debug)]
pub(crate) struct Controls {
    log: Option<Log>,
    stopped: AtomicBool,
}

impl Controls {
    pub(crate) fn new(log: Option<Log>) -> Self {
        Self { log, stopped: AtomicBool::new(false) }
    }

    /// Abandons the games in progress and starts no more.
    pub(crate) fn stop(&self) {
        self.stopped.store(true, Ordering::Relaxed);
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.stopped.load(Ordering::Relaxed)
    }

    /// Fails if a line could not be logged.
    pub(super) fn check_log(&self) -> Result<()> {
        self.log.as_ref().map_or(Ok(()), Log::check)
    }
}

/// Starts an engine and readies it for games under the rules. The court's number tells its log lines apart.
/// The side is that of its first game.
pub(super) fn start<'a>(
    contestant: &'a Contestant,
    rules: &Rules,
    side: Side,
    controls: &'a Controls,
    court: usize,
) -> Result<Box<dyn Player + 'a>> {
    let connect = || -> Result<Box<dyn Player + 'a>> {
        let spawn = |arguments: &[String]| Process::spawn(contestant, arguments, controls, court);
        let arguments = &contestant.command[1..];
        Ok(match contestant.protocol {
            Protocol::Uci | Protocol::Ugi => {
                Box::new(uci::UciPlayer::greet(spawn(arguments)?, contestant, rules)?)
            }
            Protocol::OpenTafl => {
                Box::new(opentafl::OpenTaflPlayer::greet(spawn(arguments)?, contestant, rules)?)
            }
            Protocol::Bologna => Box::new(bologna::BolognaPlayer::admit(spawn, contestant, rules, side)?),
        })
    };
    connect().with_context(|| format!("engine {} cannot start", contestant.name))
}

/// The game as it stood after this many moves, and after each later one.
fn positions_since(game: &Game, plies: usize) -> Vec<Game> {
    let earlier = |game: &Game| {
        let mut game = game.clone();
        (game.moves().len() > plies && game.undo().is_some()).then_some(game)
    };
    let mut positions: Vec<_> = iter::successors(Some(game.clone()), earlier).collect();
    positions.reverse();
    positions
}
