//! Openings from a file, one a line: a FEN, a list of moves, or a FEN and moves.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize, Serializer};

use super::{Opening, pick};
use crate::arena::fingerprint::stable_hash;
use crate::notation::{read_opening, text_file};
use crate::rules::{Game, Rules};

const MAX_MEBIBYTES: u64 = 64;
const MAX_LINES: usize = 1_000_000;

/// A file of openings, and how it is used.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct BookChoice {
    #[serde(serialize_with = "lossy_path")]
    pub path: PathBuf,
    /// Shuffles it.
    pub seed: Option<u64>,
    /// Each opening is cut to this length.
    pub plies: Option<u32>,
}

/// JSON cannot hold every path, which is no reason to refuse a match.
fn lossy_path<S: Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    path.to_string_lossy().serialize(serializer)
}

/// At least one opening, each of them playable.
#[derive(Debug)]
pub(crate) struct Book(Vec<Opening>);

impl Book {
    pub(crate) fn read(choice: &BookChoice, rules: &Rules, max_plies: u32) -> Result<Self> {
        let path = &choice.path;
        let mut book = Self::parse(&text_file::read(path, MAX_MEBIBYTES)?, rules, max_plies)
            .with_context(|| format!("openings {path:?}"))?;
        if let Some(seed) = choice.seed {
            book.shuffle(seed);
        }
        Ok(book)
    }

    fn parse(text: &str, rules: &Rules, max_plies: u32) -> Result<Self> {
        ensure!(text.lines().count() <= MAX_LINES, "the file is over the limit of {MAX_LINES} lines");
        let mut openings = Vec::new();
        for (number, line) in (1..).zip(text.lines()) {
            openings.extend(parse_line(line, rules, max_plies).with_context(|| format!("line {number}"))?);
        }
        ensure!(!openings.is_empty(), "the file has no opening in it");
        Ok(Self(openings))
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    fn shuffle(&mut self, seed: u64) {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        for last in (1..self.len()).rev() {
            self.0.swap(last, pick(&mut random, last + 1));
        }
    }

    /// After its last opening the book starts again.
    pub(super) fn opening(&self, round: u32) -> &Opening {
        &self.0[round as usize % self.len()]
    }

    pub(super) fn digest(&self) -> String {
        let fields = self.0.iter().flat_map(|opening| [opening.fen.as_deref().unwrap_or(""), &opening.moves]);
        format!("{:016x}", stable_hash(fields.flat_map(|field| field.bytes().chain([b'\n']))))
    }
}

fn parse_line(line: &str, rules: &Rules, max_plies: u32) -> Result<Option<Opening>> {
    let Some((fen, moves)) = read_opening(line)? else { return Ok(None) };
    let fen = fen.map(|fen| Game::from_fen(rules, &fen)).transpose()?.map(|game| game.fen());
    ensure!(moves.len() < max_plies as usize, "its {} plies leave none of --max-plies to play", moves.len());
    let opening = Opening::new(fen, &moves);
    opening.game(rules)?;
    Ok(Some(opening))
}

#[cfg(test)]
mod tests {
    use super::*;

    const FEN: &str = "7/1a5/7/3k3/7/5d1/2a4 d 20";

    fn parse(text: &str) -> Result<Book> {
        Book::parse(text, &"brandubh".parse().unwrap(), 3)
    }

    #[test]
    fn every_spelling_of_an_opening_has_one_digest() {
        let clean = parse(&format!("d1c1 d3e3\n{FEN} moves f2f3\nstartpos")).unwrap();
        assert_eq!(clean.opening(4), &Opening { fen: Some(FEN.to_owned()), moves: "f2f3".to_owned() });
        for text in [
            format!("# Book\nFEN,Moves\n\n 1. D1-C1,\td3-e3 # quiet\n\"{FEN}\";f2f3\n,,\nStartpos\n"),
            format!("1.d1-c1 d3-e3\nposition fen {FEN} moves f2f3\nposition startpos"),
        ] {
            assert_eq!(parse(&text).unwrap().digest(), clean.digest(), "{text}");
        }
        assert_ne!(parse(&format!("d1c1 d3c3\n{FEN} f2f3\nstartpos")).unwrap().digest(), clean.digest());
    }

    #[test]
    fn a_bad_line_is_named_with_its_cause() {
        for (text, message) in [
            ("# nothing", "no opening"),
            (&"\n".repeat(MAX_LINES + 1), "limit of 1000000 lines"),
            ("d1c1\n\nd1c1 d1c1", "line 3: d1c1 cannot be played: there is no piece on d1"),
            ("d1c1 d3e3\nd1c1 d3e3 c1b1", "line 2: its 3 plies leave none of --max-plies"),
            ("d1c1 hello", "line 1: 'hello' is not a move"),
            ("7/7/7/3k3/7/7/2a4", "the side to move"),
            ("k6/7/7/7/7/7/2a4 a", "already over"),
        ] {
            let error = format!("{:#}", parse(text).unwrap_err());
            assert!(error.contains(message), "{error}");
        }
    }

    #[test]
    fn shuffling_keeps_every_opening() {
        let mut book = parse("d1b1\nd1c1\nd1e1\nd1f1\nd7b7\nd7c7").unwrap();
        let before = book.0.clone();
        book.shuffle(1);
        assert_ne!(book.0, before);
        assert!(before.iter().all(|opening| book.0.contains(opening)));
    }
}
