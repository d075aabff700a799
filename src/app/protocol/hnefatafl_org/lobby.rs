//! The server's list of games, which holds the other players' offers.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use serde_json::Value;

use super::GameId;
use crate::board::Side;

/// A game that is on offer or under way.
#[derive(Debug)]
pub(super) struct Listing {
    pub id: GameId,
    /// By [`Side`].
    pub players: [Option<String>; 2],
    pub size: u8,
    pub is_rated: bool,
    /// Each side's time, if there is a clock.
    pub seconds: Option<u64>,
    has_begun: bool,
    is_over: bool,
}

impl Listing {
    /// The list comes in RON at the login and in JSON afterwards. `field` gives a bare value from either.
    fn read(field: impl Fn(&str) -> Option<String>) -> Option<Self> {
        let milliseconds = field("milliseconds_left").and_then(|text| text.parse::<u64>().ok());
        Some(Self {
            id: field("id")?.parse().ok()?,
            players: ["attacker", "defender"].map(&field),
            size: field("board_size")?.strip_prefix('_')?.parse().ok()?,
            is_rated: field("rated")? == "Yes",
            seconds: milliseconds.map(|time| time / 1000),
            has_begun: field("challenge_accepted")? == "true",
            is_over: field("game_over")? == "true",
        })
    }

    fn from_json(game: &Value) -> Option<Self> {
        Self::read(|key| match game.get(key).unwrap_or(&game["timed"]["Timed"][key]) {
            Value::Null => None,
            Value::String(text) => Some(text.clone()),
            value => Some(value.to_string()),
        })
    }

    /// Names hold no punctuation but `-` and `_`, so the text can be cut at the rest.
    fn from_ron(game: &str) -> Option<Self> {
        Self::read(|key| {
            let value = game.split([',', ')']).find_map(|part| part.strip_prefix(key)?.strip_prefix(':'))?;
            (value != "None").then(|| value.trim_start_matches("Some(").trim_matches('"').to_owned())
        })
    }

    /// The side that an offer leaves for an opponent.
    pub(super) fn open_side(&self) -> Option<Side> {
        match &self.players {
            [None, Some(_)] if !self.has_begun => Some(Side::Attackers),
            [Some(_), None] if !self.has_begun => Some(Side::Defenders),
            _ => None,
        }
    }

    /// A player keeps the seat that it asked for on an earlier connection.
    pub(super) fn has_room_for(&self, player: &str) -> bool {
        self.open_side().is_some() || !self.has_begun && self.seats(player)
    }

    pub(super) fn is_under_way(&self) -> bool {
        self.has_begun && !self.is_over
    }

    pub(super) fn seats(&self, player: &str) -> bool {
        self.players.iter().flatten().any(|name| name == player)
    }
}

/// A listing that cannot be read is left out.
#[derive(Debug)]
pub(super) struct Changes {
    pub listed: Vec<Listing>,
    pub removed: Vec<GameId>,
}

impl Changes {
    /// Reads `games_updated`.
    pub(super) fn from_json(text: &str) -> Option<Self> {
        #[derive(Deserialize)]
        struct Update {
            created: Vec<(Value, Value, Value)>,
            updated: BTreeMap<String, Value>,
            removed: Vec<GameId>,
        }
        let Update { created, updated, removed } = serde_json::from_str(text).ok()?;
        let games = created.iter().map(|entry| &entry.2).chain(updated.values());
        Some(Self { listed: games.filter_map(Listing::from_json).collect(), removed })
    }

    /// Reads `initialize_display`, as in `([(id:0,attacker:Some("a"),…),(id:1,…)],Users(…))`.
    pub(super) fn from_ron(text: &str) -> Self {
        let games = text.split_once(']').map_or("", |(games, _)| games).split("(id:").skip(1);
        let listed = games.filter_map(|game| Listing::from_ron(&format!("id:{game}"))).collect();
        Self { listed, removed: Vec::new() }
    }
}

#[derive(Default)]
pub(super) struct Lobby {
    listings: BTreeMap<GameId, Listing>,
    /// Offers that were asked for once. Whoever declined is not pestered.
    tried: BTreeSet<GameId>,
}

impl Lobby {
    /// A new connection brings the whole list again.
    pub(super) fn clear(&mut self) {
        self.listings.clear();
    }

    pub(super) fn apply(&mut self, changes: Changes) {
        self.listings.extend(changes.listed.into_iter().map(|listing| (listing.id, listing)));
        for id in &changes.removed {
            self.listings.remove(id);
            self.tried.remove(id);
        }
    }

    pub(super) fn get(&self, id: GameId) -> Option<&Listing> {
        self.listings.get(&id)
    }

    pub(super) fn count_offers(&self) -> usize {
        self.listings.values().filter(|game| game.open_side().is_some()).count()
    }

    /// The oldest game that suits and has not been picked before.
    pub(super) fn pick(&mut self, suits: impl Fn(&Listing) -> bool) -> Option<GameId> {
        let id = self.listings.values().find(|game| suits(game) && !self.tried.contains(&game.id))?.id;
        self.tried.insert(id);
        Some(id)
    }
}
