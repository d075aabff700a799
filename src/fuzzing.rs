//! What the fuzzers call: each function shows any bytes to one family of parsers, uses whatever they accept,
//! and panics only on a fault. `docs/testing.md` says how to run them. No normal build has this module.

use crate::app::{arena, play, protocol, train};
use crate::{eval, notation, records, uci};

/// Lines of UCI.
pub fn protocol(bytes: &[u8]) {
    uci::fuzz::commands(bytes);
}

/// A position.
pub fn fen(bytes: &[u8]) {
    notation::fuzz::fen(&String::from_utf8_lossy(bytes));
}

/// A rules string.
pub fn rules(bytes: &[u8]) {
    notation::fuzz::rules(&String::from_utf8_lossy(bytes));
}

/// A file of games or openings.
pub fn records(bytes: &[u8]) {
    records::fuzz::records(bytes);
}

/// What a host says to the engine, or an engine to our match runner.
pub fn hosts(bytes: &[u8]) {
    protocol::opentafl::fuzz::messages(bytes);
    protocol::bologna::fuzz::messages(bytes);
    protocol::hnefatafl_org::fuzz::messages(bytes);
    arena::fuzz::engine_lines(&String::from_utf8_lossy(bytes));
}

/// A network's file.
pub fn network(bytes: &[u8]) {
    eval::network::fuzz::file(bytes);
}

/// What Hnefi stores: self-play, a match's results or a saved game.
pub fn data(bytes: &[u8]) {
    train::fuzz::games(bytes);
    arena::fuzz::results(bytes);
    play::fuzz::save(&String::from_utf8_lossy(bytes));
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    /// The fuzzers' seeds include every input that once found a fault.
    fn survives_its_seeds_and_their_mutants(target: &str, run: fn(&[u8])) {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/fuzz").join(target);
        let seeds: Vec<_> =
            fs::read_dir(folder).unwrap().map(|entry| fs::read(entry.unwrap().path())).collect();
        assert!(!seeds.is_empty());
        for seed in seeds.into_iter().map(Result::unwrap) {
            run(&seed);
            let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
            for _ in 0..40 {
                let mut mutant = seed.clone();
                let [from, to] = [(); 2].map(|()| random.random_range(0..seed.len()));
                let piece = &seed[from..seed.len().min(from + random.random_range(0..12))];
                mutant.splice(to..seed.len().min(to + random.random_range(0..4)), piece.iter().copied());
                run(&mutant);
            }
        }
    }

    macro_rules! replay {
        ($($target:ident),+) => {$(
            #[test]
            fn $target() {
                survives_its_seeds_and_their_mutants(stringify!($target), super::$target);
            }
        )+};
    }

    replay!(protocol, fen, rules, records, hosts, network, data);
}
