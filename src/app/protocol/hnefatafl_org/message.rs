//! The few of the server's lines that matter to a player.

use anyhow::{Result, bail};
use serde::Deserialize;

use super::GameId;
use super::lobby::Changes;
use crate::app::protocol::read_json;
use crate::board::Side;
use crate::notation::line_reader::InputLine;
use crate::notation::{Excerpt, split_word};

#[derive(Debug)]
pub(super) enum Message {
    /// The server's release, as in `6.4.1`.
    Release(String),
    /// Every ping has been answered.
    CaughtUp,
    /// Our offer, or our wish to take someone else's, now waits for the opponent.
    Posted(GameId),
    Challenged(GameId),
    /// The offer that we asked for does not exist.
    OfferGone,
    /// It does not say which game.
    Started,
    /// After a login it comes for every unfinished game, whoever is to move.
    Prompt(GameId),
    Game(Box<GameState>),
    /// It does not say in which game.
    MoveRefused,
    Won(GameId, Side),
    /// It does not say which game.
    Drawn,
    /// To decline a draw makes the server forget the game. It does not say which, and the lobby goes on listing it.
    Deleted,
    Lobby(Changes),
}

#[derive(Debug, Deserialize)]
pub(super) struct GameState {
    pub id: GameId,
    pub attackers: String,
    pub defenders: String,
    pub dim: u8,
    /// As in `d1-d3 e5-e2 g3-e3xe2`.
    pub moves: String,
    pub time_control: Option<TimeControl>,
    pub time_remaining_ms: Option<TimesLeft>,
}

#[derive(Debug, Deserialize)]
pub(super) struct TimeControl {
    /// In seconds.
    pub increment_length: i64,
}

#[derive(Debug, Deserialize)]
pub(super) struct TimesLeft {
    pub attackers: i64,
    pub defenders: i64,
}

/// A game ends in its whole chat, which anyone can make as long as they like.
pub(super) fn without_chat(line: InputLine) -> InputLine {
    // Quotes within a JSON string are escaped, so only the key can match.
    match line.text.split_once(r#","messages":"#) {
        Some((game, _)) if game.starts_with("= resume_game_json ") => {
            InputLine { text: format!("{game}}}"), fault: None }
        }
        _ => line,
    }
}

impl Message {
    /// Most lines are the lobby's, and give `None` even if they are malformed or too long.
    pub(super) fn read(line: &InputLine) -> Result<Option<Self>> {
        let (mark, rest) = split_word(&line.text);
        let (verb, text) = split_word(rest);
        let (first, second) = split_word(text);
        let id = first.parse().ok();
        Ok(match (mark, verb) {
            ("=", "resume_game_json") => match line.fault {
                Some(fault) => bail!("the server's game cannot be read: {fault}"),
                None => Some(Self::Game(read_json(text, "the server's game")?)),
            },
            ("=", "ping") => Some(Self::CaughtUp),
            ("=", "new_game" | "join_game_pending") => id.map(Self::Posted),
            ("=", "challenge_requested") => id.map(Self::Challenged),
            ("=", "join_game") => Some(Self::Started),
            ("=", "game_over") if second == "attacker_wins" => id.map(|id| Self::Won(id, Side::Attackers)),
            ("=", "game_over") if second == "defender_wins" => id.map(|id| Self::Won(id, Side::Defenders)),
            ("=", "draw") if text == "accept" => Some(Self::Drawn),
            ("=", "draw") if text == "decline" => Some(Self::Deleted),
            ("version", release) => Some(Self::Release(release.to_owned())),
            ("=", "games_updated") => Changes::from_json(text).map(Self::Lobby),
            ("=", "initialize_display") => Some(Self::Lobby(Changes::from_ron(text))),
            ("game", id) if first == "generate_move" => id.parse().ok().map(Self::Prompt),
            ("?", "game") => Some(Self::MoveRefused),
            ("?", "join_game_pending") => Some(Self::OfferGone),
            ("?", "new_game" | "resume_game_json") => {
                bail!("the server refused a request: {}", Excerpt::of_message(rest))
            }
            _ => None,
        })
    }
}
