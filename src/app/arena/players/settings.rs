//! Reads the `KEY=VALUE` settings of `--engine` and `--each`.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::contestant::{Contestant, EngineOption, MAX_NAME_CHARACTERS, Protocol};
use super::limits::{Allowance, MAX_MILLISECONDS, TimeControl, parse_seconds};
use crate::notation::Excerpt;

const PROTOCOLS: [(&str, Protocol); 4] = [
    ("uci", Protocol::Uci),
    ("ugi", Protocol::Ugi),
    ("opentafl", Protocol::OpenTafl),
    ("bologna", Protocol::Bologna),
];
const SWITCH: [(&str, bool); 4] = [("off", false), ("on", true), ("false", false), ("true", true)];
const KEYS: &str = "cmd, args, name, dir, proto, option.NAME, tc, movetime, st, nodes, depth, margin, ponder, \
                    ready-timeout, move-timeout, rules, go, position, fen-fields and restart";

impl Contestant {
    /// Reads every engine's settings, each on top of the shared ones.
    pub(crate) fn parse_all(shared: &[String], engines: &[Vec<String>]) -> Result<Vec<Self>> {
        let shared = Setting::parse_all(shared).context("--each")?;
        let mut contestants = Vec::new();
        for (number, own) in (1..).zip(engines) {
            let contestant = Setting::parse_all(own).and_then(|own| Self::of(shared.iter().chain(&own)));
            contestants.push(contestant.with_context(|| format!("engine {number}"))?);
        }
        for index in 0..contestants.len() {
            if contestants[index].name.is_empty() {
                contestants[index].name = unused_name(&contestants[index].command[0], &contestants);
            }
        }
        Self::check_all(&contestants)?;
        Ok(contestants)
    }

