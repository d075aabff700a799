//! Seeded positions on boards small enough to solve, under each rule that the search treats specially.

use hnefi::{Game, Move, Rules};
use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};

const BOARDS: [&str; 2] =
    ["dim:5 start:/2t2/5/t1K1t/5/2t2/", "dim:7 start:/3t3/3t3/3T3/ttTKTtt/3T3/3t3/3t3/"];

/// Each is tested on both boards, with one more drawn at random to go before it.
const MIXES: [&str; 30] = [
    "ks:s",
    "ks:w",
    "ks:m",
    "ks:c esc:e cor:",
    "ks:w ka:n",
    "ks:t ka:h linc:y",
    "safe:n ks:w",
    "safe:n ks:w esc:e cor:",
    "safe:n ks:m",
    "tfr:i",
    "tfr:d",
    "tfr:w",
    "tfr:l",
    "rep:attackers",
    "rep:draw2",
    "rep:ban",
    "rep:ban spd:1",
    "plies:4",
    "plies:7 ks:w",
    "surf:y esc:c cor:b2,d4",
    "spd:1",
    "spd:2,1 ks:w",
    "efe:y surf:n",
    "sw:s swf:n ks:m",
    "ber:o kj:r",
    "ber:o kj:c ks:w",
    "ber:c kj:j cj:c",
    "ber:o esc:e cor: plies:6",
    "ber:c nj:j ks:m",
    "kj:j spd:1",
];

/// So many rule sets for each mix on each board.
pub fn rule_sets(rng: &mut StdRng, each: usize) -> Vec<Rules> {
    let pairs = MIXES.iter().flat_map(|mix| BOARDS.repeat(each).into_iter().map(move |board| (board, mix)));
    pairs
        .map(|(board, mix)| format!("{board} {} {mix}", MIXES.choose(rng).unwrap()).parse().unwrap())
        .collect()
}

/// An unfinished game with a few soldiers scattered about, and no way out yet for the king.
pub fn scatter(rng: &mut StdRng, rules: &Rules) -> Game {
    let size = usize::from(rules.size());
    let has_officers = [" ber:", " kj:"].iter().any(|key| rules.to_string().contains(key));
    loop {
        let mut squares = vec!["k"];
        squares.extend(["a"].repeat(rng.random_range(2..=size + 2)));
        squares.extend(["d"].repeat(rng.random_range(0..=size - 2)));
        squares
            .extend(["c", "c", "c", "n", "n"].into_iter().filter(|_| has_officers && rng.random_bool(0.7)));
        squares.resize(size * size, "");
        squares.shuffle(rng);
        let rows: Vec<_> = squares.chunks(size).map(row).collect();
        let fen = format!("{} {}", rows.join("/"), ["a", "d"].choose(rng).unwrap());
        if let Ok(game) = Game::from_fen(rules, &fen)
            && game.outcome().is_none()
            && game.call().is_none()
        {
            return game;
        }
    }
}

fn row(squares: &[&str]) -> String {
    let write_run = |run: &[&str]| if run[0].is_empty() { run.len().to_string() } else { run.concat() };
    squares.chunk_by(|left, right| left == right).map(write_run).collect()
}

/// Often the move that takes back the side's last one, so that positions repeat; otherwise any move.
pub fn careless_move(rng: &mut StdRng, game: &Game) -> Move {
    let moves = game.legal_moves();
    let back = game.moves().iter().rev().nth(1).map(|step| Move { from: step.to, to: step.from });
    back.filter(|back| moves.contains(back) && rng.random_bool(0.7))
        .unwrap_or_else(|| *moves.choose(rng).unwrap())
}
