//! The options: how they are announced, and how `setoption` is read.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::error::{CommandError, parse_in_range};
use crate::engine::{DEFAULT_HASH_MEGABYTES, Level, MAX_HASH_MEGABYTES, MAX_THREADS};
use crate::notation::{Excerpt, split_word};
use crate::rules::{PRESETS, Rules};

/// How UCI writes an empty string.
const EMPTY: &str = "<empty>";

/// An option that is a whole number.
pub(super) struct Spin {
    name: &'static str,
    pub default: usize,
    range: RangeInclusive<usize>,
}

const HASH: Spin = Spin { name: "Hash", default: DEFAULT_HASH_MEGABYTES, range: 1..=MAX_HASH_MEGABYTES };
pub(super) const THREADS: Spin = Spin { name: "Threads", default: 1, range: 1..=MAX_THREADS };
pub(super) const MULTI_PV: Spin = Spin { name: "MultiPV", default: 1, range: 1..=2048 };
pub(super) const MOVE_OVERHEAD: Spin = Spin { name: "MoveOverhead", default: 20, range: 0..=60_000 };
/// Hosts keep a spin in 32 signed bits.
const SEED: Spin = Spin { name: "Seed", default: 0, range: 0..=i32::MAX as usize };

impl Spin {
    fn announce(&self) -> String {
        let Self { name, default, range } = self;
        format!("{name} type spin default {default} min {} max {}", range.start(), range.end())
    }

    fn parse(&self, value: &str) -> Result<usize, CommandError> {
        parse_in_range(self.name, self.range.clone(), value)
    }
}

/// The `option` lines of an engine that was started under these rules.
pub(super) fn announcements(rules: &Rules) -> impl Iterator<Item = String> {
    let preset = PRESETS.iter().find(|preset| preset.name == rules.spec().name && preset.load() == *rules);
    let choices: String = PRESETS.iter().map(|preset| format!(" var {}", preset.name)).collect();
    let variant = format!("type combo default {}{choices}", preset.unwrap_or(&PRESETS[0]).name);
    let levels = Level::ALL.map(|level| format!(" var {level}")).concat();
    let options = [
        HASH.announce(),
        "Clear Hash type button".to_owned(),
        THREADS.announce(),
        MULTI_PV.announce(),
        "Ponder type check default false".to_owned(),
        MOVE_OVERHEAD.announce(),
        format!("Level type combo default {}{levels}", Level::default()),
        SEED.announce(),
        format!("Variant {variant}"),
        format!("UCI_Variant {variant}"),
        format!(
            "Rules type string default {}",
            preset.map_or_else(|| rules.to_string(), |_| EMPTY.to_owned())
        ),
        format!("EvalFile type string default {EMPTY}"),
        "UCI_ShowWDL type check default false".to_owned(),
        format!("LogFile type string default {EMPTY}"),
    ];
    #[cfg(feature = "tune")]
    let options = options.into_iter().chain(super::tuning::announcements());
    options.into_iter().map(|option| format!("option name {option}"))
}

/// An option with its new value.
#[derive(Debug)]
pub(super) enum Setting<'a> {
    Hash(usize),
    ClearHash,
    Threads(usize),
    MultiPv(usize),
    Ponder(bool),
    ShowWdl(bool),
    MoveOverhead(Duration),
    Level(Level),
    Seed(Option<u64>),
    Variant(Rules),
    /// `None` goes back to the rules of `Variant`.
    Rules(Option<Rules>),
    /// `None` goes back to the built-in choice.
    EvalFile(Option<&'a str>),
    LogFile(Option<&'a str>),
    #[cfg(feature = "tune")]
    Tunable(&'static crate::search::Tunable, i32),
}

impl<'a> Setting<'a> {
    /// Reads `name N [value V]`. Case and spaces in the name do not matter.
    pub(super) fn parse(text: &'a str) -> Result<Self, CommandError> {
        let (keyword, mut value) = split_word(text);
        let mut name = Vec::new();
        while !value.is_empty() {
            let word;
            (word, value) = split_word(value);
            if word.eq_ignore_ascii_case("value") {
                break;
            }
            name.push(word);
        }
        if !keyword.eq_ignore_ascii_case("name") || name.is_empty() {
            return Err(CommandError::Usage("setoption name NAME [value VALUE]"));
        }
        let text = Some(value).filter(|value| !value.is_empty() && *value != EMPTY);
        #[cfg(feature = "tune")]
        if let Some(setting) = super::tuning::setting(&name.concat(), value) {
            return setting;
        }
        Ok(match name.concat().to_ascii_lowercase().as_str() {
            "hash" => Self::Hash(HASH.parse(value)?),
            "clearhash" => Self::ClearHash,
            "threads" => Self::Threads(THREADS.parse(value)?),
            "multipv" => Self::MultiPv(MULTI_PV.parse(value)?),
            "ponder" => Self::Ponder(parse_switch("Ponder", value)?),
            "uci_showwdl" => Self::ShowWdl(parse_switch("UCI_ShowWDL", value)?),
            "moveoverhead" => Self::MoveOverhead(Duration::from_millis(MOVE_OVERHEAD.parse(value)? as u64)),
            "level" => Self::Level(value.parse()?),
            "seed" => Self::Seed(Some(SEED.parse(value)? as u64).filter(|&seed| seed != 0)),
            "variant" | "uci_variant" => Self::Variant(value.parse()?),
            "rules" => Self::Rules(text.map(str::parse).transpose()?),
            "evalfile" => Self::EvalFile(text),
            "logfile" => Self::LogFile(text),
            _ => return Err(CommandError::UnknownOption(Excerpt::of(&name.join(" ")))),
        })
    }
}

fn parse_switch(name: &'static str, value: &str) -> Result<bool, CommandError> {
    value.to_ascii_lowercase().parse().map_err(|_| CommandError::NotBoolean(name, Excerpt::of(value)))
}
