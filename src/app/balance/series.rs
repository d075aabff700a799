//! The games of one rule set at one strength.

use serde::{Deserialize, Serialize};

use crate::board::Side;
use crate::rules::Game;

/// What the reason is called when the rules have not ended a game.
pub(super) const DEAD: &str = "dead";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Series {
    #[serde(flatten)]
    pub terms: SeriesTerms,
    /// In the order of their openings.
    pub games: Vec<Finish>,
}

/// Everything that decides a numbered game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct SeriesTerms {
    /// The full rules string.
    pub rules: String,
    /// The program's version.
    pub engine: String,
    /// The network's fingerprint, or `None` for the formula.
    pub network: Option<u32>,
    pub nodes: u64,
    pub max_plies: u32,
    pub seed: u64,
}

/// How a game ended.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Finish {
    /// For the attackers: 1, 0 or −1.
    pub result: i8,
    pub reason: String,
    pub plies: usize,
}

impl Finish {
    pub(super) fn of(game: &Game) -> Self {
        let winner = game.outcome().and_then(|outcome| outcome.winner);
        Self {
            result: winner.map_or(0, |side| if side == Side::Attackers { 1 } else { -1 }),
            reason: game.outcome().map_or(DEAD.to_owned(), |outcome| outcome.reason.to_string()),
            plies: game.moves().len(),
        }
    }

    pub(super) fn winner(&self) -> Option<Side> {
        (self.result != 0).then_some(if self.result > 0 { Side::Attackers } else { Side::Defenders })
    }
}
