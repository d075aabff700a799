//! The course of a training run, in rounds that each depend only on the plan, the games and the round before.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use rand::RngExt;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::corpus::Corpus;
use super::draw::{Order, draw};
use super::factors::{Factors, Pace};
use super::gradient::Gradient;
use super::model::Model;
use super::random_for;
use super::samples::Samples;
use crate::app::files;
use crate::eval::network::{Form, Layout, Network};
use crate::frames::{self, FileFormat, push_frame};

/// Version 1 lacks the factors of the common rows, which then start from zero.
const CHECKPOINT: FileFormat = FileFormat { kind: "checkpoint", version: 2 };
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(10);

const BATCH: usize = 8192;
const BATCHES_IN_ROUND: usize = 32;
pub(super) const ROUND: usize = BATCH * BATCHES_IN_ROUND;
const HELD_OUT_SAMPLES: usize = 100_000;
/// The highest learning rate for a new network, and for one that has something to forget.
const FIRST_RATE: f32 = 0.003;
const LATER_RATE: f32 = 0.0003;
/// Adam's means are poor until it has taken about this many steps.
const WARM_UP_STEPS: f32 = 50.0;
/// The pull on a zone's own factors falls as the games grow: this is their product.
const DECAY_TIMES_POSITIONS: f32 = 2e7;
const DECAYS: [f32; 2] = [0.1, 30.0];
/// What a first network knows is not in the games, and would be lost to a hard pull. It counts as this many positions.
const INHERITED_POSITIONS: u64 = 20_000_000;
/// A fit needs about this many samples to learn anything, however few positions they come from.
const LEAST_DRAWS: f64 = 4e6;
const EPOCHS: [f64; 2] = [10.0, 200.0];
/// However many epochs that takes, a new network has this many rounds, of which two warm it up.
const LEAST_ROUNDS: usize = 4;
/// From this size of board on, a new network is lean.
const LEAN_SIZE: u8 = 13;
/// The numbers of the generators that belong to no round.
const FIRST_WEIGHTS: u64 = 1 << 40;
const HELD_OUT: u64 = 1 << 41;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct FitPlan {
    pub width: usize,
    /// How many times each position is drawn, on average.
    pub epochs: f64,
    pub seed: u64,
    /// The highest learning rate, if it is not the usual one.
    pub rate: Option<f32>,
    /// Whether a new network has the [lean](Form::Lean) form.
    #[serde(default)]
    pub is_lean: bool,
}

impl FitPlan {
    /// What suits this many games, for a fit that starts from `first`.
    pub(crate) fn suiting(corpus: &Corpus, first: Option<&Network>) -> Self {
        let width = match corpus.positions {
            ..100_000 => 32,
            100_000..500_000 => 64,
            _ => 128,
        };
        let epochs = (LEAST_DRAWS / corpus.positions as f64).round().clamp(EPOCHS[0], EPOCHS[1]);
        let epochs = epochs.max(((LEAST_ROUNDS * ROUND) as f64 / corpus.positions as f64).floor());
        let (width, epochs) = first.map_or((width, epochs), |network| (network.width(), EPOCHS[0]));
        Self { width, epochs, seed: 0, rate: None, is_lean: corpus.rules().size() >= LEAN_SIZE }
    }

    /// That of the fit which left a checkpoint here.
    pub(crate) fn resumed(checkpoint: &Path) -> Option<Self> {
        let (stage, _): (CheckpointHeader, _) = CHECKPOINT.open(frames::open(checkpoint).ok()?).ok()?;
        Some(stage.plan).filter(|plan| Network::is_valid_width(plan.width))
    }
}

/// A checkpoint's header.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct CheckpointHeader {
    plan: FitPlan,
    /// The fingerprints of the games, and of the network that the run began with.
    games: u32,
    first_network: Option<u32>,
    rounds_done: u64,
}

pub(crate) struct Training<'a> {
    corpus: &'a Corpus,
    layout: Layout,
    stage: CheckpointHeader,
    factors: Factors,
    model: Model,
    gradient: Gradient,
    checkpoint: PathBuf,
    saved_at: Instant,
}

