//! Ends games that the rules have not ended.

use serde::{Deserialize, Serialize};

use crate::board::Side;
use crate::search::Score;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Adjudication {
    /// A game is drawn at this length, its opening's moves included.
    pub max_plies: u32,
    pub win: Option<WinRule>,
    pub draw: Option<DrawRule>,
}

/// A side wins once both engines have put it `score` ahead, or more, for `moves` moves each in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct WinRule {
    pub score: u32,
    pub moves: u32,
}

/// From ply `after_plies`, as a FEN counts, a game is drawn once both engines have scored it within `score` of
/// even for `moves` moves each in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct DrawRule {
    pub score: u32,
    pub moves: u32,
    pub after_plies: u32,
}

/// Follows the scores of one game.
pub(super) struct Adjudicator {
    rules: Adjudication,
    /// The plies in a row that have favoured the attackers, and the defenders.
    winning: [u32; 2],
    even: u32,
}

impl Adjudicator {
    pub(super) fn new(rules: Adjudication) -> Self {
        Self { rules, winning: [0; 2], even: 0 }
    }

    /// A move without a score breaks every streak.
    pub(super) fn observe(&mut self, mover: Side, score: Option<Score>) {
        let lead = score.map(lead);
        let extend = |streak: &mut u32, holds: bool| *streak = if holds { *streak + 1 } else { 0 };
        for (side, sign) in [(mover, 1), (!mover, -1)] {
            let wins = self.rules.win.zip(lead).is_some_and(|(rule, lead)| sign * lead >= rule.score.into());
            extend(&mut self.winning[side as usize], wins);
        }
        let is_even = self.rules.draw.zip(lead).is_some_and(|(rule, lead)| lead.abs() <= rule.score.into());
        extend(&mut self.even, is_even);
    }

    /// The winner, if there is one, and the reason, once the game is to end. `plies` counts its moves, and
    /// `ply` also those that led to its first position.
    pub(super) fn ruling(&self, plies: usize, ply: u32) -> Option<(Option<Side>, &'static str)> {
        let Adjudication { max_plies, win, draw } = self.rules;
        let has_won = |&side: &Side| win.is_some_and(|rule| self.winning[side as usize] / 2 >= rule.moves);
        if let Some(winner) = Side::ALL.into_iter().find(has_won) {
            Some((Some(winner), "win-score"))
        } else if draw.is_some_and(|rule| self.even / 2 >= rule.moves && ply >= rule.after_plies) {
            Some((None, "draw-score"))
        } else {
            (plies >= max_plies as usize).then_some((None, "max-plies"))
        }
    }
}

/// A score as one number, with forced wins beyond all others and the nearest of them furthest out.
pub(super) fn lead(score: Score) -> i64 {
    const FORCED_WIN: i64 = 1 << 40;
    match score {
        Score::Centipawns(centipawns) => centipawns.into(),
        Score::Mate(moves @ 1..) => FORCED_WIN - i64::from(moves),
        Score::Mate(moves) => -FORCED_WIN - i64::from(moves),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first ruling, and the length at which it fell, when the attackers give the first score.
    fn judge(scores: &[Option<i32>]) -> Option<(usize, Option<Side>, &'static str)> {
        let mut adjudicator = Adjudicator::new(Adjudication {
            max_plies: 8,
            win: Some(WinRule { score: 500, moves: 2 }),
            draw: Some(DrawRule { score: 10, moves: 1, after_plies: 5 }),
        });
        (1..).zip(Side::ALL.into_iter().cycle().zip(scores)).find_map(|(plies, (mover, score))| {
            adjudicator.observe(mover, score.map(Score::Centipawns));
            adjudicator.ruling(plies, plies as u32).map(|(winner, reason)| (plies, winner, reason))
        })
    }

    #[test]
    fn a_win_needs_both_engines_to_agree_without_a_break() {
        assert_eq!(judge(&[-500, 500, -600, 700].map(Some)), Some((4, Some(Side::Defenders), "win-score")));
        assert_eq!(judge(&[900; 7].map(Some)), None);
        assert_eq!(judge(&[Some(900), Some(-900), Some(900), None, Some(900), Some(-900)]), None);
    }

    #[test]
    fn draws_wait_for_their_length() {
        assert_eq!(judge(&[Some(-10); 8]), Some((5, None, "draw-score")));
        assert_eq!(judge(&[Some(11); 8]), Some((8, None, "max-plies")));
    }
}
