//! Tunes all of the search's numbers at once, by simultaneous perturbation: two engines play with every number moved
//! opposite ways at random, and all move a little towards the winner's.

use rand::RngExt;

use super::random_for;
use crate::search::{TUNABLES, Tunable};

/// A trial moves a number by this part of its range, but by enough to change it.
const NUDGE: f64 = 1.0 / 7.0;
const LEAST_NUDGE: f64 = 0.5;
/// The part of its nudge that a number moves for a pair of wins, at the start and at the end.
const RATES: [f64; 2] = [0.05, 0.015];

pub(crate) struct Spsa {
    values: Vec<f64>,
}

pub(crate) struct Trial {
    nudges: Vec<f64>,
    /// The values for the first engine and for the second.
    pub values: [Vec<i32>; 2],
}

impl Spsa {
    pub(crate) fn new() -> Self {
        Self { values: TUNABLES.iter().map(|tunable| tunable.default.into()).collect() }
    }

    pub(crate) fn trial(&self, seed: u64, number: u64) -> Trial {
        let (mut random, mut trial) =
            (random_for(seed, number), Trial { nudges: Vec::new(), values: Default::default() });
        for (tunable, value) in TUNABLES.iter().zip(&self.values) {
            let size = (f64::from(tunable.range.end() - tunable.range.start()) * NUDGE).max(LEAST_NUDGE);
            // Rounding at random lets a whole number creep.
            let (nudge, dither) = (if random.random() { size } else { -size }, random.random::<f64>());
            trial.nudges.push(nudge);
            for (values, nudge) in trial.values.iter_mut().zip([nudge, -nudge]) {
                values.push(within(tunable, (value + nudge + dither).floor()) as i32);
            }
        }
        trial
    }

    /// `lead` is the first engine's wins less its losses, and `done` the share of all trials that came before.
    pub(crate) fn learn(&mut self, trial: &Trial, lead: i32, done: f64) {
        let rate = RATES[0] + done * (RATES[1] - RATES[0]);
        for ((tunable, value), nudge) in TUNABLES.iter().zip(&mut self.values).zip(&trial.nudges) {
            *value = within(tunable, *value + rate * f64::from(lead) / 2.0 * nudge);
        }
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = (&'static str, i32)> {
        TUNABLES.iter().zip(&self.values).map(|(tunable, value)| (tunable.name, value.round() as i32))
    }
}

fn within(tunable: &Tunable, value: f64) -> f64 {
    value.clamp((*tunable.range.start()).into(), (*tunable.range.end()).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_that_decides_the_games_goes_to_its_best_value() {
        let (mut spsa, best) = (Spsa::new(), TUNABLES[0].default + 30);
        for number in 0..1000 {
            let trial = spsa.trial(1, number);
            let [first, second] = trial.values.each_ref().map(|values| (values[0] - best).abs());
            spsa.learn(&trial, (second - first).signum(), number as f64 / 1000.0);
        }
        assert!((spsa.values().next().unwrap().1 - best).abs() <= 2);
    }
}
