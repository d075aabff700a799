//! What the games of a series show. Each has an opening of its own, so they are independent samples.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::series::{DEAD, Finish};
use crate::app::arena::DEVIATIONS;
use crate::board::Side;
use crate::rules::winner_word;

/// A part of the whole, and its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Share {
    pub share: f64,
    pub low: f64,
    pub high: f64,
}

impl Share {
    /// By Wilson's interval, which stays sound when one side wins every game.
    fn of(count: f64, games: usize) -> Self {
        let (games, square) = (games as f64, DEVIATIONS * DEVIATIONS);
        let margin = DEVIATIONS * (count * (games - count) / games + square / 4.0).sqrt();
        let [low, high] = [-margin, margin]
            .map(|margin| ((count + square / 2.0 + margin) / (games + square)).clamp(0.0, 1.0));
        Self { share: count / games, low, high }
    }
}

/// `62% (55-69)`.
impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [share, low, high] = [self.share, self.low, self.high].map(|part| 100.0 * part);
        f.pad(&format!("{share:.0}% ({low:.0}-{high:.0})"))
    }
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Figures {
    pub nodes: u64,
    pub games: usize,
    pub attackers: Share,
    pub defenders: Share,
    /// By the rules.
    pub drawn: Share,
    pub dead: Share,
    /// The attackers' part of the points, with half a point for a drawn or a dead game. The interval is that of wins
    /// and losses alone, and so too wide if many are drawn.
    pub points: Share,
    pub median_plies: usize,
    /// How many games ended in each way, such as `defenders king-escaped`.
    pub endings: BTreeMap<String, usize>,
}

impl Figures {
    /// There is at least one game.
    pub(super) fn of(nodes: u64, games: &[Finish]) -> Self {
        let count = |test: &dyn Fn(&Finish) -> bool| games.iter().filter(|game| test(game)).count() as f64;
        let [attackers, defenders] = Side::ALL.map(|side| count(&|game| game.winner() == Some(side)));
        let (undecided, dead) = (
            count(&|game| game.winner().is_none()),
            count(&|game| game.winner().is_none() && game.reason == DEAD),
        );
        let mut lengths: Vec<_> = games.iter().map(|game| game.plies).collect();
        lengths.sort_unstable();
        let mut endings = BTreeMap::new();
        for game in games {
            let winner = if game.reason == DEAD { String::new() } else { winner_word(game.winner()) + " " };
            *endings.entry(winner + &game.reason).or_default() += 1;
        }
        let share = |count| Share::of(count, games.len());
        Self {
            nodes,
            games: games.len(),
            attackers: share(attackers),
            defenders: share(defenders),
            drawn: share(undecided - dead),
            dead: share(dead),
            points: share(attackers + undecided / 2.0),
            median_plies: lengths[games.len() / 2],
            endings,
        }
    }

    /// `defenders king-escaped 61%, attackers encircled 20%, …`, the commonest first.
    pub(crate) fn endings_in_words(&self) -> String {
        let mut endings: Vec<_> = self.endings.iter().collect();
        endings.sort_by_key(|&(_, &count)| std::cmp::Reverse(count));
        let words = |(name, &count): (&String, &usize)| {
            format!("{name} {:.0}%", 100.0 * count as f64 / self.games as f64)
        };
        endings.into_iter().map(words).collect::<Vec<_>>().join(", ")
    }

    fn leader(&self) -> Option<Side> {
        let Share { low, high, .. } = self.points;
        (low > 0.5).then_some(Side::Attackers).or((high < 0.5).then_some(Side::Defenders))
    }
}

/// What becomes of a lead from the weakest play to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Trend {
    /// The side that is clearly ahead in the strongest play.
    pub leader: Option<Side>,
    /// The side that clearly does better there than in the weakest.
    pub gainer: Option<Side>,
    has_several_strengths: bool,
}

impl Trend {
    /// The figures are by rising strength.
    pub(crate) fn of(figures: &[Figures]) -> Option<Self> {
        let (weakest, strongest) = (figures.first()?.points, figures.last()?.points);
        // Newcombe's interval for a difference.
        let beats = |better: Share, worse: Share| {
            better.share - worse.share > (better.share - better.low).hypot(worse.high - worse.share)
        };
        let gainer = beats(strongest, weakest)
            .then_some(Side::Attackers)
            .or(beats(weakest, strongest).then_some(Side::Defenders));
        Some(Self { leader: figures.last()?.leader(), gainer, has_several_strengths: figures.len() > 1 })
    }
}

impl fmt::Display for Trend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.leader {
            Some(leader) => write!(f, "The {leader} lead")?,
            None => write!(f, "Neither side leads clearly")?,
        }
        match (self.leader, self.gainer) {
            _ if !self.has_several_strengths => write!(f, "."),
            (_, None) => write!(f, " in the strongest play, and skill makes no clear difference."),
            (Some(leader), Some(gainer)) if leader == gainer => {
                write!(f, " in the strongest play, and skill works for them.")
            }
            (Some(_), Some(_)) => write!(f, " in the strongest play, but their lead fades with skill."),
            (None, Some(gainer)) => write!(f, " in the strongest play, but skill works for the {gainer}."),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn figures(counts: [usize; 4]) -> Figures {
        let kinds = [(1, "encircled"), (-1, "king-escaped"), (0, "repetition"), (0, DEAD)];
        let games = kinds.into_iter().zip(counts).flat_map(|((result, reason), count)| {
            (0..count).map(move |plies| Finish { result, reason: reason.to_owned(), plies })
        });
        Figures::of(1, &games.collect::<Vec<_>>())
    }

    #[test]
    fn shares_have_wilsons_intervals_and_a_dead_game_is_no_win() {
        let figures = figures([50, 0, 10, 40]);
        let shares = [figures.attackers, figures.defenders, figures.drawn, figures.dead, figures.points];
        let expected = ["50% (40-60)", "0% (0-4)", "10% (6-17)", "40% (31-50)", "75% (66-82)"];
        assert_eq!(shares.map(|share| share.to_string()), expected);
        assert_eq!(figures.endings_in_words(), "attackers encircled 50%, dead 40%, draw repetition 10%");
    }

    #[test]
    fn a_trend_needs_more_than_chance() {
        let trend = |wins: [usize; 2]| {
            let Trend { leader, gainer, .. } =
                Trend::of(&wins.map(|wins| figures([wins, 100 - wins, 0, 0]))).unwrap();
            (leader, gainer)
        };
        assert_eq!(trend([45, 55]), (None, None));
        assert_eq!(trend([50, 70]), (Some(Side::Attackers), Some(Side::Attackers)));
        assert_eq!(trend([5, 30]), (Some(Side::Defenders), Some(Side::Attackers)));
    }
}
