//! The flags of `hnefi match` that have more than one spelling. The `KEY=VALUE` forms are fastchess's.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};

use super::match_arguments::Match;
use crate::app::arena::{BookChoice, Sprt};
use crate::notation::{Excerpt, prose};

const DEFAULT_ERROR_RATE: f64 = 0.05;
const SPRT_FORMS: &str = "give two numbers, as in 0,5 or elo0=0 elo1=5";

impl Match {
    /// For each pairing.
    pub(super) fn games(&self) -> Result<Option<u32>> {
        let Some(rounds) = self.rounds else { return Ok(self.games) };
        // To fastchess, these are the games of one round.
        ensure!(
            self.games.is_none_or(|games| games == 2 || games == 2 * rounds),
            "--rounds and --games give different lengths; a round is two games"
        );
        Ok(Some(2 * rounds))
    }

    pub(super) fn sprt(&self) -> Result<Option<Sprt>> {
        match (&self.sprt, self.sprt_words.first()) {
            (Some(first), _) if first.contains('=') => self.keyed_sprt(first).context("--sprt").map(Some),
            (_, Some(stray)) => bail!("unexpected argument {}", Excerpt::of(stray)),
            (Some(bounds), None) => {
                let parse =
                    |(low, high): (&str, &str)| Some([low.trim().parse().ok()?, high.trim().parse().ok()?]);
                let bounds = bounds.split_once(',').and_then(parse).context(SPRT_FORMS).context("--sprt")?;
                let [alpha, beta] = [self.alpha, self.beta].map(|rate| rate.unwrap_or(DEFAULT_ERROR_RATE));
                Sprt::new(bounds, alpha, beta).map(Some)
            }
            (None, None) => Ok(None),
        }
    }

    fn keyed_sprt(&self, first: &str) -> Result<Sprt> {
        let words = first.split_whitespace().chain(self.sprt_words.iter().map(String::as_str));
        let keys = Keys::parse(words, &["elo0", "elo1", "alpha", "beta", "model"])?;
        keys.choice("model", &["logistic"])?;
        let bound = |key| keys.number(key, None)?.context(SPRT_FORMS);
        let rate = |key, flag| keys.number(key, flag).map(|rate| rate.unwrap_or(DEFAULT_ERROR_RATE));
        Sprt::new([bound("elo0")?, bound("elo1")?], rate("alpha", self.alpha)?, rate("beta", self.beta)?)
    }

    pub(super) fn book(&self) -> Result<Option<BookChoice>> {
        let read = || {
            let (path, keys) = file_and_keys(&self.openings, &["file", "format", "order", "plies"])?;
            // The reader tells the format for itself.
            keys.choice("format", &["epd", "pgn", "otg", "csv", "json", "fen"])?;
            let seed = match keys.choice("order", &["sequential", "random"])? {
                Some("random") => self.seed.or(Some(0)),
                Some(_) => None,
                None => self.seed,
            };
            anyhow::Ok(BookChoice { path, seed, plies: keys.number("plies", self.opening_plies)? })
        };
        (!self.openings.is_empty()).then(read).transpose().context("--openings")
    }

    pub(super) fn pgnout(&self) -> Result<Option<PathBuf>> {
        let read = || {
            let (path, keys) = file_and_keys(&self.pgnout, &["file", "append", "notation"])?;
            keys.choice("append", &["true"])?;
            keys.choice("notation", &["uci"])?;
            anyhow::Ok(path)
        };
        (!self.pgnout.is_empty()).then(read).transpose().context("--pgnout")
    }
}

/// The file may be named without its key.
fn file_and_keys<'a>(words: &'a [PathBuf], known: &[&str]) -> Result<(PathBuf, Keys<'a>)> {
    let is_keyed = |word: &Path| {
        let key = word.to_str().and_then(|word| word.split_once('=')).map(|(key, _)| key);
        key.is_some_and(|key| key.bytes().all(|byte| byte.is_ascii_lowercase())) && !word.exists()
    };
    let (keyed, paths): (Vec<_>, Vec<_>) = words.iter().partition(|word| is_keyed(word));
    let keys = Keys::parse(keyed.into_iter().filter_map(|word| word.to_str()), known)?;
    let paths: Vec<_> = paths.into_iter().cloned().chain(keys.0.get("file").map(PathBuf::from)).collect();
    let [path] = <[_; 1]>::try_from(paths).ok().context("give one file")?;
    Ok((path, keys))
}

/// The `KEY=VALUE` words of one flag.
struct Keys<'a>(BTreeMap<&'a str, &'a str>);

impl<'a> Keys<'a> {
    fn parse(words: impl Iterator<Item = &'a str>, known: &[&str]) -> Result<Self> {
        let mut values = BTreeMap::new();
        for word in words {
            let Some((key, value)) = word.split_once('=').filter(|(key, _)| known.contains(key)) else {
                bail!("{} is not KEY=VALUE with one of the keys {}", Excerpt::of(word), prose::list(known));
            };
            ensure!(values.insert(key, value).is_none(), "{key} is given twice");
        }
        Ok(Self(values))
    }

    /// `flag` is the same value as a flag of its own gave it.
    fn number<T: FromStr>(&self, key: &str, flag: Option<T>) -> Result<Option<T>> {
        let Some(text) = self.0.get(key) else { return Ok(flag) };
        ensure!(flag.is_none(), "{key} is given twice");
        text.parse().ok().with_context(|| format!("{key} cannot be {}", Excerpt::of(text))).map(Some)
    }

    fn choice(&self, key: &str, choices: &[&str]) -> Result<Option<&'a str>> {
        let value = self.0.get(key).copied();
        ensure!(value.is_none_or(|value| choices.contains(&value)), "{key} must be {}", choices.join(" or "));
        Ok(value)
    }
}
