//! Reads results back, to resume a match or to report on several.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use super::store::RESULTS_FILE;
use super::{Ending, GameResult, VERSION, Winner};
use crate::arena::openings::Source;
use crate::arena::players::Contestant;
use crate::arena::schedule::{MAX_GAMES, Progress};
use crate::arena::statistics::Standings;
use crate::arena::terms::Terms;
use crate::files::Shard;
use crate::notation::{Excerpt, json_error, text_file};

const MAX_MEBIBYTES: u64 = 1024;
const MAX_LINE_BYTES: usize = 16 << 20;

/// The games read so far, from one file or more.
#[derive(Default)]
pub(super) struct Ledger {
    /// The first terms read, and the games under all.
    pub standings: Option<(Terms, Standings)>,
    /// Runs from different openings number their games independently.
    pub series: Vec<(Source, Progress)>,
    /// The series that game lines now belong to.
    current: Option<usize>,
}

/// The terms and standings of several runs of one match. A path is a file of results or its directory.
pub(crate) fn merge(paths: &[PathBuf]) -> Result<(Terms, Standings)> {
    let mut ledger = Ledger::default();
    for path in paths {
        let path = if path.is_dir() { &path.join(RESULTS_FILE) } else { path };
        ledger.read(path, |_| Ok(()))?;
        ensure!(ledger.current.is_some(), "{path:?} has no match in it");
    }
    ledger.standings.context("there are no results")
}

impl Ledger {
    /// Adds a file's games, once `accept` has passed their terms. Gives the text of its whole lines.
    pub(super) fn read(&mut self, path: &Path, accept: impl Fn(&Terms) -> Result<()>) -> Result<String> {
        let mut text = text_file::read(path, MAX_MEBIBYTES)?;
        drop_torn_line(&mut text);
        self.current = None;
        for (number, line) in (1..).zip(text.lines().map(str::trim)) {
            if !line.is_empty() && !line.starts_with('#') {
                self.read_line(line, &accept).with_context(|| format!("{path:?}, line {number}"))?;
            }
        }
        Ok(text)
    }

    fn read_line(&mut self, line: &str, accept: impl Fn(&Terms) -> Result<()>) -> Result<()> {
        ensure!(line.len() <= MAX_LINE_BYTES, "a line is at most {} MiB long", MAX_LINE_BYTES >> 20);
        let value: Value = serde_json::from_str(line)
            .ok()
            .with_context(|| format!("{} is not a line of JSON", Excerpt::of(line)))?;
        match value["version"].as_u64() {
            Some(VERSION) => {}
            Some(other) => {
                bail!("these results are of version {other}, and this Hnefi reads version {VERSION}")
            }
            None => bail!("this is not a line of results: it has no version number"),
        }
        match value["type"].as_str() {
            Some("match") => {
                let terms = decode(value)?;
                accept(&terms)?;
                self.begin(terms)
            }
            Some("game") => self.add(decode(value)?),
            Some("summary") => Ok(()),
            _ => bail!("the type of a line is match, game or summary"),
        }
    }

    fn begin(&mut self, terms: Terms) -> Result<()> {
        Contestant::check_all(&terms.engines)?;
        let (first, _) = self.standings.get_or_insert_with(|| (terms.clone(), Standings::new(&terms)));
        let comparable =
            |terms: &Terms| Terms { openings: first.openings.clone(), shard: Shard::WHOLE, ..terms.clone() };
        if let Some(difference) = comparable(&terms).difference(&comparable(first)) {
            bail!("this is another match than the first: {difference}");
        }
        let known = self.series.iter().position(|series| series.0 == terms.openings);
        self.current = Some(known.unwrap_or_else(|| {
            self.series.push((terms.openings, Progress::default()));
            self.series.len() - 1
        }));
        Ok(())
    }

    fn add(&mut self, game: GameResult) -> Result<()> {
        let (Some((terms, standings)), Some(series)) = (&mut self.standings, self.current) else {
            bail!("a game comes before the line that describes its match");
        };
        let (number, progress) = (game.number, &mut self.series[series].1);
        ensure!((1..=MAX_GAMES).contains(&number), "a game's number is from 1 to {MAX_GAMES}");
        ensure!(!progress.has(number), "game {number} has been read before, and would count twice");
        let names = terms.schedule().seating(number).map(|engine| &terms.engines[engine].name);
        ensure!(
            names == [&game.attackers, &game.defenders],
            "game {number} has the wrong engines for its number"
        );
        let is_word = |text: &str| text.len() <= 64 && text.bytes().all(|byte| byte.is_ascii_graphic());
        ensure!(is_word(&game.reason), "{} is not a reason", Excerpt::of(&game.reason));
        ensure!(game.ending != Ending::Forfeit || game.winner != Winner::Draw, "a forfeit cannot be a draw");
        standings.add_to_series(series, &game);
        progress.add(number, game.opening);
        Ok(())
    }
}

fn decode<T: serde::de::DeserializeOwned>(value: Value) -> Result<T> {
    serde_json::from_value(value).map_err(json_error)
}

/// A write that was cut short leaves the start of a line, with no line feed. That game was never counted.
fn drop_torn_line(text: &mut String) {
    let start = text.rfind('\n').map_or(0, |end| end + 1);
    let last = &text[start..];
    if last.starts_with('{')
        && serde_json::from_str::<serde::de::IgnoredAny>(last).is_err_and(|error| error.is_eof())
    {
        text.truncate(start);
    } else if !last.is_empty() {
        text.push('\n');
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_cut_at_any_byte_is_dropped_and_a_whole_one_is_kept() {
        let line = r#"{"version":1,"name":"Þór \"\u001b","detail":null,"on":true,"a":{"b":[12]}}"#;
        for length in 0..=line.len() {
            let mut text = format!("{{}}\n{}", String::from_utf8_lossy(&line.as_bytes()[..length]));
            drop_torn_line(&mut text);
            assert_eq!(text, if length < line.len() { "{}\n".to_owned() } else { format!("{{}}\n{line}\n") });
        }
    }
}
