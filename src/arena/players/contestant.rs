//! An engine's entry in a match, read from `KEY=VALUE` settings.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::limits::{Limits, MAX_MILLISECONDS, TimeControl, parse_seconds};
use super::{Clock, Fault};
use crate::notation::Excerpt;

const MAX_CONTESTANTS: usize = 64;
const MAX_NAME_CHARACTERS: usize = 64;
const PROTOCOLS: [(&str, Protocol); 4] = [
    ("uci", Protocol::Uci),
    ("ugi", Protocol::Ugi),
    ("opentafl", Protocol::OpenTafl),
    ("bologna", Protocol::Bologna),
];
const KEYS: &str = "cmd, name, dir, proto, option.NAME, tc, movetime, nodes, depth, margin, \
                    ready-timeout, move-timeout, go, position, fen-fields and restart";

/// An engine, and how to run it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Contestant {
    pub name: String,
    /// The program and its arguments.
    pub(super) command: Vec<String>,
    pub(super) directory: Option<String>,
    pub(super) protocol: Protocol,
    pub(super) options: Vec<EngineOption>,
    pub limits: Limits,
    /// How long it may take to answer anything but `go`.
    pub(super) ready_timeout_ms: u64,
    /// How long it may take over a move that only nodes or depth limit.
    pub(super) move_timeout_ms: u64,
    /// It knows `go movetime` and no other `go`.
    pub(super) movetime_only: bool,
    /// It is sent the position after the last capture and the moves since, not the whole game.
    pub(super) since_capture: bool,
    pub(super) fen_fields: usize,
    /// It needs a new process for each game.
    pub restart: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Protocol {
    Uci,
    Ugi,
    OpenTafl,
    Bologna,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct EngineOption {
    pub name: String,
    pub value: String,
}

impl Contestant {
    /// Reads every engine's settings, each on top of the shared ones.
    pub(crate) fn parse_all(shared: &[String], engines: &[Vec<String>]) -> Result<Vec<Self>> {
        let mut contestants = Vec::new();
        for (number, own) in (1..).zip(engines) {
            contestants
                .push(Self::parse(shared.iter().chain(own)).with_context(|| format!("engine {number}"))?);
        }
        for index in 0..contestants.len() {
            if contestants[index].name.is_empty() {
                contestants[index].name = unused_name(&contestants[index].command[0], &contestants);
            }
        }
        Self::check_all(&contestants)?;
        Ok(contestants)
    }

    /// Checks that there are enough engines, with names that differ and are safe to print.
    pub(crate) fn check_all(contestants: &[Self]) -> Result<()> {
        let count = contestants.len();
        ensure!(
            (2..=MAX_CONTESTANTS).contains(&count),
            "a match has 2 to {MAX_CONTESTANTS} engines, not {count}"
        );
        for (index, Self { name, .. }) in contestants.iter().enumerate() {
            ensure!(
                name.chars().count() <= MAX_NAME_CHARACTERS && !name.contains(char::is_control),
                "the name {} is not one line of at most {MAX_NAME_CHARACTERS} characters",
                Excerpt::of(name)
            );
            ensure!(
                contestants[..index].iter().all(|other| other.name != *name),
                "two engines are named {name}"
            );
        }
        Ok(())
    }

    /// How long it may take over a move, and what it is guilty of after that.
    pub(super) fn patience(&self, clock: Option<Clock>) -> (Duration, Fault) {
        match self.limits.allowance(clock) {
            Some(allowance) => (allowance, Fault::TimeLoss),
            None => (Duration::from_millis(self.move_timeout_ms), Fault::Hang),
        }
    }

    fn parse<'a>(settings: impl Iterator<Item = &'a String>) -> Result<Self> {
        let mut contestant = Self {
            name: String::new(),
            command: Vec::new(),
            directory: None,
            protocol: Protocol::Uci,
            options: Vec::new(),
            limits: Limits::default(),
            ready_timeout_ms: 10_000,
            move_timeout_ms: 300_000,
            movetime_only: false,
            since_capture: false,
            fen_fields: 3,
            restart: false,
        };
        for setting in settings {
            contestant.apply(setting).with_context(|| Excerpt::of(setting))?;
        }
        let Limits { clock, movetime_ms, nodes, depth, .. } = contestant.limits;
        let (is_timed, is_counted) = (clock.is_some() || movetime_ms.is_some(), nodes.or(depth).is_some());
        ensure!(!contestant.command.is_empty(), "it has no program: give it cmd=PROGRAM");
        ensure!(
            is_timed || is_counted,
            "it has no limit: give it tc, movetime, nodes or depth, as in tc=10+0.1"
        );
        ensure!(
            !(contestant.movetime_only && is_counted),
            "go=movetime cannot send a limit of nodes or depth"
        );
        if matches!(contestant.protocol, Protocol::OpenTafl | Protocol::Bologna) {
            ensure!(!is_counted, "its protocol cannot send a limit of nodes or depth");
            ensure!(contestant.options.is_empty(), "its protocol has no options");
            ensure!(
                contestant.protocol == Protocol::OpenTafl || clock.is_none(),
                "its protocol has no clock: give it movetime"
            );
            // Their own hosts start a process for each game.
            contestant.restart = true;
        }
        Ok(contestant)
    }

    fn apply(&mut self, setting: &str) -> Result<()> {
        // A line break would reach the engine as a command of its own.
        ensure!(!setting.contains(char::is_control), "a setting cannot hold a control character");
        let (key, value) = setting.split_once('=').context("a setting is written KEY=VALUE")?;
        let (key, value) = (key.trim(), value.trim());
        let limits = &mut self.limits;
        match key {
            "cmd" => self.command = split_command(value)?,
            "name" => self.name = value.to_owned(),
            "dir" => self.directory = Some(value.to_owned()),
            "proto" => self.protocol = choose(value, PROTOCOLS)?,
            "tc" => (limits.clock, limits.movetime_ms) = (Some(TimeControl::parse(value)?), None),
            "movetime" => {
                (limits.clock, limits.movetime_ms) = (None, Some(number(value, 1, MAX_MILLISECONDS)?))
            }
            "nodes" => limits.nodes = Some(number(value, 1, i64::MAX as u64)?),
            "depth" => limits.depth = Some(number(value, 1, 1000)?),
            "margin" => limits.margin_ms = Some(number(value, 0, MAX_MILLISECONDS)?),
            "ready-timeout" => self.ready_timeout_ms = timeout(value)?,
            "move-timeout" => self.move_timeout_ms = timeout(value)?,
            "go" => self.movetime_only = choose(value, [("full", false), ("movetime", true)])?,
            "position" => self.since_capture = choose(value, [("full", false), ("since-capture", true)])?,
            "fen-fields" => self.fen_fields = choose(value, [("2", 2), ("3", 3)])?,
            "restart" => self.restart = choose(value, [("off", false), ("on", true)])?,
            _ => {
                let Some(name) = key.strip_prefix("option.").filter(|name| !name.is_empty()) else {
                    bail!("there is no such key; the keys are {KEYS}");
                };
                self.options.retain(|option| !option.name.eq_ignore_ascii_case(name));
                self.options.push(EngineOption { name: name.to_owned(), value: value.to_owned() });
            }
        }
        Ok(())
    }
}

