//! What the user of an adapter learns: events on standard output, and the whole exchange in a log.

use std::fmt;
use std::io::{self, Write};

use anyhow::Result;
use serde::Serialize;

use super::Log;
use crate::app::files::json_line;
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
pub(super) enum HostEvent {
    Connected {
        address: String,
    },
    Disconnected {
        cause: String,
        retry_seconds: u64,
    },
    /// No offer in the lobby suits.
    Seeking {
        wanted: String,
        other_offers: usize,
    },
    Waiting {
        game: u64,
    },
    /// The game that was waited for will not be played.
    Missed {
        game: u64,
        cause: String,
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
    /// The server no longer has the game, and has given no result.
    Gone {
        game: u64,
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
    pub(super) fn tell(&self, event: &HostEvent) {
        _ = writeln!(io::stdout(), "{}", if self.json { json_line(event) } else { event.to_string() });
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

impl HostEvent {
    pub(super) fn moved(game: Option<u64>, step: Move) -> Self {
        Self::Move { game, r#move: step.to_string() }
    }

    /// With no winner, the game is drawn.
    pub(super) fn ended(game: Option<u64>, winner: Option<Side>) -> Self {
        Self::Result { game, winner: Some(winner_word(winner)) }
    }
}

impl fmt::Display for HostEvent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Self::Waiting { game }
        | Self::Missed { game, .. }
        | Self::Playing { game, .. }
        | Self::Gone { game }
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
            Self::Seeking { wanted, other_offers } => {
                write!(f, "waiting for an offer of {wanted}; offers passed over: {other_offers}")
            }
            Self::Missed { cause, .. } => write!(f, "{cause}"),
            Self::Gone { .. } => write!(f, "gone from the server, with no result"),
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
