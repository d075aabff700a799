//! What the openings of matches and of self-play share. Each brings its own random numbers and its own measure.

use crate::board::Move;
use crate::rules::Game;
use crate::search::Score;

/// A score of exactly zero means that a side can force a draw and has nothing better, as the king often can by
/// threatening for ever. Such an opening says as little about its players as one with this lead.
const FORCED_DRAW_LEAD: i32 = 600;

/// What an opening's score counts as, in the choice of an even one.
pub(super) fn with_forced_draw_as_lead(score: Score) -> Score {
    if score == Score::Centipawns(0) { Score::Centipawns(FORCED_DRAW_LEAD) } else { score }
}

/// `start` after so many moves that `pick` takes from the legal ones, and more to finish a chain, or fewer if it
/// takes none.
pub(super) fn wander(start: &Game, plies: usize, mut pick: impl FnMut(Vec<Move>) -> Option<Move>) -> Game {
    let mut game = start.clone();
    while game.moves().len() < start.moves().len() + plies || game.runner().is_some() {
        if pick(game.legal_moves()).is_none_or(|step| game.play(step).is_err()) {
            break;
        }
    }
    game
}

/// The first candidate whose tilt is within the margin, or else the first that comes nearest. None is drawn after one
/// that will do, as each costs a search.
pub(super) fn most_even<Tilt: PartialOrd, T>(
    candidates: impl Iterator<Item = (Tilt, T)>,
    margin: Tilt,
) -> Option<T> {
    let mut best: Option<(Tilt, T)> = None;
    for (tilt, candidate) in candidates {
        if tilt <= margin {
            return Some(candidate);
        }
        if best.as_ref().is_none_or(|best| tilt < best.0) {
            best = Some((tilt, candidate));
        }
    }
    best.map(|best| best.1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_even_candidate_ends_the_choice_and_the_first_nearest_stands_in() {
        let mut candidates = [(5, 'a'), (2, 'b'), (2, 'c'), (1, 'd')].into_iter();
        assert_eq!(most_even(candidates.clone().take(3), 0), Some('b'));
        assert_eq!(most_even(candidates.by_ref(), 2), Some('b'));
        assert_eq!(candidates.next(), Some((2, 'c')));
    }
}
