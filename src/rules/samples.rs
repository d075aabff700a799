//! Seeded games under mixed rules, for tests of the code that only the search and perft call.

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::{Game, PRESETS, Rules, Setup};
use crate::board::{Move, Piece, Role, Side, Square};

/// Entries that may be added to any preset.
const OVERRIDES: &str = "ks:s ks:m ks:w ks:c ks:t ka:n ka:a ka:h surf:y sw:w sw:s swf:n efe:y linc:y safe:n \
                         spd:1 spd:2,3 spd:0,0,0,0,0,0,0,1 cen:a3,c3,c4 cenp:K cens:tTK cenh:tTK cenre: \
                         afor:a2,b2,d2,e2 aforre: camps:y dfor:b3,b4,d3 dforre:K dfors:K \
                         tfr:i tfr:d tfr:w tfr:l rep:draw2 rep:draw2 rep:ban rep:ban plies:6 plies:9 \
                         ber:o ber:c kj:j kj:c cj:c nj:j";

/// Unfinished games with up to `most_soldiers` soldiers close to the king. Moves often undo earlier ones.
pub(crate) fn games(seed: u64, most_soldiers: usize) -> impl Iterator<Item = Game> {
    let mut rng = StdRng::seed_from_u64(seed);
    let overrides: Vec<_> = OVERRIDES.split_whitespace().collect();
    std::iter::repeat_with(move || {
        let entries: Vec<_> = overrides.sample(&mut rng, 6).copied().collect();
        let rules = format!("{} {}", PRESETS.choose(&mut rng)?.name, entries.join(" ")).parse().ok()?;
        let mut game = Game::from_setup(&rules, setup(&mut rng, &rules, most_soldiers)).ok()?;
        for _ in 0..rng.random_range(0..8) {
            let moves = game.legal_moves();
            let back = game.moves().iter().rev().nth(1).map(|step| Move { from: step.to, to: step.from });
            let step = back.filter(|back| moves.contains(back)).or(moves.choose(&mut rng).copied())?;
            game.play(step).unwrap();
        }
        game.outcome().is_none().then_some(game)
    })
    .flatten()
}

fn setup(rng: &mut StdRng, rules: &Rules, most_soldiers: usize) -> Setup {
    let size = rules.size();
    let king = Square::at(rng.random_range(0..size), rng.random_range(0..size));
    let distance =
        |square: &Square| square.file().abs_diff(king.file()) + square.rank().abs_diff(king.rank());
    let near: Vec<_> = Square::all(size).filter(|square| (1..=3).contains(&distance(square))).collect();
    let count = rng.random_range(1..=most_soldiers);
    let mut pieces = vec![(king, Piece::King)];
    for &square in near.sample(rng, count) {
        let role = if rng.random_bool(0.7) { Role::Attacker } else { Role::Defender };
        let soldier = if rules.spec().specials.is_some() && rng.random_bool(0.3) {
            role.jumper()
        } else {
            role.piece()
        };
        pieces.extend(rules.spec().may_stop(soldier, square).then_some((square, soldier)));
    }
    Setup::new(size, pieces, Side::ALL[rng.random_range(0..2)])
}
