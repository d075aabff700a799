//! What the user of an adapter learns: events on standard output, and the whole exchange in a log.

use std::fmt;
use std::io::{self, Write};

use anyhow::Result;
use serde::Serialize;

use super::Log;
use crate::board::{Move, Side};
use crate::rules::winner_word;

#[derive(Debug)]
pub(crate) struct Journal {
    pub log: Option<Log>,
    pub json: bool,
}

/// `game` is its number on a server that has many.
#[derive(Debug, Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(super) enum Event {
    Connected {
        address: String,
    },
    Disconnected {
        cause: String,
        retry_seconds: u64,
    },
    Waiting {
        game: u64,
    },
    Playing {
        game: u64,
        side: String,
        opponent: String,
    },
    Move {
        game: Option<u64>,
        r#move: String,
    },
    Abandoned {
        game: u64,
        cause: String,
    },
    /// The winner is unknown if the game ended while the connection was down.
    Result {
        game: Option<u64>,
        winner: Option<String>,
    },
}

impl Journal {
    pub(super) fn received(&self, text: &str) {
        self.write('>', text);
    }

    pub(super) fn sent(&self, text: &str) {
        self.write('<', text);
    }

    /// A closed output is no reason to forfeit a game, so a failure here is ignored.
    pub(super) fn tell(&self, event: &Event) {
        let json = || serde_json::to_string(event).expect("an event is plain data");
        _ = writeln!(io::stdout(), "{}", if self.json { json() } else { event.to_string() });
    }

    /// Fails if a line could not be logged.
    pub(crate) fn check(&self) -> Result<()> {
        self.log.as_ref().map_or(Ok(()), Log::check)
    }

    fn write(&self, mark: char, text: &str) {
        if let Some(log) = &self.log {
            log.write("hnefi", mark, text);
        }
    }
}

impl Event {
    pub(super) fn moved(game: Option<u64>, step: Move) -> Self {
        Self::Move { game, r#move: step.to_string() }
    }

    /// With no winner, the game is drawn.
    pub(super) fn ended(game: Option<u64>, winner: Option<Side>) -> Self {
        Self::Result { game, winner: Some(winner_word(winner)) }
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Self::Waiting { game }
        | Self::Playing { game, .. }
        | Self::Abandoned { game, .. }
        | Self::Move { game: Some(game), .. }
        | Self::Result { game: Some(game), .. } = self
        {
            write!(f, "game {game}: ")?;
        }
        match self {
            Self::Connected { address } => write!(f, "connected to {address}"),
            Self::Disconnected { cause, retry_seconds } => {
                write!(f, "{cause}; trying again in {retry_seconds} s")
            }
            Self::Waiting { .. } => write!(f, "waiting for the opponent to agree"),
            Self::Playing { side, opponent, .. } => {
                write!(f, "playing the {side} against {}", opponent.escape_debug())
            }
            Self::Move { r#move: step, .. } => write!(f, "played {step}"),
            Self::Abandoned { cause, .. } => write!(f, "abandoned: {cause}"),
            Self::Result { winner, .. } => match winner.as_deref() {
                None => write!(f, "ended while the connection was down"),
                Some("draw") => write!(f, "drawn"),
                Some(side) => write!(f, "the {side} won"),
            },
        }
    }
}
