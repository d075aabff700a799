//! Results as JSON Lines: the terms of the match, then a line for each game.

mod lines;
mod merge;
mod ownership;
mod pgn_file;
mod plan;
mod reader;
mod store;

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

pub(crate) use merge::{Gaps, merge};
pub(crate) use pgn_file::PgnFile;
pub(crate) use plan::MatchPlan;
pub(crate) use store::{Existing, Store, recall};

use super::openings::Opening;
use super::statistics::Scoreboard;
use super::terms::Terms;
use crate::app::files::versioned;
use crate::board::Side;

/// Goes up only when a line changes in a way that an older reader would misread.
const VERSION: u64 = 1;

const RESULTS_FILE: &str = "results.jsonl";
const PLAN_FILE: &str = "hnefi-match.json";
const GAMES_DIRECTORY: &str = "games";

fn record_path(directory: &Path, game: u32) -> PathBuf {
    directory.join(GAMES_DIRECTORY).join(format!("{game:07}.otg"))
}

/// A line to write.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(crate) enum ResultsLine<'a> {
    Match(&'a Terms),
    Game(&'a GameResult),
    Summary(&'a Scoreboard),
    Plan(&'a MatchPlan),
}

impl ResultsLine<'_> {
    /// With its line feed, so that one write can carry it whole.
    pub(crate) fn to_json(self) -> String {
        versioned(VERSION, &self) + "\n"
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct GameResult {
    pub number: u32,
    pub attackers: String,
    pub defenders: String,
    pub winner: Winner,
    pub ending: EndedBy,
    pub reason: String,
    /// What the loser did, if it forfeited.
    pub detail: Option<String>,
    pub plies: usize,
    /// The time that the attackers took over their moves.
    pub attackers_ms: u64,
    pub defenders_ms: u64,
    pub opening: Opening,
    /// Equal for games in which the engines made the same moves from the same position. Older results lack it.
    pub fingerprint: Option<String>,
}

impl GameResult {
    /// Who forfeited and how, as in "new ended (exit status: 3)".
    pub(crate) fn forfeit(&self) -> Option<String> {
        let loser = if self.winner == Winner::Attackers { &self.defenders } else { &self.attackers };
        self.detail.as_ref().map(|detail| format!("{loser} {detail}"))
    }
}

/// A draw is spelled out, so that a line that has lost this field is not taken for one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Winner {
    Attackers,
    Defenders,
    Draw,
}

impl Winner {
    pub(super) fn of(side: Option<Side>) -> Self {
        match side {
            Some(Side::Attackers) => Self::Attackers,
            Some(Side::Defenders) => Self::Defenders,
            None => Self::Draw,
        }
    }
}

/// The kinds of reason for which a game ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum EndedBy {
    /// Any rule but repetition.
    Rules,
    Repetition,
    Adjudication,
    Forfeit,
}
