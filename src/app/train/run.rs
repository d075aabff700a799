//! The whole loop: play, fit, match, and at the end calibrate. Each step can be done again after a kill, and finds
//! its own earlier work.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Error, Result};
use rand::RngExt;

use super::games::Origin;
use super::ledger::{Generation, Ledger};
use super::self_play::Totals;
use super::{Corpus, Duel, FitPlan, Outcomes, SelfPlay, Starts, Training, random_for, rule_mix};
use crate::app::files::{self, Shard};
use crate::engine::Evaluation;
use crate::eval::{Calibration, Network};
use crate::rules::Rules;

/// A fit draws this many samples for each position that is new to it, but passes over its games no more often than
/// `MAX_EPOCHS`.
const DRAWS_FOR_EACH_NEW: f64 = 8.0;
const MAX_EPOCHS: f64 = 2.0;
/// Until a run that began with the formula has this many positions, each fit starts afresh. Its networks know nothing
/// that the games do not show, and a gentle fit would keep their narrowness and their mistakes.
const GROWN_POSITIONS: u64 = 1_000_000;
/// A fit learns from this many generations, or from the later half of them if that is more, up to the limit.
const LEAST_WINDOW: usize = 12;
const MAX_POSITIONS: u64 = 200_000_000;
/// A match has a pair of games for every so many of self-play.
const GAMES_FOR_EACH_PAIR: u32 = 25;
const LEAST_PAIRS: u32 = 50;
const CALIBRATION_GAMES: u32 = 400;
/// Scores are calibrated on searches this many times as long as those of self-play.
const CALIBRATION_EFFORT: u64 = 4;

pub(crate) struct RunSettings {
    pub rules: Rules,
    pub is_varied: bool,
    /// What plays the first games. A network is also what the first fit starts from.
    pub first: Evaluation,
    pub starts: Starts,
    /// For all runs in the directory together.
    pub duration: Duration,
    pub games: u32,
    pub nodes: u64,
    pub width: Option<usize>,
    pub rate: Option<f32>,
    pub seed: u64,
}

pub(crate) enum RunEvent<'a> {
    Progress {
        generation: usize,
        noun: &'static str,
        done: u64,
        total: u64,
    },
    /// A file of the inbox cannot be used.
    Refused(Error),
    Finished(&'a Generation),
}

pub(crate) struct RunSummary {
    pub generations: usize,
    pub positions: u64,
    /// The best generation, its file, and its calibration or why it has none.
    pub best: Option<(usize, PathBuf, Result<Calibration>)>,
}

pub(crate) struct Run<'a> {
    settings: RunSettings,
    ledger: Ledger,
    on_event: &'a mut (dyn FnMut(RunEvent<'_>) + Send),
    /// Up to when the ledger has counted the time.
    counted_until: Instant,
}

impl<'a> Run<'a> {
    pub(crate) fn rules_in(directory: &Path) -> Result<Option<Rules>> {
        Ledger::rules_in(directory)?
            .map(|rules| rules.parse().context("the run's rules are not valid"))
            .transpose()
    }

