//! What a game says each of its positions was worth.

use super::games::PlayedGame;
use crate::app::lengths;
use crate::eval::expected_share;
use crate::rules::Rules;

/// A way to look ahead from a position, at the later scores of its game and at last at the result.
struct Outlook {
    /// The part of a position's worth that is the next position's. The rest is its own search's score.
    carried: f32,
    /// A lead loses one part in this many for each ply that it is put off. Without that a won position is as good as
    /// any other, and the winner shuffles.
    patience: u32,
}

const NEAR: Outlook = Outlook { carried: 0.5, patience: 140 };
const FAR: Outlook = Outlook { carried: 0.99, patience: 280 };
/// Scores that learn only from the next few scores drift towards the side with more choices, whose searches find
/// more of the network's errors. The far outlook holds them to what happens. More of it would teach the games' luck.
const FAR_SHARE: f32 = 0.2;

/// The defenders' expected share of the point before each searched move.
pub(super) fn targets(rules: &Rules, played: &PlayedGame) -> Vec<Option<f32>> {
    let both = NEAR.worths(rules, played).into_iter().zip(FAR.worths(rules, played));
    both.map(|(near, far)| Some(near? + FAR_SHARE * (far? - near?))).collect()
}

impl Outlook {
    fn worths(&self, rules: &Rules, played: &PlayedGame) -> Vec<Option<f32>> {
        let kept = 1.0 - 1.0 / lengths::for_board(rules, self.patience) as f32;
        let mut later = Some(played.result());
        let mut worths = vec![None; played.plies.len()];
        for (ply, worth) in played.plies.iter().zip(&mut worths).rev() {
            // What follows a random move says nothing of the positions before it.
            later = ply.score.map(|score| {
                let own = expected_share(score.into()) as f32;
                later.map_or(own, |later| own + self.carried * (0.5 + kept * (later - 0.5) - own))
            });
            *worth = later;
        }
        worths
    }
}
