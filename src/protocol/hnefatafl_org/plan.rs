use serde_json::json;

use super::message::GameId;
use crate::board::Side;

/// The new games to play, one after another.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Plan {
    /// Without a number of games, it never ends.
    Offer {
        offer: Offer,
        games: Option<u32>,
    },
    Join(GameId),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Offer {
    /// Without one, the sides alternate.
    pub side: Option<Side>,
    pub size: u8,
    pub seconds: u32,
    pub increment_seconds: u32,
    pub is_rated: bool,
}

impl Plan {
    /// The command that seeks the next game, if another is wanted.
    pub(super) fn request(self, started: u32) -> Option<String> {
        match self {
            Self::Join(id) => (started == 0).then(|| format!("join_game_pending {id}")),
            Self::Offer { games, .. } if games.is_some_and(|games| started >= games) => None,
            Self::Offer { offer, .. } => {
                let side = offer.side.unwrap_or(Side::ALL[started as usize % 2]);
                let milliseconds = 1000 * u64::from(offer.seconds);
                let clock =
                    json!({"add_seconds": offer.increment_seconds, "milliseconds_left": milliseconds});
                let terms = json!({
                    "role": if side == Side::Attackers { "Attacker" } else { "Defender" },
                    "rated": offer.is_rated,
                    "time_settings": {"Timed": clock},
                    "board_size": offer.size,
                });
                Some(format!("new_game {terms}"))
            }
        }
    }
}