/// The name of a file is taken whole, so that spaces and backslashes in a path need no second quoting.
fn split_command(text: &str) -> Result<Vec<String>> {
    if Path::new(text).is_file() {
        return Ok(vec![text.to_owned()]);
    }
    // On Windows a backslash parts a path, and escapes nothing.
    let text = if cfg!(windows) { &text.replace('\\', "\\\\") } else { text };
    shlex::split(text).context("a quotation mark is not closed")
}

/// The program's name, numbered if it is taken.
fn unused_name(program: &str, contestants: &[Contestant]) -> String {
    let file = Path::new(program).file_name().map_or("engine".into(), |name| name.to_string_lossy());
    let stem: String = file.trim_end_matches(".exe").chars().take(MAX_NAME_CHARACTERS / 2).collect();
    let (mut name, mut count) = (stem.clone(), 1);
    while contestants.iter().any(|other| other.name == name) {
        count += 1;
        name = format!("{stem}-{count}");
    }
    name
}

fn choose<T: Copy, const N: usize>(text: &str, choices: [(&str, T); N]) -> Result<T> {
    let choice = choices.iter().find(|choice| choice.0.eq_ignore_ascii_case(text)).map(|choice| choice.1);
    choice.with_context(|| format!("the value must be {}", choices.map(|choice| choice.0).join(" or ")))
}

fn number(text: &str, least: u64, most: u64) -> Result<u64> {
    let number = text.parse().ok().filter(|number| (least..=most).contains(number));
    number.with_context(|| format!("the value must be a whole number from {least} to {most}"))
}

fn timeout(text: &str) -> Result<u64> {
    Some(parse_seconds(text)?).filter(|&time| time > 0).context("a timeout cannot be 0")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(shared: &[&str], engines: &[&[&str]]) -> Result<Vec<Contestant>> {
        let owned = |settings: &[&str]| settings.iter().map(ToString::to_string).collect::<Vec<_>>();
        Contestant::parse_all(&owned(shared), &engines.iter().map(|own| owned(own)).collect::<Vec<_>>())
    }

    #[test]
    fn own_settings_override_shared_ones_and_names_are_made_distinct() {
        let shared = ["cmd=bin/x 'a b' c", "tc=10+0.1", "option.Hash=16"];
        let all = parse(&shared, &[&["movetime=50", "option.hash=1"], &["nodes=9"], &["name=x-2"]]).unwrap();
        assert_eq!(all[0].command, ["bin/x", "a b", "c"]);
        assert_eq!(all[0].options, [EngineOption { name: "hash".into(), value: "1".into() }]);
        assert_eq!(all[0].limits.settings(), "movetime=50");
        assert_eq!(all[1].limits.settings(), "tc=10+0.1 nodes=9");
        assert_eq!(all.iter().map(|contestant| &contestant.name).collect::<Vec<_>>(), ["x", "x-3", "x-2"]);
    }

    #[test]
    fn bad_settings_are_named() {
        for (setting, message) in [
            ("hash=1", "engine 2: 'hash=1': there is no such key"),
            ("./engine", "KEY=VALUE"),
            ("cmd=", "no program"),
            ("cmd='x", "not closed"),
            ("depth=0", "from 1 to 1000"),
            ("proto=xboard", "uci or ugi"),
            ("proto=opentafl", "its protocol cannot send a limit of nodes or depth"),
            ("option.A=1\nquit", "control character"),
            ("go=movetime", "nodes or depth"),
            ("name=a", "two engines are named a"),
        ] {
            let error = parse(&["cmd=x", "depth=1"], &[&["name=a"], &[setting]]).unwrap_err();
            assert!(format!("{error:#}").contains(message), "{error:#}");
        }
    }
}