    fn of<'a>(settings: impl Iterator<Item = &'a Setting<'a>>) -> Result<Self> {
        let mut contestant = Self {
            name: String::new(),
            command: Vec::new(),
            directory: None,
            protocol: Protocol::Uci,
            options: Vec::new(),
            limits: Allowance::default(),
            ready_timeout_ms: 10_000,
            move_timeout_ms: 300_000,
            movetime_only: false,
            since_capture: false,
            fen_fields: 3,
            restart: false,
            ponder: false,
            is_trusted: false,
            files: None,
        };
        let mut arguments = Vec::new();
        for setting in settings {
            contestant.apply(setting, &mut arguments).with_context(|| Excerpt::of(setting.text))?;
        }
        // Their own hosts start a process for each game.
        contestant.restart |= matches!(contestant.protocol, Protocol::OpenTafl | Protocol::Bologna);
        contestant.check()?;
        contestant.command.extend(arguments);
        Ok(contestant)
    }

    fn apply(
        &mut self,
        &Setting { key, value, .. }: &Setting<'_>,
        arguments: &mut Vec<String>,
    ) -> Result<()> {
        let limits = &mut self.limits;
        match key {
            "cmd" => self.command = split_command(value)?,
            "args" => *arguments = split_words(value)?,
            "name" => self.name = value.to_owned(),
            "dir" => self.directory = Some(value.to_owned()),
            "proto" => self.protocol = choose(value, PROTOCOLS)?,
            "tc" if is_endless(value) => (limits.clock, limits.movetime_ms) = (None, None),
            "tc" => (limits.clock, limits.movetime_ms) = (Some(TimeControl::parse(value)?), None),
            "movetime" => {
                (limits.clock, limits.movetime_ms) = (None, Some(number(value, 1, MAX_MILLISECONDS)?))
            }
            "st" => (limits.clock, limits.movetime_ms) = (None, Some(time(value)?)),
            "nodes" => limits.nodes = Some(number(value, 1, i64::MAX as u64)?),
            "depth" | "plies" => limits.depth = Some(number(value, 1, 1000)?),
            "margin" | "timemargin" => limits.margin_ms = Some(number(value, 0, MAX_MILLISECONDS)?),
            "ponder" => self.ponder = choose(value, SWITCH)?,
            "ready-timeout" => self.ready_timeout_ms = time(value)?,
            "move-timeout" => self.move_timeout_ms = time(value)?,
            "rules" => self.is_trusted = choose(value, [("check", false), ("trust", true)])?,
            "go" => self.movetime_only = choose(value, [("full", false), ("movetime", true)])?,
            "position" => self.since_capture = choose(value, [("full", false), ("since-capture", true)])?,
            "fen-fields" => self.fen_fields = choose(value, [("2", 2), ("3", 3)])?,
            "restart" => self.restart = choose(value, SWITCH)?,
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

struct Setting<'a> {
    text: &'a str,
    key: &'a str,
    value: &'a str,
}

impl<'a> Setting<'a> {
    /// Reads the settings of one flag, none of which may undo another.
    fn parse_all(texts: &'a [String]) -> Result<Vec<Self>> {
        let mut settings: Vec<Self> = Vec::new();
        for text in texts {
            let setting = Self::parse(text).with_context(|| Excerpt::of(text))?;
            let is_rival = |earlier: &&Self| earlier.subject().eq_ignore_ascii_case(setting.subject());
            if let Some(earlier) = settings.iter().find(is_rival) {
                let [earlier, later] = [earlier.text, text].map(Excerpt::of);
                bail!("{earlier} and {later} set the same thing twice; give only one");
            }
            settings.push(setting);
        }
        // `tc=inf` lifts a shared time, but not an `st` that stands beside it.
        settings.sort_by_key(|setting| setting.key != "tc");
        ensure!(
            settings.iter().filter(|setting| setting.key == "tc").count() <= 1,
            "tc is given twice; give only one"
        );
        Ok(settings)
    }

    fn parse(text: &'a str) -> Result<Self> {
        // A line break would reach the engine as a command of its own.
        ensure!(!text.contains(char::is_control), "a setting cannot hold a control character");
        let pair = text.split_once('=').or((text == "ponder").then_some((text, "on")));
        let (key, value) = pair.context("a setting is written KEY=VALUE")?;
        Ok(Self { text, key: key.trim(), value: value.trim() })
    }

    /// What it decides, which keys of different names may share.
    fn subject(&self) -> &str {
        match self.key {
            "tc" if !is_endless(self.value) => "movetime",
            "st" => "movetime",
            "plies" => "depth",
            "timemargin" => "margin",
            key => key,
        }
    }
}

fn is_endless(clock: &str) -> bool {
    ["inf", "infinite"].iter().any(|word| word.eq_ignore_ascii_case(clock))
}

/// The name of a file is taken whole, so that spaces and backslashes in a path need no second quoting.
fn split_command(text: &str) -> Result<Vec<String>> {
    if Path::new(text).is_file() { Ok(vec![text.to_owned()]) } else { split_words(text) }
}

fn split_words(text: &str) -> Result<Vec<String>> {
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

fn time(text: &str) -> Result<u64> {
    Some(parse_seconds(text)?).filter(|&time| time > 0).context("the time cannot be 0")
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
    fn the_spellings_of_other_runners_mean_the_same() {
        for (theirs, ours) in [
            ("st=0.25 timemargin=40 plies=3", "movetime=250 margin=40 depth=3"),
            ("tc=inf nodes=5", "tc=infinite nodes=5"),
            ("st=1 tc=inf", "movetime=1000"),
            ("tc=1:01.5+0.01 ponder", "tc=61.5+0.01 ponder=on"),
        ] {
            let [theirs, ours] = [theirs, ours].map(|own| own.split(' ').collect::<Vec<_>>());
            let engine = |own: &[&str]| parse(&["cmd=x", "tc=9"], &[own, &[]]).unwrap().remove(0);
            assert_eq!(engine(&theirs), engine(&ours));
        }
        let all =
            parse(&["args=-a 'b c'", "st=1"], &[&["cmd=x y"], &["args=d", "cmd=z", "tc=inf", "depth=2"]]);
        let all = all.unwrap();
        assert_eq!([all[0].command.join("|"), all[1].command.join("|")], ["x|y|-a|b c", "z|d"]);
        assert_eq!(all[1].limits.settings(), "depth=2");
    }

    #[test]
    fn no_setting_undoes_another_of_the_same_flag() {
        for twice in [
            ["nodes=1", "nodes=1"],
            ["cmd=a", "cmd=b"],
            ["option.Hash=1", "option.hash=2"],
            ["tc=1", "movetime=5"],
            ["st=1", "movetime=5"],
            ["tc=1", "tc=inf"],
            ["margin=1", "timemargin=2"],
            ["ponder", "ponder=off"],
        ] {
            for (shared, own, place) in [(&[][..], &twice[..], "engine 1: "), (&twice, &[], "--each: ")] {
                let error = format!("{:#}", parse(shared, &[own, &[]]).unwrap_err());
                assert!(error.starts_with(place) && error.contains(" twice"), "{error}");
            }
        }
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
            ("ponder=maybe", "off or on"),
            ("st=0", "cannot be 0"),
            ("name=a", "two engines are named a"),
        ] {
            let error = parse(&["cmd=x", "depth=1"], &[&["name=a"], &[setting]]).unwrap_err();
            assert!(format!("{error:#}").contains(message), "{error:#}");
        }
    }
}