    pub(crate) fn open(
        directory: &Path,
        settings: RunSettings,
        on_event: &'a mut (dyn FnMut(RunEvent<'_>) + Send),
    ) -> Result<Self> {
        let ledger = Ledger::open(
            directory,
            settings.rules.to_string(),
            settings.is_varied,
            !settings.starts.is_empty(),
        )?;
        if ledger.progress.generations.is_empty() && !ledger.games(1).exists() {
            // A later release may have another built-in network, and the run must go on with its own.
            if let Some(network) = settings.first.network_for(&settings.rules) {
                files::overwrite(&ledger.network(0), &network.to_bytes())?;
            }
        }
        Ok(Self { settings, ledger, on_event, counted_until: Instant::now() })
    }

    /// Works on the current thread pool until the time is spent, and then finishes the generation in hand.
    pub(crate) fn finish(mut self) -> Result<RunSummary> {
        loop {
            let number = self.ledger.progress.generations.len() + 1;
            let has_time = self.ledger.progress.seconds < self.settings.duration.as_secs_f64();
            if !(has_time || number == 1 || self.ledger.games(number).exists()) {
                break;
            }
            self.generate(number)?;
        }
        let (generations, best) = (&self.ledger.progress.generations, self.ledger.best());
        Ok(RunSummary {
            generations: generations.len(),
            positions: generations.iter().map(|generation| generation.played.positions).sum(),
            best: if best == 0 {
                None
            } else {
                Some((best, self.ledger.best_network(), self.calibrate(best)?))
            },
        })
    }

    fn generate(&mut self, number: usize) -> Result<()> {
        let holder = self.evaluation(self.ledger.best())?;
        let series = self.series(number, &holder, &self.ledger.games(number));
        let played = self.play(number, &series, &self.ledger.games(number), self.settings.games)?;
        let (corpus, fresh, received) = self.gather(number)?;
        let (network, held_out_loss) = self.fit(number, &corpus, fresh)?;
        let positions = corpus.positions;
        drop(corpus);

        let RunSettings { games, nodes, .. } = self.settings;
        let pairs = (games / GAMES_FOR_EACH_PAIR).max(LEAST_PAIRS);
        (self.on_event)(RunEvent::Progress {
            generation: number,
            noun: "pairs of a match",
            done: 0,
            total: pairs.into(),
        });
        let bytes = network.to_bytes();
        let duel = Duel { rule_sets: &series.rule_sets(), pairs, nodes, seed: !series.seed };
        let duel_result = duel.play(&Evaluation::Network(network.into()), &holder)?;
        let promoted = duel_result.wins >= duel_result.losses;
        files::overwrite(&self.ledger.network(number), &bytes)?;
        if promoted {
            files::overwrite(&self.ledger.best_network(), &bytes)?;
        }
        let generation =
            Generation { number, played, received, positions, held_out_loss, duel_result, promoted };
        self.ledger.progress.generations.push(generation.clone());
        self.count_time()?;
        _ = fs::remove_file(self.checkpoint(number));
        (self.on_event)(RunEvent::Finished(&generation));
        Ok(())
    }

    /// The games that are to fill a file. One that was begun keeps its settings, whatever the flags say now.
    fn series(&self, number: usize, evaluation: &Evaluation, path: &Path) -> SelfPlay {
        let planned = (
            self.ledger.progress.is_varied,
            self.settings.nodes,
            random_for(self.settings.seed, number as u64).random(),
        );
        let (is_varied, nodes, seed) =
            Origin::of(path).map_or(planned, |origin| (origin.is_varied(), origin.nodes, origin.seed));
        let (rules, evaluation) = (self.settings.rules.clone(), evaluation.clone());
        SelfPlay {
            rules,
            is_varied,
            evaluation,
            starts: self.settings.starts.clone(),
            nodes,
            random_moves: true,
            seed,
            shard: Shard::WHOLE,
        }
    }

    fn play(&mut self, generation: usize, series: &SelfPlay, path: &Path, games: u32) -> Result<Totals> {
        series.fill(path, games, |totals| {
            (self.on_event)(RunEvent::Progress {
                generation,
                noun: "games",
                done: totals.games,
                total: games.into(),
            });
            self.count_time()
        })
    }

    /// The games to learn from, oldest first; how many of their positions are new; and the inbox's new files.
    fn gather(&mut self, number: usize) -> Result<(Corpus, u64, Vec<String>)> {
        let (mut corpus, mut positions) = (Corpus::default(), 0);
        corpus.favours_recent = true;
        let recent = self.ledger.progress.generations.iter().rev().take(LEAST_WINDOW.max(number / 2) - 1);
        let window: Vec<_> = recent
            .take_while(|past| {
                positions += past.played.positions;
                positions < MAX_POSITIONS
            })
            .collect();
        for past in window.into_iter().rev() {
            corpus.add_file(&self.ledger.games(past.number))?;
            for name in &past.received {
                let added = corpus.add_file(&self.ledger.received(name));
                added.unwrap_or_else(|error| (self.on_event)(RunEvent::Refused(error)));
            }
        }
        let known = corpus.positions;
        corpus.add_file(&self.ledger.games(number))?;
        let mut received = self.ledger.arrivals()?;
        received.retain(|name| {
            corpus
                .add_file(&self.ledger.received(name))
                .map_err(|error| (self.on_event)(RunEvent::Refused(error)))
                .is_ok()
        });
        corpus.check_size()?;
        let fresh = corpus.positions - known;
        Ok((corpus, fresh, received))
    }

    /// Goes on from the last generation's network even if that lost its match, so that no learning is thrown away.
    fn fit(&mut self, number: usize, corpus: &Corpus, fresh: u64) -> Result<(Network, f64)> {
        let is_young = !self.ledger.network(0).exists() && corpus.positions < GROWN_POSITIONS;
        let first = self.evaluation(number - 1)?.network_for(&self.settings.rules).filter(|_| !is_young);
        let usual = FitPlan::suiting(corpus, first.as_deref());
        let epochs = (DRAWS_FOR_EACH_NEW * fresh as f64 / corpus.positions as f64).min(MAX_EPOCHS);
        let plan = FitPlan {
            width: self.settings.width.unwrap_or(usual.width),
            epochs: if first.is_some() { epochs } else { usual.epochs },
            seed: random_for(self.settings.seed, number as u64).random(),
            rate: self.settings.rate,
            ..usual
        };
        let checkpoint = self.checkpoint(number);
        let start = || Training::start(corpus, plan, first.as_deref(), &checkpoint);
        // The inbox or the flags may have changed since the checkpoint.
        let mut training = start().or_else(|_| {
            _ = fs::remove_file(&checkpoint);
            start()
        })?;
        while training.rounds_done() < training.rounds() {
            let (done, total) = (training.rounds_done(), training.rounds());
            (self.on_event)(RunEvent::Progress { generation: number, noun: "rounds", done, total });
            training.run_round()?;
        }
        Ok((training.network(), training.held_out_loss()))
    }

    /// Stores the calibrations in the best network's file, where its games have one. Gives that for the run's own rules.
    fn calibrate(&mut self, best: usize) -> Result<Result<Calibration>> {
        let (mut network, mut calibrations) = (self.network(best)?, Vec::new());
        let own = &self.settings.rules;
        let rule_sets = if self.ledger.progress.is_varied { rule_mix::bases(own) } else { vec![own.clone()] };
        for (index, rules) in rule_sets.into_iter().enumerate() {
            let path = self.ledger.calibration_games(best, index);
            let mut series = self.series(best, &Evaluation::Network(network.clone().into()), &path);
            series.nodes *= if Origin::of(&path).is_some() { 1 } else { CALIBRATION_EFFORT };
            let series = SelfPlay {
                rules,
                is_varied: false,
                random_moves: false,
                starts: Starts::default(),
                ..series
            };
            self.play(best, &series, &path, CALIBRATION_GAMES)?;
            let calibration = Outcomes::read(&[path], None).and_then(|outcomes| outcomes.calibration());
            network.calibrate(&series.rules, calibration.as_ref().copied().unwrap_or_default());
            calibrations.push(calibration);
        }
        files::overwrite(&self.ledger.best_network(), &network.to_bytes())?;
        Ok(calibrations.swap_remove(0))
    }

    /// That of a generation, where 0 is what the run began with.
    fn evaluation(&self, number: usize) -> Result<Evaluation> {
        if number == 0 && !self.ledger.network(0).exists() {
            return Ok(Evaluation::Handwritten);
        }
        Ok(Evaluation::Network(self.network(number)?.into()))
    }

    fn network(&self, number: usize) -> Result<Network> {
        let path = self.ledger.network(number);
        Network::open(&path).with_context(|| format!("cannot use the network {path:?}"))
    }

    fn checkpoint(&self, number: usize) -> PathBuf {
        self.ledger.network(number).with_extension("checkpoint")
    }

    fn count_time(&mut self) -> Result<()> {
        let since = std::mem::replace(&mut self.counted_until, Instant::now());
        self.ledger.progress.seconds += since.elapsed().as_secs_f64();
        self.ledger.save()
    }
}
