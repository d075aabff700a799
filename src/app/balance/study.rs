//! Plays the games that a study lacks, and keeps them.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::openings::SoundOpenings;
use super::series::{Finish, SeriesTerms};
use super::{Figures, Series, page};
use crate::app::arena::Twins;
use crate::app::files::{Home, HomeFormat};
use crate::app::lengths;
use crate::engine::Evaluation;
use crate::rules::{Game, Rules};

const FORMAT: HomeFormat = HomeFormat { noun: "study of balance", file: "balance.json", version: 1 };
const PAGE_FILE: &str = "balance.html";
const SAVE_INTERVAL: Duration = Duration::from_secs(5);
/// How many nodes a move, over all its games, each thread is dealt at a time.
const NODES_IN_BATCH: u64 = 100_000;

/// A rule set to be studied.
pub(crate) struct Subject {
    pub label: String,
    pub rules: Rules,
    pub evaluation: Evaluation,
    /// Those of each strength that is done.
    pub figures: Vec<Figures>,
}

pub(crate) struct StudyPlan {
    /// For each subject at each strength.
    pub games: usize,
    /// If it is not the usual length for the board.
    pub max_plies: Option<u32>,
    pub seed: u64,
}

/// Every series that has been played in a directory, whether or not this study wants it.
#[derive(Default, Serialize, Deserialize)]
struct Archive {
    series: Vec<Series>,
}

pub(crate) struct Study {
    pub subjects: Vec<Subject>,
    plan: StudyPlan,
    openings: Vec<SoundOpenings>,
    archive: Archive,
    home: Option<Home>,
}

impl Study {
    /// In a directory it goes on from the games that are there.
    pub(crate) fn open(subjects: Vec<Subject>, plan: StudyPlan, directory: Option<&Path>) -> Result<Self> {
        let (home, archive) = directory.map(|directory| FORMAT.open(directory)).transpose()?.unzip();
        let openings = |subject: &Subject| SoundOpenings::new(&subject.rules, &subject.evaluation, plan.seed);
        let openings = subjects.iter().map(openings).collect::<Result<_>>()?;
        let study = Self { subjects, plan, openings, archive: archive.flatten().unwrap_or_default(), home };
        study.save()?;
        Ok(study)
    }

    /// Gives a subject its figures at one more strength, playing on the current thread pool. `on_progress` is told how
    /// many games there are so far.
    pub(crate) fn measure(
        &mut self,
        subject: usize,
        nodes: u64,
        mut on_progress: impl FnMut(usize),
    ) -> Result<()> {
        let (index, mut saved_at) = (self.series_for(subject, nodes), Instant::now());
        let batch_size = rayon::current_num_threads() * NODES_IN_BATCH.div_ceil(nodes).clamp(4, 25) as usize;
        loop {
            let Series { terms, games } = &mut self.archive.series[index];
            on_progress(games.len().min(self.plan.games));
            let numbers = (games.len()..self.plan.games).take(batch_size);
            let batch: Vec<_> = numbers.map_while(|number| self.openings[subject].get(number)).collect();
            if batch.is_empty() {
                let figures = Figures::of(nodes, &games[..games.len().min(self.plan.games)]);
                self.subjects[subject].figures.push(figures);
                break;
            }
            let evaluation = &self.subjects[subject].evaluation;
            let play = |opening: Game| {
                Ok(Finish::of(&Twins::new(evaluation, nodes)?.play(opening, terms.max_plies)))
            };
            games.extend(batch.into_par_iter().with_max_len(1).map(play).collect::<Result<Vec<_>>>()?);
            if saved_at.elapsed() >= SAVE_INTERVAL {
                self.save()?;
                saved_at = Instant::now();
            }
        }
        self.save()?;
        self.home
            .iter()
            .try_for_each(|home| home.write(PAGE_FILE, &page::write(&self.subjects, FORMAT.version)))
    }

    /// The place in the archive of a series, which is added if it is new.
    fn series_for(&mut self, subject: usize, nodes: u64) -> usize {
        let Subject { rules, evaluation, .. } = &self.subjects[subject];
        let terms = SeriesTerms {
            rules: rules.to_string(),
            engine: env!("CARGO_PKG_VERSION").to_owned(),
            network: evaluation.network_for(rules).map(|network| network.fingerprint()),
            nodes,
            max_plies: self.plan.max_plies.unwrap_or(lengths::for_board(rules, lengths::DEAD_PLIES)),
            seed: self.plan.seed,
        };
        let all = &mut self.archive.series;
        all.iter().position(|series| series.terms == terms).unwrap_or_else(|| {
            all.push(Series { terms, games: Vec::new() });
            all.len() - 1
        })
    }

    fn save(&self) -> Result<()> {
        self.home.iter().try_for_each(|home| home.save(&self.archive))
    }
}
