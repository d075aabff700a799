//! The engine's main costs as a user of the library meets them.
//!
//! `Game` checks each move and keeps a history, and `Engine::evaluate` starts from nothing, so those figures
//! are well above what the search pays for the same work. `search` shows the inner loops' own speed, on the
//! instructions that `HNEFI_CPU` names.

use std::hint::black_box;
use std::path::Path;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use hnefi::{Engine, Evaluation, Game, Limits, Network};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

/// Corner and edge escape on the narrow bitboard, and each of the other bitboards.
const VARIANTS: [&str; 5] = ["copenhagen", "tablut-ashton", "berserk", "copenhagen-13", "alea-evangelii"];
const OPENING_PLIES: usize = 20;
const SEARCH_NODES: u64 = 2_000_000;

/// A seeded opening in which the king never gets a way out, so that no search of it ends early.
fn middlegame(variant: &str) -> Game {
    let mut game = Game::new(&variant.parse().expect("the variant is a preset"));
    let mut rng = StdRng::seed_from_u64(1);
    while game.moves().len() < OPENING_PLIES {
        let mut moves = game.legal_moves();
        // The order of generation may change, and the position must not change with it.
        moves.sort();
        game.play(*moves.choose(&mut rng).expect("the game goes on")).expect("the move is legal");
        if game.outcome().is_some() || game.call().is_some() {
            game.undo();
        }
    }
    game
}

fn move_generation(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("move_generation");
    for variant in VARIANTS {
        let game = middlegame(variant);
        group.throughput(Throughput::Elements(game.legal_moves().len() as u64));
        group.bench_function(variant, |bencher| bencher.iter(|| black_box(&game).legal_moves()));
    }
}

fn make_move(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("make_move");
    for variant in VARIANTS {
        let mut game = middlegame(variant);
        let moves = game.legal_moves();
        group.throughput(Throughput::Elements(moves.len() as u64));
        group.bench_function(variant, |bencher| {
            bencher.iter(|| {
                for &step in &moves {
                    game.play(black_box(step)).expect("the move is legal");
                    game.undo();
                }
            });
        });
    }
}

fn evaluation(criterion: &mut Criterion) {
    let (mut group, engine) = (criterion.benchmark_group("evaluation"), Engine::new());
    for variant in VARIANTS {
        let game = middlegame(variant);
        group.bench_function(variant, |bencher| bencher.iter(|| engine.evaluate(black_box(&game))));
    }
}

fn network_reading(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("network_reading");
    for file in ["copenhagen.net", "19x19.net"] {
        let bytes = std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("networks").join(file));
        let bytes = bytes.expect("the crate has its networks");
        group.bench_function(file, |bencher| bencher.iter(|| Network::from_bytes(black_box(&bytes))));
    }
}

fn search(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("search");
    for variant in VARIANTS {
        time_search(&mut group, variant, &mut Engine::new(), &middlegame(variant));
    }
}

fn search_by_setting(criterion: &mut Criterion) {
    let (mut group, game) = (criterion.benchmark_group("search_by_setting"), middlegame("copenhagen"));
    let mut time = |name, set: fn(&mut Engine)| {
        let mut engine = Engine::new();
        set(&mut engine);
        time_search(&mut group, name, &mut engine, &game);
    };
    time("formula", |engine| engine.set_evaluation(Evaluation::Handwritten));
    time("hash_1024", |engine| engine.set_hash_size(1024).expect("there is a gigabyte to spare"));
    time("two_threads", |engine| engine.set_threads(2).expect("a thread can be started"));
}

fn time_search(group: &mut BenchmarkGroup<'_, WallTime>, name: &str, engine: &mut Engine, game: &Game) {
    let limits = Limits::default().nodes(SEARCH_NODES);
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    group.throughput(Throughput::Elements(engine.search(game, &limits).nodes));
    group.bench_function(name, |bencher| {
        // The search's own timing leaves out the clearing of the table.
        bencher.iter_custom(|searches| {
            let search_afresh = |_| {
                engine.new_game();
                engine.search(game, &limits).elapsed
            };
            (0..searches).map(search_afresh).sum()
        });
    });
}

criterion_group!(benches, move_generation, make_move, evaluation, network_reading, search, search_by_setting);
criterion_main!(benches);
