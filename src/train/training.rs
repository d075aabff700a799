//! The course of a training run, in rounds that each depend only on the plan, the games and the round before.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use rand::RngExt;
use rand::seq::SliceRandom;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::corpus::{Corpus, Samples};
use super::factors::Factors;
use super::model::Model;
use super::{random_for, rivals};
use crate::eval::network::{Layout, Network};
use crate::files::{self, Format, NewFile, push_frame};

const CHECKPOINT: Format = Format { kind: "checkpoint", version: 1 };
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(10);

const BATCH: usize = 8192;
/// The further positions of a batch whose moves are ranked.
const RANKED_IN_BATCH: usize = BATCH / 4;
const BATCHES_IN_ROUND: usize = 32;
pub(super) const ROUND: usize = BATCH * BATCHES_IN_ROUND;
const HELD_OUT_SAMPLES: usize = 100_000;
const PEAK_RATE: f32 = 0.002;
/// Adam's means are poor until it has taken about this many steps.
const WARM_UP_STEPS: f32 = 200.0;
/// The numbers of the generators that belong to no round.
const FIRST_WEIGHTS: u64 = 1 << 40;
const HELD_OUT: u64 = 1 << 41;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Plan {
    pub width: usize,
    /// How many times each position is drawn, on average.
    pub epochs: u32,
    pub seed: u64,
}

/// A checkpoint's header.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Stage {
    plan: Plan,
    /// The fingerprints of the games, and of the network that the run began with.
    games: u32,
    first_network: Option<u32>,
    rounds_done: u64,
}

pub(crate) struct Training<'a> {
    corpus: &'a Corpus,
    layout: Layout,
    stage: Stage,
    factors: Factors,
    model: Model,
    gradient: Model,
    checkpoint: PathBuf,
    saved_at: Instant,
}

impl<'a> Training<'a> {
    /// Goes on from the checkpoint if there is one. `first` has the plan's width and the games' zones.
    pub(crate) fn start(
        corpus: &'a Corpus,
        plan: Plan,
        first: Option<&Network>,
        checkpoint: &Path,
    ) -> Result<Self> {
        let layout = Layout::new(corpus.rules.spec());
        let model = Model::zeroed(&layout, plan.width);
        let factors = match first {
            Some(network) => {
                network.check_board(&corpus.rules).context("cannot start from that network")?;
                ensure!(
                    network.layout().zones() == layout.zones(),
                    "the first network's board has other symmetries"
                );
                ensure!(network.width() == plan.width, "the first network's width is {}", network.width());
                Factors::of(&layout, &Model::of(network))
            }
            None => Factors::random(&layout, model.row_length, &mut random_for(plan.seed, FIRST_WEIGHTS)),
        };
        let mut training = Self {
            corpus,
            layout,
            stage: Stage {
                plan,
                games: corpus.fingerprint,
                first_network: first.map(Network::fingerprint),
                rounds_done: 0,
            },
            factors,
            gradient: model.clone(),
            model,
            checkpoint: checkpoint.to_owned(),
            saved_at: Instant::now(),
        };
        training
            .resume()
            .with_context(|| format!("cannot resume from {checkpoint:?} (delete it to start afresh)"))?;
        training.factors.write_to(&mut training.model);
        Ok(training)
    }

    pub(crate) fn rounds(&self) -> u64 {
        (self.corpus.positions * u64::from(self.stage.plan.epochs)).div_ceil(ROUND as u64)
    }

    pub(crate) fn rounds_done(&self) -> u64 {
        self.stage.rounds_done
    }

    /// Trains on the current thread pool, and gives the mean loss of the round's scores.
    pub(crate) fn run_round(&mut self) -> Result<f64> {
        let mut random = random_for(self.stage.plan.seed, self.stage.rounds_done);
        let mut samples: Samples = self.corpus.draw(&self.layout, ROUND, &mut random);
        samples.list.shuffle(&mut random);
        let mut loss = 0.0;
        for (index, rivals) in self.draw_rivals(random.random()).iter().enumerate() {
            let batch = index * BATCH..(index + 1) * BATCH;
            samples.sort(batch.clone());
            loss += self.model.learn(&samples, batch, &mut self.gradient);
            self.model.learn(rivals, 0..rivals.list.len(), &mut self.gradient);
            let rate = self.rate(index);
            self.factors.descend(&mut self.gradient, rate, &mut self.model);
        }
        self.stage.rounds_done += 1;
        if self.saved_at.elapsed() >= CHECKPOINT_INTERVAL {
            self.save()?;
        }
        Ok(loss / ROUND as f64)
    }

    /// The rivals for each batch of a round, as the model now ranks the moves.
    fn draw_rivals(&self, seed: u64) -> Vec<Samples> {
        let network = self.model.to_network(&self.corpus.rules);
        let draw = |batch| {
            let mut random = random_for(seed, batch as u64);
            let mut rivals = rivals::draw(self.corpus, &network, RANKED_IN_BATCH, &mut random);
            rivals.sort(0..rivals.list.len());
            rivals
        };
        (0..BATCHES_IN_ROUND).into_par_iter().map(draw).collect()
    }

    /// The mean loss on the games that training never sees.
    pub(crate) fn held_out_loss(&self) -> f64 {
        self.model.mean_loss(&self.corpus.held_out(
            &self.layout,
            HELD_OUT_SAMPLES,
            &mut random_for(0, HELD_OUT),
        ))
    }

    /// Writes the network, and removes the checkpoint.
    pub(crate) fn finish(self, file: NewFile) -> Result<()> {
        file.fill(&self.model.to_network(&self.corpus.rules).to_bytes())?;
        _ = fs::remove_file(&self.checkpoint);
        Ok(())
    }

    /// It rises briefly, then falls in a straight line to nothing.
    fn rate(&self, batch: usize) -> f32 {
        let steps = |rounds: u64| (rounds * BATCHES_IN_ROUND as u64) as f32;
        let done = steps(self.stage.rounds_done) + batch as f32;
        PEAK_RATE * ((done + 1.0) / WARM_UP_STEPS).min(1.0) * (1.0 - done / steps(self.rounds()))
    }

    pub(super) fn save(&mut self) -> Result<()> {
        let mut bytes = CHECKPOINT.begin(&self.stage);
        let state: Vec<_> = self.factors.state().iter().flat_map(|value| value.to_le_bytes()).collect();
        push_frame(&mut bytes, &state);
        files::overwrite(&self.checkpoint, &bytes)?;
        self.saved_at = Instant::now();
        Ok(())
    }

    fn resume(&mut self) -> Result<()> {
        let file = match files::open(&self.checkpoint) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
            file => file?,
        };
        let (stage, frames): (Stage, _) = CHECKPOINT.open(file)?;
        ensure!(stage.games == self.stage.games, "it is from a run on other games");
        ensure!(Stage { rounds_done: 0, ..stage } == self.stage, "it is from a run with other settings");
        let state = self.factors.state_mut();
        let bytes = frames.last(size_of_val(state))?;
        for (value, &bytes) in state.iter_mut().zip(bytes.as_chunks().0) {
            *value = f32::from_le_bytes(bytes);
        }
        self.stage = stage;
        Ok(())
    }
}
