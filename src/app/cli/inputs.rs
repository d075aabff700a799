//! The files of games that a subcommand is given, and the reports on what is wrong in them.

use std::fs::File;
use std::io::{self, Write};
use std::iter;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::Common;
use crate::notation::prose;
use crate::records::{Entry, NO_GAME, Problem, ProblemKind, Reader};
use crate::rules::Rules;

const STANDARD_INPUT: &str = "-";

/// One thing found in the inputs.
pub(super) enum Found {
    /// With the name of its file.
    Entry(Arc<str>, Result<Box<Entry>, Problem>),
    /// A file that gave nothing, and why.
    BadFile(String),
}

impl Found {
    pub(super) fn entry(&self) -> Option<&Entry> {
        if let Self::Entry(_, Ok(entry)) = self { Some(entry) } else { None }
    }

    /// Makes a game an error if `objection` has one to it.
    pub(super) fn unless(self, objection: impl FnOnce(&Entry) -> Option<String>) -> Self {
        let problem =
            self.entry().and_then(|entry| Some(ProblemKind::Rules.at(entry.line, objection(entry)?)));
        match (self, problem) {
            (Self::Entry(file, _), Some(problem)) => Self::Entry(file, Err(problem)),
            (found, _) => found,
        }
    }
}

#[derive(Clone)]
pub(super) struct Inputs {
    paths: Vec<PathBuf>,
    variant: Option<Rules>,
    /// Those of the network that is to judge the games.
    pub network_rules: Option<Rules>,
    takes_games: bool,
}

impl Inputs {
    /// No paths mean standard input.
    pub(super) fn new(paths: &[PathBuf], common: &Common, takes_games: bool) -> Result<Self> {
        let paths = if paths.is_empty() { vec![STANDARD_INPUT.into()] } else { paths.to_vec() };
        let variant = common.variant.is_some().then(|| common.rules()).transpose()?;
        Ok(Self { paths, variant, network_rules: None, takes_games })
    }

    /// Games are numbered from 1 through all the files, bad ones too. A file is opened when its turn comes.
    pub(super) fn read(self) -> impl Iterator<Item = (u64, Found)> + Send {
        let mut number = 0;
        self.paths.clone().into_iter().flat_map(move |path| self.read_file(&path)).map(move |found| {
            number += u64::from(matches!(found, Found::Entry(..)));
            (number, found)
        })
    }

    /// Reading a pipe uses it up, and on some systems so does reading `/dev/stdin`.
    pub(super) fn can_be_read_twice(&self) -> bool {
        self.paths
            .iter()
            .all(|path| path != Path::new(STANDARD_INPUT) && !path.starts_with("/dev") && path.is_file())
    }

    fn read_file(&self, path: &Path) -> Box<dyn Iterator<Item = Found> + Send> {
        let (variant, takes_games) = (self.variant.clone(), self.takes_games);
        let (name, reader): (Arc<str>, _) = if path == Path::new(STANDARD_INPUT) {
            ("stdin".into(), Reader::new(io::stdin(), variant, takes_games))
        } else {
            let name = path.to_string_lossy().replace(char::is_control, "?");
            (name.into(), File::open(path).and_then(|file| Reader::new(file, variant, takes_games)))
        };
        let reader = reader.map(|reader| match &self.network_rules {
            Some(rules) => reader.expecting(rules, "they are the network's"),
            None => reader,
        });
        let is_file =
            if path == Path::new(STANDARD_INPUT) { Path::new("/dev/stdin") } else { path }.is_file();
        let bad_file = |cause: String| Box::new(iter::once(Found::BadFile(format!("{name}: {cause}"))));
        let mut entries = match reader {
            Ok(reader) => if is_file { reader } else { reader.prompt() }.peekable(),
            Err(error) => return bad_file(error.to_string()),
        };
        if entries.peek().is_none() {
            return bad_file(NO_GAME.to_owned());
        }
        Box::new(entries.map(move |entry| Found::Entry(Arc::clone(&name), entry.map(Box::new))))
    }
}

/// Tells the user of bad input as it is met, and counts it for the exit status.
#[derive(Default)]
pub(super) struct Reporter {
    errors: usize,
}

impl Reporter {
    /// Gives the entry, with the name of its file, if it is fit for use.
    pub(super) fn screen(&mut self, found: Found) -> Option<(Arc<str>, Box<Entry>)> {
        let error = match found {
            Found::Entry(file, Ok(entry)) => {
                for Problem { line, message, .. } in &entry.warnings {
                    tell(&format!("warning: {file}:{line}: {message}\n"));
                }
                return Some((file, entry));
            }
            Found::Entry(file, Err(Problem { line, message, .. })) => format!("{file}:{line}: {message}"),
            Found::BadFile(error) => error,
        };
        tell(&format!("error: {error}\n"));
        self.errors += 1;
        None
    }

    pub(super) fn finish(self) -> Result<()> {
        ensure!(self.errors == 0, "{} could not be read", prose::count(self.errors, "input"));
        Ok(())
    }
}

pub(super) fn tell(text: &str) {
    _ = io::stderr().write_all(text.as_bytes());
}
