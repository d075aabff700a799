//! Measures what an evaluation's scores mean, from games that it has played.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::games::{self, PlayedGame};
use crate::board::Side;
use crate::eval::{Calibration, expected_share};
use crate::rules::Rules;

/// Larger scores are all but decided, and would only add noise.
const MAX_SCORE: i16 = 1500;
const MIN_GAMES: u64 = 100;
/// Keeps one upset from ruling a calibration out.
const LEAST_CHANCE: f64 = 1e-4;

/// How often each score for the defenders led to their win, a draw and their loss. Each game counts alike,
/// or the long ones that go nowhere would decide.
#[derive(Default)]
pub(crate) struct Outcomes {
    pub games: u64,
    /// Those of the first game. The others' play like them.
    pub rules: Option<Rules>,
    by_score: BTreeMap<i16, [f64; 3]>,
}

impl Outcomes {
    /// `network` is the fingerprint that the games' player must have.
    pub(crate) fn read(paths: &[PathBuf], network: Option<u32>) -> Result<Self> {
        let (mut outcomes, mut player) = (Self::default(), network.map(Some));
        games::read_all(paths, |origin, rules, game| {
            outcomes.rules.get_or_insert_with(|| rules.clone());
            ensure!(
                *player.get_or_insert(origin.network) == origin.network,
                "it was played by another evaluation"
            );
            ensure!(!origin.random_moves, "it was not played with --no-random-moves");
            ensure!(!origin.is_varied(), "it was played with --vary, and a calibration is for one rule set");
            outcomes.add(game);
            Ok(())
        })?;
        ensure!(
            outcomes.games >= MIN_GAMES,
            "a calibration needs at least {MIN_GAMES} games that are in doubt at some point"
        );
        Ok(outcomes)
    }

    fn add(&mut self, game: &PlayedGame) {
        let column = game.winner.map_or(1, |winner| if winner == Side::Defenders { 0 } else { 2 });
        let scores =
            || game.plies.iter().filter_map(|ply| ply.score).filter(|score| score.abs() <= MAX_SCORE);
        let weight = 1.0 / scores().count() as f64;
        self.games += u64::from(weight.is_finite());
        scores().for_each(|score| self.by_score.entry(score).or_default()[column] += weight);
    }

    /// The scale under which the points are likeliest, and then the draw rate under which the draws are.
    pub(crate) fn calibration(&self) -> Result<Calibration> {
        let percent = self.likeliest(Calibration::PERCENTS, |percent, score| {
            let share = expected_share(score * f64::from(percent) / 100.0);
            [share, (share * (1.0 - share)).sqrt(), 1.0 - share]
        });
        let (least, most) = Calibration::PERCENTS.into_inner();
        ensure!(
            least < percent && percent < most,
            "no scale from {least}% to {most}% fits these games: train the network further, or play more of them"
        );
        let draws = self.likeliest(Calibration::DRAWS, |draws, score| {
            Calibration { percent, draws }.chances(expected_share(score * f64::from(percent) / 100.0))
        });
        Ok(Calibration { percent, draws })
    }

    fn likeliest(
        &self,
        candidates: impl Iterator<Item = u16>,
        chances: impl Fn(u16, f64) -> [f64; 3],
    ) -> u16 {
        let log_likelihood = |candidate| -> f64 {
            let cases = self
                .by_score
                .iter()
                .flat_map(|(&score, counts)| counts.iter().zip(chances(candidate, score.into())));
            cases.map(|(&count, chance)| count * chance.max(LEAST_CHANCE).ln()).sum()
        };
        let rated = candidates.map(|candidate| (log_likelihood(candidate), candidate));
        rated.max_by(|left, right| left.0.total_cmp(&right.0)).expect("there are candidates").1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_known_calibration_is_found_again() {
        for known in [Calibration { percent: 170, draws: 300 }, Calibration { percent: 60, draws: 0 }] {
            let counts = |score: i16| known.chances(expected_share(known.apply(score.into()).into()));
            let by_score = (-6..=6).map(|step| (100 * step, counts(100 * step))).collect();
            assert_eq!(Outcomes { by_score, ..Outcomes::default() }.calibration().unwrap(), known);
        }
    }

    #[test]
    fn scores_that_foretell_nothing_have_no_calibration() {
        let by_score = [(-200, [1.0, 0.0, 1.0]), (200, [1.0, 0.0, 1.0])].into();
        assert!(Outcomes { by_score, ..Outcomes::default() }.calibration().is_err());
    }
}
