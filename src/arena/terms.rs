use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::adjudication::Adjudication;
use super::openings::Source;
use super::players::Contestant;
use super::schedule::{Format, Schedule};
use crate::files::Shard;

/// Everything that decides what a numbered game is. The length of the match, the number of games at once and
/// the stopping rule are not part of it, so they may change when it is resumed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Terms {
    /// The full rules string.
    pub rules: String,
    pub format: Format,
    pub engines: Vec<Contestant>,
    pub openings: Source,
    pub adjudication: Adjudication,
    pub shard: Shard,
}

impl Terms {
    pub(super) fn schedule(&self) -> Schedule {
        Schedule::new(self.format, self.engines.len())
    }

    /// The games in a round: two for each pairing.
    pub(crate) fn games_per_round(&self) -> u32 {
        2 * self.schedule().pairings().len() as u32
    }

    /// The first thing that `self` has otherwise than `other`, as in `engines[0].name is "a", not "b"`.
    pub(super) fn difference(&self, other: &Self) -> Option<String> {
        let value = |terms| serde_json::to_value(terms).expect("terms are plain data");
        let difference = difference(String::new(), &value(self), &value(other))?;
        Some(difference.trim_start_matches('.').replace(char::is_control, " "))
    }
}

fn difference(path: String, ours: &Value, theirs: &Value) -> Option<String> {
    match (ours, theirs) {
        _ if ours == theirs => None,
        (Value::Object(ours), Value::Object(theirs)) if ours.keys().eq(theirs.keys()) => {
            ours.iter().find_map(|(key, value)| difference(format!("{path}.{key}"), value, &theirs[key]))
        }
        (Value::Array(ours), Value::Array(theirs)) if ours.len() == theirs.len() => (0..ours.len())
            .find_map(|index| difference(format!("{path}[{index}]"), &ours[index], &theirs[index])),
        _ => Some(format!("{path} is {ours}, not {theirs}")),
    }
}
