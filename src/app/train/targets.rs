//! What a game says each of its positions was worth.

use super::games::PlayedGame;
use crate::app::lengths;
use crate::eval::expected_share;
use crate::rules::Rules;

/// The part of a position's target that is the next position's; the rest is its own search's score. A game's result
/// reaches its early positions through many scores and generations. More would teach the luck of shallow games, and
/// a search picks out every error that this leaves in the weights.
const CARRIED: f32 = 0.5;
/// A lead loses one part in this many for each ply that it is put off. Without that a won position is as good as any
/// other, and the winner shuffles.
const PATIENCE: u32 = 140;

/// The defenders' expected share of the point before each searched move.
pub(super) fn targets(rules: &Rules, played: &PlayedGame) -> Vec<Option<f32>> {
    let kept = 1.0 - 1.0 / lengths::for_board(rules, PATIENCE) as f32;
    let mut later = Some(played.result());
    let mut targets = vec![None; played.plies.len()];
    for (ply, target) in played.plies.iter().zip(&mut targets).rev() {
        // What follows a random move says nothing of the positions before it.
        later = ply.score.map(|score| {
            let own = expected_share(score.into()) as f32;
            later.map_or(own, |later| own + CARRIED * (0.5 + kept * (later - 0.5) - own))
        });
        *target = later;
    }
    targets
}
