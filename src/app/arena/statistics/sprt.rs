//! The generalised sequential probability ratio test, over pairs of games.
//!
//! A hypothesis fixes only the expected score. Its likelihood is that of the likeliest distribution over the
//! five outcomes that has this mean, so nothing is assumed about draws or about which side is favoured.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::elo::expected_score;
use super::{PAIR_SCORES, Pentanomial};

const MAX_ELO: f64 = 1000.0;
/// Stands in for a count of zero, so that every mean is possible.
const LEAST_COUNT: f64 = 1e-3;

/// A test of "the first engine is `elo0` stronger" against "it is `elo1` stronger".
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    /// The chance of accepting H1 when H0 is true.
    alpha: f64,
    /// The chance of accepting H0 when H1 is true.
    beta: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct SprtState {
    #[serde(flatten)]
    pub test: Sprt,
    /// The log-likelihood ratio, which decides the test when it passes `lower` or `upper`.
    pub llr: f64,
    pub lower: f64,
    pub upper: f64,
    pub decision: Option<Decision>,
}

/// The hypothesis that is accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Decision {
    H0,
    H1,
}

impl Sprt {
    pub(crate) fn new([elo0, elo1]: [f64; 2], alpha: f64, beta: f64) -> Result<Self> {
        ensure!(
            -MAX_ELO <= elo0 && elo0 < elo1 && elo1 <= MAX_ELO,
            "an SPRT needs ELO0 below ELO1, both within {MAX_ELO} of 0"
        );
        ensure!(
            [alpha, beta].iter().all(|&rate| 0.0 < rate && rate < 0.5),
            "an error rate lies between 0 and 0.5"
        );
        Ok(Self { elo0, elo1, alpha, beta })
    }

    /// For a test that was read from a file.
    pub(in crate::app::arena) fn check(self) -> Result<()> {
        Self::new([self.elo0, self.elo1], self.alpha, self.beta).map(drop)
    }

    pub(super) fn state(self, pairs: &Pentanomial) -> SprtState {
        let counts = pairs.map(|count| (count as f64).max(LEAST_COUNT));
        let likelihood = |elo| log_likelihood(&counts, expected_score(elo));
        let llr = if *pairs == [0; 5] { 0.0 } else { likelihood(self.elo1) - likelihood(self.elo0) };
        let (lower, upper) = ((self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln());
        let decision = (llr >= upper).then_some(Decision::H1).or((llr <= lower).then_some(Decision::H0));
        SprtState { test: self, llr, lower, upper, decision }
    }
}

/// The greatest log-likelihood of the counts under a given mean, less a term that no mean changes.
///
/// By Lagrange's method, the best distribution divides each observed share by `1 + tilt × (score - mean)`,
/// for the one tilt at which its mean comes out right.
fn log_likelihood(counts: &[f64; 5], mean: f64) -> f64 {
    let outcomes = || counts.iter().zip(PAIR_SCORES).map(|(count, score)| (count, score - mean));
    // Between these tilts every share is positive, and the excess falls steadily through zero.
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..48 {
        let tilt = f64::midpoint(low, high);
        let excess: f64 = outcomes().map(|(count, offset)| count * offset / (1.0 + tilt * offset)).sum();
        if excess > 0.0 { low = tilt } else { high = tilt }
    }
    let tilt = f64::midpoint(low, high);
    -outcomes().map(|(count, offset)| count * (tilt * offset).ln_1p()).sum::<f64>()
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::super::elo::Elo;
    use super::*;

    /// One pair between engines `elo` apart, where a tenth of the games are drawn and one side is favoured.
    fn simulate_pair(random: &mut Xoshiro256PlusPlus, elo: f64) -> usize {
        let half_points = |advantage: f64| {
            let surplus = expected_score(elo) + advantage - random.random::<f64>();
            usize::from(surplus > -0.05) + usize::from(surplus > 0.05)
        };
        [0.2, -0.2].map(half_points).iter().sum()
    }

    #[test]
    fn the_ratio_agrees_with_values_worked_separately() {
        // From maximising each likelihood numerically over all five probabilities.
        for (pairs, bounds, expected) in [
            ([5, 20, 35, 30, 10], [0.0, 5.0], 0.4852),
            ([310, 42, 1530, 51, 290], [0.0, 5.0], -1.6155),
            ([12, 3, 180, 5, 40], [-10.0, 20.0], 9.9202),
        ] {
            let state = Sprt::new(bounds, 0.05, 0.05).unwrap().state(&pairs);
            assert!((state.llr - expected).abs() < 1e-3, "{pairs:?}: {}", state.llr);
        }
    }

    #[test]
    fn an_unbroken_run_of_wins_decides_when_a_coin_would() {
        // Each won pair multiplies the odds by 0.507195 / 0.5, and they must reach 0.9 / 0.05.
        let test = Sprt::new([0.0, 5.0], 0.05, 0.1).unwrap();
        assert_eq!(test.state(&[0, 0, 0, 0, 202]).decision, None);
        assert_eq!(test.state(&[0, 0, 0, 0, 203]).decision, Some(Decision::H1));
    }

    #[test]
    fn simulated_tests_err_at_the_stated_rates() {
        let test = Sprt::new([0.0, 30.0], 0.05, 0.1).unwrap();
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        // Of 2,000 tests, 100 and 200 should err; a few fewer do, as the last pair overshoots the bound.
        for (elo, wrong, expected) in [(0.0, Decision::H1, 70..=120), (30.0, Decision::H0, 150..=230)] {
            let run = |_: &u32| {
                let mut pairs = [0; 5];
                loop {
                    pairs[simulate_pair(&mut random, elo)] += 1;
                    if let Some(decision) = test.state(&pairs).decision {
                        return decision == wrong;
                    }
                }
            };
            let errors = (0..2000).filter(run).count();
            assert!(expected.contains(&errors), "{errors} errors at {elo} Elo");
        }
    }

    #[test]
    fn simulated_intervals_hold_the_truth_19_times_in_20() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
        let holds = |_: &u32| {
            let mut pairs = [0; 5];
            (0..200).for_each(|_| pairs[simulate_pair(&mut random, 40.0)] += 1);
            let elo = Elo::of(&pairs);
            (elo.low.unwrap()..elo.high.unwrap()).contains(&40.0)
        };
        let held = (0..4000).filter(holds).count();
        assert!((3750..=3850).contains(&held), "{held}");
    }
}
