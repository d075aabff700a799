//! The match that says whether a new network is of any use.

use std::cmp::Ordering;
use std::fmt;

use anyhow::Result;
use serde_json::Value;

use super::{duel_in_json, duel_in_words};
use crate::app::train::{Duel, DuelResult};
use crate::engine::Evaluation;
use crate::eval::Network;
use crate::rules::Rules;

const PAIRS: u32 = 100;
const NODES: u64 = 3000;

pub(super) struct Verdict {
    opponent: &'static str,
    duel_result: DuelResult,
}

impl Verdict {
    /// `opponent` names the holder.
    pub(super) fn on(
        network: Network,
        holder: &Evaluation,
        opponent: &'static str,
        rule_sets: &[Rules],
        seed: u64,
    ) -> Result<Self> {
        let duel = Duel { rule_sets, pairs: PAIRS, nodes: NODES, seed };
        Ok(Self { opponent, duel_result: duel.play(&Evaluation::Network(network.into()), holder)? })
    }

    /// Adds its fields to a JSON object.
    pub(super) fn beside(&self, mut fields: Value) -> Value {
        fields["opponent"] = self.opponent.into();
        fields["match"] = duel_in_json(&self.duel_result);
        fields
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { opponent, duel_result } = self;
        let comparison = match duel_result.wins.cmp(&duel_result.losses) {
            _ if duel_result.is_lopsided() => {
                "One side wins nearly every game, so a match cannot tell it from"
            }
            _ if duel_result.is_in_doubt() => "It is about as strong as",
            Ordering::Greater => "It is stronger than",
            _ => "It is weaker than",
        };
        write!(f, "{comparison} {opponent}: {}", duel_in_words(duel_result))
    }
}
