//! A contest as one line of JSON.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::{Contest, Humans};
use crate::app::files::version_of;
use crate::notation::json_error;
use crate::rules::{Game, winner_word};

const VERSION: u64 = 1;

/// A field that is not known is refused, since the next save would drop it.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Save {
    version: u64,
    side: Humans,
    level: String,
    seed: Option<u64>,
    rules: String,
    /// The position before the first move.
    fen: String,
    moves: Vec<String>,
}

#[derive(Serialize)]
struct Status {
    #[serde(flatten)]
    save: Save,
    winner: Option<String>,
    reason: Option<String>,
}

impl Contest {
    pub(super) fn to_save(&self) -> Result<String> {
        Ok(serde_json::to_string(&self.save())? + "\n")
    }

    /// The save's fields, and the result if there is one.
    pub(crate) fn to_json(&self) -> Result<String> {
        let ending = self.ending();
        let winner = ending.map(|ending| winner_word(ending.winner()));
        let reason = ending.map(|ending| ending.reason());
        Ok(serde_json::to_string(&Status { save: self.save(), winner, reason })?)
    }

    pub(super) fn from_save(text: &str) -> Result<Self> {
        let version = version_of(text).map_err(json_error).context("it is damaged")?;
        ensure!(
            version == VERSION,
            "it is a save of version {version}, and this Hnefi reads version {VERSION}"
        );
        Self::replay(text).context("it is damaged")
    }

    fn replay(text: &str) -> Result<Self> {
        let save: Save = serde_json::from_str(text).map_err(json_error)?;
        let rules = save.rules.parse().context("its rules")?;
        let mut game = Game::from_fen(&rules, &save.fen).context("its first position")?;
        for (number, text) in (1..).zip(&save.moves) {
            let step = text.parse().with_context(|| format!("move {number}"))?;
            game.play(step).with_context(|| format!("move {number}, {step}"))?;
        }
        Ok(Self { game, humans: save.side, level: save.level.parse()?, seed: save.seed, is_resigned: false })
    }

    fn save(&self) -> Save {
        Save {
            version: VERSION,
            side: self.humans,
            level: self.level.to_string(),
            seed: self.seed,
            rules: self.game.rules().to_string(),
            fen: self.game.first_setup().fen(),
            moves: self.game.moves().iter().map(ToString::to_string).collect(),
        }
    }
}
