//! What an evaluation's scores mean in play.

use serde::{Deserialize, Serialize};

use super::{MAX_EVALUATION, Network};
use crate::rules::Rules;

/// The score at which the odds of winning are e to 1, so that +100 is worth 58% of the point.
pub(crate) const SCORE_SCALE: i32 = 300;

/// The share of the point that a score is worth.
pub(crate) fn expected_share(score: f64) -> f64 {
    1.0 / (1.0 + (-score / f64::from(SCORE_SCALE)).exp())
}

/// The search works on the evaluation's own scores, which its margins suit. Only what it reports is calibrated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Calibration {
    /// A reported score, as a percentage of the search's.
    pub percent: u16,
    /// How many even positions in a thousand are drawn.
    pub draws: u16,
}

impl Calibration {
    pub(crate) const PERCENTS: std::ops::RangeInclusive<u16> = 10..=1000;
    pub(crate) const DRAWS: std::ops::RangeInclusive<u16> = 0..=1000;

    /// That of a network, or of the hand-written evaluation, under these rules.
    pub(crate) fn of(network: Option<&Network>, rules: &Rules) -> Self {
        let own = network.map_or_else(Self::default, |network| network.calibration(rules));
        Self { draws: if rules.spec().can_draw() { own.draws } else { 0 }, ..own }
    }

    pub(crate) fn is_valid(self) -> bool {
        Self::PERCENTS.contains(&self.percent) && Self::DRAWS.contains(&self.draws)
    }

    /// The reported form of a search's score. Wins pass unchanged.
    pub(crate) fn apply(self, score: i32) -> i32 {
        if score.abs() > MAX_EVALUATION {
            return score;
        }
        (score * i32::from(self.percent) / 100).clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }

    /// The chances of a win, a draw and a loss, for a position that is worth this share of the point.
    pub(crate) fn chances(self, share: f64) -> [f64; 3] {
        let balance = 4.0 * share * (1.0 - share);
        let draw = (f64::from(self.draws) / 1000.0 * balance).min(2.0 * share.min(1.0 - share));
        [share - draw / 2.0, draw, 1.0 - share - draw / 2.0]
    }
}

/// For an evaluation that has not been measured.
impl Default for Calibration {
    fn default() -> Self {
        Self { percent: 100, draws: 200 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_estimate_is_scaled_but_never_into_a_win() {
        let calibration = Calibration { percent: 150, draws: 0 };
        assert_eq!([100, -14_000, 19_990].map(|score| calibration.apply(score)), [150, -15_000, 19_990]);
    }

    #[test]
    fn the_chances_add_up_and_keep_the_share() {
        for (draws, score) in
            [0, 300, 1000].into_iter().flat_map(|draws| (-20..=20).map(move |step| (draws, 90 * step)))
        {
            let share = expected_share(score.into());
            let [win, draw, loss] = Calibration { percent: 100, draws }.chances(share);
            assert!(win.min(draw).min(loss) > -1e-12, "{draws} {score}");
            assert!((win + draw + loss - 1.0).abs() + (win + draw / 2.0 - share).abs() < 1e-12);
        }
        assert_eq!(Calibration { percent: 100, draws: 500 }.chances(0.5), [0.25, 0.5, 0.25]);
    }
}
