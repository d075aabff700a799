use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::GameId;
use super::bout;
use super::lobby::{Listing, Lobby};
use crate::board::Side;

/// The server keeps an offer of a day or more open after its maker has gone.
pub(crate) const MAX_SECONDS: u32 = 86_399;

/// The new games to play, one after another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OnlinePlan {
    pub source: Source,
    pub terms: Terms,
    /// Without a number, it never ends.
    pub games: Option<u32>,
    /// How long the maker of an offer has to agree to us.
    pub wait: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Offer {
        seconds: u32,
        increment_seconds: u32,
    },
    /// Any other player's offer on the same terms.
    Accept,
    /// One offer, whatever its terms.
    Join(GameId),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Terms {
    /// Without one, either side is accepted, and each is offered in turn.
    pub side: Option<Side>,
    pub size: u8,
    pub is_rated: bool,
}

impl OnlinePlan {
    pub(super) fn makes_offers(self) -> bool {
        matches!(self.source, Source::Offer { .. })
    }

    pub(super) fn is_done(self, started: u32) -> bool {
        self.games.is_some_and(|games| started >= games)
    }

    /// The command that seeks the next game, unless there is none to be had yet.
    pub(super) fn request(self, started: u32, player: &str, lobby: &mut Lobby) -> Result<Option<String>> {
        let id = match self.source {
            Source::Offer { seconds, increment_seconds } => {
                return Ok(Some(self.terms.offer(started, seconds, increment_seconds)));
            }
            Source::Accept => lobby.pick(|game| !game.seats(player) && self.terms.admit(game)),
            Source::Join(id) => {
                if let Some(game) = lobby.get(id) {
                    bout::preset(game.size).with_context(|| format!("game {id}"))?;
                    // The server would let us wait for a seat that does not exist.
                    ensure!(game.has_room_for(player), "game {id} is not on offer: it has no free seat");
                }
                Some(id)
            }
        };
        Ok(id.map(|id| format!("join_game_pending {id}")))
    }
}

impl Terms {
    /// The offers that [`admit`](Self::admit) takes, in words.
    pub(super) fn describe(self) -> String {
        let (rated, size) = (if self.is_rated { "a rated" } else { "an unrated" }, self.size);
        let side = self.side.map_or("either side".to_owned(), |side| format!("the {side}"));
        format!("{rated} game on {size}x{size}, as {side}, with a clock of under a day")
    }

    fn offer(self, started: u32, seconds: u32, increment_seconds: u32) -> String {
        let side = self.side.unwrap_or(Side::ALL[started as usize % 2]);
        let clock = json!({"add_seconds": increment_seconds, "milliseconds_left": 1000 * u64::from(seconds)});
        let terms = json!({
            "role": if side == Side::Attackers { "Attacker" } else { "Defender" },
            "rated": self.is_rated,
            "time_settings": {"Timed": clock},
            "board_size": self.size,
        });
        format!("new_game {terms}")
    }

    /// A slower game's maker may be away, and would keep the bot from any other for days.
    fn admit(self, game: &Listing) -> bool {
        game.open_side().is_some_and(|open| self.side.is_none_or(|side| side == open))
            && (game.size, game.is_rated) == (self.size, self.is_rated)
            && game.seconds.is_some_and(|seconds| seconds <= MAX_SECONDS.into())
    }
}
