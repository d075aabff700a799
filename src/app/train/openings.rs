//! Where games of self-play start. A network knows only the kinds of position that it has been shown.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::Random;
use crate::app::openings::{most_even, wander, with_forced_draw_as_lead};
use crate::board::{Piece, Side};
use crate::engine::Engine;
use crate::rules::{Game, Rules, Setup};
use crate::search::Limits;

/// The share of games that start with every soldier, and with far fewer than usual. The rest lack a few.
const FULL_SHARE: f64 = 0.4;
const ENDGAME_SHARE: f64 = 0.08;
const RANDOM_PLIES: std::ops::RangeInclusive<usize> = 2..=8;
/// So many openings are tried for one whose winning chance is within this margin of even.
const TRIES: usize = 6;
const MARGIN: f64 = 0.15;

/// The start, often without some soldiers, which shows what they are worth. Under most rules one side wins most
/// shallow games, so the side that stands worse gets some free moves, and with them wins to learn from.
pub(super) fn start(engine: &mut Engine, rules: &Rules, limits: &Limits, random: &mut Random) -> Game {
    let mut setup = rules.spec().start_setup();
    setup.pieces.shuffle(random);
    let count = |setup: &Setup, piece| setup.pieces.iter().filter(|entry| entry.1 == piece).count();
    let most_removed_per_dozen = match random.random::<f64>() {
        draw if draw < FULL_SHARE => [0, 0],
        draw if draw < FULL_SHARE + ENDGAME_SHARE => [7, 12],
        _ => [2, 3],
    };
    for (piece, most) in [Piece::Attacker, Piece::Defender].into_iter().zip(most_removed_per_dozen) {
        let removed = random.random_range(0..=count(&setup, piece) * most / 12);
        setup.pieces.extract_if(.., |entry| entry.1 == piece).take(removed).for_each(drop);
    }
    let game_of = |setup| Game::from_setup(rules, setup).unwrap_or_else(|_| Game::new(rules));
    let mut free_moves = 0..random.random_range(0..=count(&setup, Piece::Attacker) * 2 / 3);
    for side_to_move in Side::ALL {
        let mut pieces = setup.pieces.clone();
        for _ in free_moves.by_ref() {
            let mut game = game_of(Setup { side_to_move, pieces: pieces.clone(), ..setup });
            let report = engine.search(&game, limits);
            let behind = report.lines.first().filter(|line| line.score.winning_chance() < 0.5);
            if behind.is_none_or(|line| game.play(line.moves[0]).is_err()) {
                break;
            }
            // A free move is kept only once the side is known to be still behind, as one too many may win at once.
            setup.pieces = std::mem::replace(&mut pieces, game.setup().pieces);
        }
    }
    game_of(setup)
}

/// A few random moves from `start`. They tend to harm one side more, so the most even of several tries is taken.
pub(super) fn opening(engine: &mut Engine, start: &Game, limits: &Limits, random: &mut Random) -> Game {
    let tries = (0..TRIES).map(|_| {
        let game = wander(start, random.random_range(RANDOM_PLIES), |moves| moves.choose(random).copied());
        let report = engine.search(&game, limits);
        let chance = report.lines.first().map(|line| with_forced_draw_as_lead(line.score).winning_chance());
        (chance.map_or(1.0, |chance| (chance - 0.5).abs()), game)
    });
    most_even(tries, MARGIN).expect("there is a try")
}

#[cfg(test)]
mod tests {
    use super::super::random_for;
    use super::*;
    use crate::search::Score;

    #[test]
    fn an_opening_that_is_drawn_by_force_is_not_taken_for_even() {
        // From six random plies on, every line runs into the move limit.
        let (start, limits) = (Game::new(&"copenhagen plies:8".parse().unwrap()), Limits::default().depth(2));
        let mut engine = Engine::new();
        let mut is_drawn = |number| {
            let game = opening(&mut engine, &start, &limits, &mut random_for(0, number));
            engine.search(&game, &limits).lines.first().is_none_or(|line| line.score == Score::Centipawns(0))
        };
        assert_eq!((0..20).filter(|&number| is_drawn(number)).count(), 0);
    }
}
