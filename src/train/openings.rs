//! Where games of self-play start. A network knows only the kinds of position that it has been shown.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::Random;
use crate::board::{Piece, Side};
use crate::engine::Engine;
use crate::rules::{Escape, Game, Rules, Setup};
use crate::search::Limits;

/// The share of games that start with every soldier, and with far fewer than usual. The rest lack a few.
const FULL_SHARE: f64 = 0.4;
const ENDGAME_SHARE: f64 = 0.08;

/// The start, often without some soldiers, which shows what they are worth. Under corner escape the defenders
/// win most shallow games, so the attackers get free moves, and with them wins to learn from.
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
    let most_free_moves = match rules.spec().escape {
        Escape::Corner => count(&setup, Piece::Attacker) * 2 / 3,
        Escape::Edge => 0,
    };
    let game_of = |setup| Game::from_setup(rules, setup).unwrap_or_else(|_| Game::new(rules));
    for _ in 0..random.random_range(0..=most_free_moves) {
        let mut game = game_of(Setup { side_to_move: Side::Attackers, ..setup.clone() });
        if engine.search(&game, limits).best_move().is_some_and(|step| game.play(step).is_ok()) {
            setup.pieces = game.setup().pieces;
        }
    }
    game_of(setup)
}
