//! Many fast games under every preset, with the overflow checks and debug assertions of a test build.
//!
//! This is a binary of its own, because it watches the memory of the whole process.

use hnefi::{Engine, Game, Limits, Rules, Signals};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

const MAX_PLIES: usize = 200;
const RANDOM_PLIES: usize = 4;
/// Room for the allocator's own bookkeeping: a leak of 500 bytes a game would pass it in the long run.
const MAX_GROWTH_KIBIBYTES: u64 = 4096;

#[test]
fn a_few_games() {
    soak(33);
}

#[test]
#[ignore = "it takes some minutes"]
fn ten_thousand_games() {
    soak(10_000);
}

fn soak(games: usize) {
    let presets: Vec<_> = Rules::presets().collect();
    let (mut engine, mut random) = (Engine::new(), Xoshiro256PlusPlus::seed_from_u64(1));
    engine.set_hash_size(1).unwrap();
    let (mut plies, mut settled_memory) = (0, None);
    for (number, rules) in presets.iter().cycle().take(games).enumerate() {
        // By now every network has been read, and every table has reached its size.
        if number == 2 * presets.len() {
            settled_memory = resident_kibibytes();
        }
        plies += play(Game::new(rules), &mut engine, &mut random);
    }
    let memory = settled_memory.zip(resident_kibibytes());
    println!("{games} games, {plies} plies; resident KiB early and at the end: {memory:?}");
    assert!(plies > 10 * games && memory.is_none_or(|(early, late)| late < early + MAX_GROWTH_KIBIBYTES));
}

fn play(mut game: Game, engine: &mut Engine, random: &mut Xoshiro256PlusPlus) -> usize {
    while game.outcome().is_none() && game.moves().len() < MAX_PLIES {
        let step = if game.moves().len() < RANDOM_PLIES {
            game.legal_moves().choose(random).copied()
        } else {
            let most_nodes = if random.random_ratio(1, 50) { 5000 } else { 400 };
            let limits = Limits::default().nodes(random.random_range(1..most_nodes));
            let (limits, mut lines) = (limits.lines(random.random_range(1..=2)), Vec::new());
            let last = engine.search_with(&game, &limits, &Signals::new(), |report| {
                lines.extend(report.lines.iter().map(|line| line.moves.clone()));
            });
            for moves in lines.iter().chain(last.lines.iter().map(|line| &line.moves)) {
                let fen = game.fen();
                assert!(moves.iter().all(|&step| game.play(step).is_ok()), "{moves:?} from {fen}");
                moves.iter().for_each(|_| _ = game.undo());
            }
            last.best_move()
        };
        game.play(step.expect("an unfinished game has a move")).unwrap();
    }
    game.moves().len()
}

/// Where the system says.
fn resident_kibibytes() -> Option<u64> {
    if !cfg!(target_os = "linux") {
        return None;
    }
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap();
    Some(line.split_whitespace().next().unwrap().parse().unwrap())
}