impl<'a> Training<'a> {
    /// Goes on from the checkpoint if there is one. `first` has the games' zones, and at most the plan's width.
    pub(crate) fn start(
        corpus: &'a Corpus,
        plan: FitPlan,
        first: Option<&Network>,
        checkpoint: &Path,
    ) -> Result<Self> {
        let layout = Layout::new(corpus.rules().spec());
        let model = Model::zeroed(&layout, plan.width);
        let mut random = random_for(plan.seed, FIRST_WEIGHTS);
        let factors = match first {
            Some(network) => {
                network.check_board(corpus.rules()).context("cannot start from that network")?;
                ensure!(
                    network.layout().zones() == layout.zones(),
                    "the first network's board has other symmetries"
                );
                ensure!(
                    network.width() <= plan.width,
                    "the first network's width is {}, and cannot shrink",
                    network.width()
                );
                let mut factors = Factors::of(network, &layout, plan.width, &mut random);
                factors.rebase(network.rules.switches() ^ corpus.rules().switches());
                if !corpus.is_varied() {
                    factors.forget_switches();
                }
                factors
            }
            None => Factors::new(
                &layout,
                if plan.is_lean { Form::Lean } else { Form::Full },
                plan.width,
                &mut random,
            ),
        };
        let mut training = Self {
            corpus,
            gradient: Gradient::zeroed(&layout, plan.width),
            layout,
            stage: CheckpointHeader {
                plan,
                games: corpus.fingerprint,
                first_network: first.map(Network::fingerprint),
                rounds_done: 0,
            },
            factors,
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
        (self.corpus.positions as f64 * self.stage.plan.epochs / ROUND as f64).ceil() as u64
    }

    pub(crate) fn rounds_done(&self) -> u64 {
        self.stage.rounds_done
    }

    /// Trains on the current thread pool, and gives the round's mean loss.
    pub(crate) fn run_round(&mut self) -> Result<f64> {
        let batches = self.draw_batches();
        let mut loss = 0.0;
        for (index, batch) in batches.iter().enumerate() {
            loss += self.gradient.add(&self.model, batch);
            let pace = self.pace(index);
            self.factors.descend(&mut self.gradient.slopes, pace, &mut self.model);
        }
        self.stage.rounds_done += 1;
        if self.saved_at.elapsed() >= CHECKPOINT_INTERVAL {
            self.save()?;
        }
        Ok(loss / batches.iter().map(|batch| batch.list.len()).sum::<usize>() as f64)
    }

    /// Those of the next round.
    fn draw_batches(&self) -> Vec<Samples> {
        let seed = random_for(self.stage.plan.seed, self.stage.rounds_done).random();
        let order = Order::Training { count: BATCH, hands: BATCHES_IN_ROUND };
        let deal =
            |number: usize| draw(self.corpus, &self.layout, order, &mut random_for(seed, number as u64));
        let deals: Vec<_> = (0..BATCHES_IN_ROUND).into_par_iter().map(deal).collect();
        let batch = |index: usize| Samples::batch(deals.iter().map(|hands| &hands[index]));
        (0..BATCHES_IN_ROUND).into_par_iter().map(batch).collect()
    }

    /// The mean loss on the games that training never sees.
    pub(crate) fn held_out_loss(&self) -> f64 {
        let order = Order::HeldOut { count: HELD_OUT_SAMPLES };
        self.model.mean_loss(&draw(self.corpus, &self.layout, order, &mut random_for(0, HELD_OUT))[0])
    }

    pub(crate) fn network(&self) -> Network {
        self.factors.to_network(&self.model, self.corpus.rules())
    }

    /// The rate rises briefly, then falls in a straight line to nothing.
    fn pace(&self, batch: usize) -> Pace {
        let (usual_rate, inherited) = if self.stage.first_network.is_some() {
            (LATER_RATE, INHERITED_POSITIONS)
        } else {
            (FIRST_RATE, 0)
        };
        let steps = |rounds: u64| (rounds * BATCHES_IN_ROUND as u64) as f32;
        let done = steps(self.stage.rounds_done) + batch as f32;
        let share = ((done + 1.0) / WARM_UP_STEPS).min(1.0) * (1.0 - done / steps(self.rounds()));
        let decay = DECAY_TIMES_POSITIONS / (self.corpus.positions + inherited) as f32;
        Pace {
            rate: share * self.stage.plan.rate.unwrap_or(usual_rate),
            decay: decay.clamp(DECAYS[0], DECAYS[1]),
        }
    }

    pub(crate) fn save(&mut self) -> Result<()> {
        let mut bytes = CHECKPOINT.begin(&self.stage);
        let state: Vec<_> = self.factors.state().iter().flat_map(|value| value.to_le_bytes()).collect();
        push_frame(&mut bytes, &state);
        files::overwrite(&self.checkpoint, &bytes)?;
        self.saved_at = Instant::now();
        Ok(())
    }

    fn resume(&mut self) -> Result<()> {
        let file = match frames::open(&self.checkpoint) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
            file => file?,
        };
        let (stage, frames): (CheckpointHeader, _) = CHECKPOINT.open(file)?;
        ensure!(stage.games == self.stage.games, "it is from a run on other games");
        ensure!(
            CheckpointHeader { rounds_done: 0, ..stage } == self.stage,
            "it is from a run with other settings"
        );
        let state = self.factors.state_mut(frames.version > 1);
        let bytes = frames.last(size_of_val(state))?;
        for (value, &bytes) in state.iter_mut().zip(bytes.as_chunks().0) {
            *value = f32::from_le_bytes(bytes);
        }
        self.stage = stage;
        Ok(())
    }
}
