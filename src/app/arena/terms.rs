use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::adjudication::Adjudication;
use super::openings::Source;
use super::players::Contestant;
use super::schedule::{Schedule, Tournament};
use crate::app::files::Shard;
use crate::rules::Rules;

/// The most that `max_plies` may be.
pub(crate) const MAX_PLIES: u32 = 50_000;

/// Everything that decides what a numbered game is. The length of the match, the number of games at once and
/// the stopping rule are not part of it, so they may change when it is resumed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Terms {
    /// The full rules string.
    pub rules: String,
    pub format: Tournament,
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

    pub(crate) fn parse_rules(&self) -> Result<Rules> {
        self.rules.parse().context("the match's rules")
    }

    /// Checks terms that were read from a file, and spells their rules as this release does.
    pub(super) fn checked(self) -> Result<Self> {
        Contestant::check_all(&self.engines)?;
        for engine in &self.engines {
            engine.check().with_context(|| format!("engine {}", engine.name))?;
        }
        let (Shard { index, count }, max_plies) = (self.shard, self.adjudication.max_plies);
        ensure!((1..=count).contains(&index), "there is no shard {index}/{count}");
        ensure!((1..=MAX_PLIES).contains(&max_plies), "max_plies is from 1 to {MAX_PLIES}");
        ensure!(
            !matches!(self.openings, Source::Generated(recipe) if recipe.plies >= max_plies),
            "the openings leave none of max_plies to play"
        );
        Ok(Self { rules: self.parse_rules()?.to_string(), ..self })
    }

    /// Each engine that has a file which is otherwise in the `later` terms, and that file.
    pub(super) fn changes_in<'a>(&'a self, later: &'a Self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let pairs = self.engines.iter().zip(&later.engines);
        pairs.filter_map(|(engine, later)| Some((engine.name.as_str(), engine.file_changed_in(later)?)))
    }

    /// The first thing that `self` has otherwise than `other`, as in `engines[0].name is "a", not "b"`.
    pub(super) fn difference(&self, other: &Self) -> Option<String> {
        let value = |terms: &Self| {
            let engines = terms.engines.iter().map(Contestant::essence).collect();
            serde_json::to_value(Self { engines, ..terms.clone() }).expect("terms are plain data")
        };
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
