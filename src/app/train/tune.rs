//! Fits the hand-written evaluation's weights, by logistic regression on the terms' counts.

use std::fmt::Write;

use super::games::{PlayedGame, Ply};
use crate::board::Bitboard;
use crate::eval::{Formula, MAX_EVALUATION, SCORE_SCALE, Term, WEIGHT_COUNT, expected_share};
use crate::rules::{Game, Rules, Timeline, with_timeline};

/// The part of a sample's target that is the game's result; the rest is its search's score.
const RESULT_SHARE: f32 = 0.4;
const EPOCHS: usize = 30;
const BATCH: usize = 2048;
const FIRST_STEP: f32 = 1.0;
/// How hard a weight is pulled towards its neighbour in a table, and its twin for the other side to move.
/// This keeps rare cases sensible.
const SMOOTHING: f32 = 3e-9;
const TWINNING: f32 = 4e-9;

/// Set and not fitted: a closed cordon is too rare in the games to be learned, and the attackers must always
/// want to close it and draw it in.
const CORDON_WEIGHT: f32 = -6.0;

type Weights = [[f32; 2]; WEIGHT_COUNT];

struct Sample {
    /// Each weight that applies, and how many times.
    terms: Box<[(u16, i16)]>,
    side_to_move: usize,
    target: f32,
}

impl Sample {
    fn error(&self, weights: &Weights) -> f32 {
        let terms = self
            .terms
            .iter()
            .map(|&(index, times)| weights[usize::from(index)][self.side_to_move] * f32::from(times));
        winning_chance(terms.sum()) - self.target
    }
}

fn winning_chance(score: f32) -> f32 {
    expected_share(score.into()) as f32
}

/// The quiet positions of some games.
#[derive(Default)]
pub(crate) struct Samples {
    samples: Vec<Sample>,
    /// Terms that count for nothing, to learn what they are worth.
    pub left_out: Vec<Term>,
}

impl Samples {
    pub(crate) fn add(&mut self, rules: &Rules, played: &PlayedGame) -> anyhow::Result<()> {
        let mut game = Game::from_fen(rules, &played.fen)?;
        for &Ply { step, score } in &played.plies {
            // The search evaluates only where nothing hangs.
            let is_quiet = game.call().is_none() && game.captures(step)?.is_empty();
            if let Some(score) =
                score.map(i32::from).filter(|score| is_quiet && score.abs() <= MAX_EVALUATION)
            {
                self.samples.push(Sample {
                    terms: with_timeline!(game.timeline(), |timeline| self.terms_of(timeline)),
                    side_to_move: game.side_to_move() as usize,
                    target: RESULT_SHARE * played.result()
                        + (1.0 - RESULT_SHARE) * winning_chance(score as f32),
                });
            }
            game.play(step)?;
        }
        Ok(())
    }

    pub(crate) fn len(&self) -> usize {
        self.samples.len()
    }

    fn terms_of<B: Bitboard>(&self, timeline: &Timeline<B>) -> Box<[(u16, i16)]> {
        let mut counts = [0; WEIGHT_COUNT];
        Formula::new(timeline.masks()).count_terms(timeline.position(), |term, count| {
            let (index, times) = term.select(count);
            counts[index] += if self.left_out.contains(&term) { 0 } else { times as i16 };
        });
        (0..).zip(counts).filter(|&(_, times)| times != 0).collect()
    }

    /// The weights that Adam finds from zero, and their mean squared error.
    pub(crate) fn fit(&mut self) -> (Weights, f64) {
        use rand::SeedableRng;
        use rand::seq::SliceRandom;

        self.samples.shuffle(&mut rand::rngs::StdRng::seed_from_u64(0));
        let [mut weights, mut momentum, mut variance] = [[[0.0; 2]; WEIGHT_COUNT]; 3];
        for epoch in 0..EPOCHS {
            let step = FIRST_STEP * (1.0 - epoch as f32 / EPOCHS as f32).powi(2);
            for batch in self.samples.chunks(BATCH) {
                let gradient = gradient(&weights, batch);
                let moments = momentum.as_flattened_mut().iter_mut().zip(variance.as_flattened_mut());
                for ((weight, slope), (momentum, variance)) in
                    weights.as_flattened_mut().iter_mut().zip(gradient.as_flattened()).zip(moments)
                {
                    *momentum = 0.9 * *momentum + 0.1 * slope;
                    *variance = 0.99 * *variance + 0.01 * slope * slope;
                    *weight -= step * *momentum / (variance.sqrt() + 1e-12);
                }
                weights[Term::Cordon.weights()].fill([CORDON_WEIGHT; 2]);
            }
        }
        let squares = self.samples.iter().map(|sample| f64::from(sample.error(&weights)).powi(2));
        (weights, squares.sum::<f64>() / self.len() as f64)
    }
}

/// Of the cross-entropy and the two penalties.
fn gradient(weights: &Weights, batch: &[Sample]) -> Weights {
    let mut gradient = [[0.0; 2]; WEIGHT_COUNT];
    for sample in batch {
        let slope = sample.error(weights) / SCORE_SCALE as f32 / batch.len() as f32;
        for &(index, times) in &sample.terms {
            gradient[usize::from(index)][sample.side_to_move] += slope * f32::from(times);
        }
    }
    for (term, side) in Term::ALL.iter().flat_map(|&term| [(term, 0), (term, 1)]) {
        let indices = term.weights();
        for index in indices.clone() {
            gradient[index][side] += TWINNING * (weights[index][side] - weights[index][1 - side]);
            if index > indices.start {
                let pull = SMOOTHING * (weights[index][side] - weights[index - 1][side]);
                gradient[index][side] += pull;
                gradient[index - 1][side] -= pull;
            }
        }
    }
    gradient
}

/// The weights as the Rust expression that `src/eval/handwritten/weights` includes.
pub(crate) fn weights_source(weights: &Weights) -> String {
    let mut source = String::from("// Written by `hnefi tune`.\n[\n");
    for term in Term::ALL {
        _ = writeln!(source, "    // {term:?}");
        for row in weights[term.weights()].chunks(7) {
            let pairs: Vec<_> =
                row.iter().map(|pair| format!("{:?},", pair.map(|weight| weight.round() as i16))).collect();
            _ = writeln!(source, "    {}", pairs.join(" "));
        }
    }
    source + "]\n"
}
