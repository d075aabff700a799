//! Reads results back, to resume a match or to report on several.

use std::collections::BTreeSet;
use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::{EndedBy, GameResult, RESULTS_FILE, Winner, lines, record_path};
use crate::app::arena::fingerprint::fingerprint;
use crate::app::arena::openings::Source;
use crate::app::arena::schedule::{MAX_GAMES, Progress};
use crate::app::arena::statistics::Standings;
use crate::app::arena::terms::Terms;
use crate::app::files::Shard;
use crate::notation::Excerpt;
use crate::records::Reader;

/// The games read so far, from one file or more.
#[derive(Default)]
pub(super) struct Archive {
    /// The first terms read, and the games under all.
    pub standings: Option<(Terms, Standings)>,
    pub series: Vec<Series>,
    /// The engines whose files were not the same in every run.
    pub changed_engines: BTreeSet<String>,
    /// The series that game lines now belong to.
    current: Option<usize>,
}

/// The runs from one supply of openings. Those from another number their games independently.
pub(super) struct Series {
    source: Source,
    pub shards: Vec<Shard>,
    pub progress: Progress,
}

impl Archive {
    /// Adds a file's games, once `accept` has passed their terms. Gives the text of its whole lines.
    pub(super) fn read(&mut self, path: &Path, accept: impl Fn(&Terms) -> Result<()>) -> Result<String> {
        let text = lines::read(path)?;
        let directory = path.parent().filter(|_| path.ends_with(RESULTS_FILE));
        self.current = None;
        for (number, line) in lines::numbered(&text) {
            self.read_line(line, directory, &accept).with_context(|| format!("{path:?}, line {number}"))?;
        }
        ensure!(self.current.is_some(), "{path:?} has no match in it");
        Ok(text)
    }

    fn read_line(
        &mut self,
        line: &str,
        directory: Option<&Path>,
        accept: impl Fn(&Terms) -> Result<()>,
    ) -> Result<()> {
        let line = lines::parse(line)?;
        match line["type"].as_str() {
            Some("match") => {
                let terms = lines::decode::<Terms>(&line)?.checked()?;
                accept(&terms)?;
                self.begin(terms)
            }
            Some("game") => self.add(lines::decode(&line)?, directory),
            Some("summary") => Ok(()),
            _ => bail!("the type of a line is match, game or summary"),
        }
    }

    fn begin(&mut self, terms: Terms) -> Result<()> {
        let (first, _) = self.standings.get_or_insert_with(|| (terms.clone(), Standings::new(&terms)));
        let comparable =
            |terms: &Terms| Terms { openings: first.openings.clone(), shard: Shard::WHOLE, ..terms.clone() };
        if let Some(difference) = comparable(&terms).difference(&comparable(first)) {
            bail!("this is another match than the first: {difference}");
        }
        self.changed_engines.extend(first.changes_in(&terms).map(|(engine, _)| engine.to_owned()));
        let index =
            self.series.iter().position(|series| series.source == terms.openings).unwrap_or_else(|| {
                self.series.push(Series {
                    source: terms.openings,
                    shards: Vec::new(),
                    progress: Progress::default(),
                });
                self.series.len() - 1
            });
        if !self.series[index].shards.contains(&terms.shard) {
            self.series[index].shards.push(terms.shard);
        }
        self.current = Some(index);
        Ok(())
    }

    fn add(&mut self, mut game: GameResult, directory: Option<&Path>) -> Result<()> {
        let (Some((terms, standings)), Some(series)) = (&mut self.standings, self.current) else {
            bail!("a game comes before the line that describes its match");
        };
        let (number, Series { source, progress, .. }) = (game.number, &mut self.series[series]);
        ensure!((1..=MAX_GAMES).contains(&number), "a game's number is from 1 to {MAX_GAMES}");
        ensure!(!progress.has(number), "game {number} has been read before, and would count twice");
        let names = terms.schedule().seating(number).map(|engine| &terms.engines[engine].name);
        ensure!(
            names == [&game.attackers, &game.defenders],
            "game {number} has the wrong engines for its number"
        );
        let is_word = |text: &str| text.len() <= 64 && text.bytes().all(|byte| byte.is_ascii_graphic());
        ensure!(is_word(&game.reason), "{} is not a reason", Excerpt::of(&game.reason));
        ensure!(game.ending != EndedBy::Forfeit || game.winner != Winner::Draw, "a forfeit cannot be a draw");
        // Only a book gives two games one opening, so only then is the record worth reading.
        if game.fingerprint.is_none() && matches!(source, Source::File { .. }) {
            game.fingerprint = directory.and_then(|directory| fingerprint_of_record(directory, &game));
        }
        standings.add_to_series(series, &game);
        progress.add(number, game.opening);
        Ok(())
    }
}

fn fingerprint_of_record(directory: &Path, result: &GameResult) -> Option<String> {
    let file = File::open(record_path(directory, result.number)).ok()?;
    let game = Reader::new(file, None, false).ok()?.next()?.ok()?.record.game;
    (game.moves().len() == result.plies).then(|| fingerprint(&game, result.opening.plies()))
}
