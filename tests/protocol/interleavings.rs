//! Commands in any order, at any moment of a search.

use std::thread;
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::ERROR;
use crate::host::Host;

/// Under `brandubh`: the start, a later position, a win in one, and a finished game.
const COMMANDS: [&str; 18] = [
    "go depth 2",
    "go nodes 300",
    "go movetime 1",
    "go infinite",
    "go ponder btime 30 wtime 30",
    "go ponder depth 1",
    "stop",
    "stop",
    "ponderhit",
    "ponderhit",
    "isready",
    "isready",
    "position startpos",
    "position startpos moves d1c1 d3e3",
    "position fen 7/7/7/k6/7/7/3a3 d",
    "position fen k6/7/7/7/7/7/3a3 a",
    "setoption name MultiPV value 2",
    "setoption name MultiPV value 1",
];
/// Starting threads takes far longer than a search, so one interleaving in this many changes a resource.
const RESIZE_EVERY: u32 = 40;

#[test]
fn a_few_hundred() {
    interleave(300);
}

#[test]
#[ignore = "it takes some minutes"]
fn a_hundred_thousand() {
    interleave(100_000);
}

fn interleave(rounds: u32) {
    let (mut host, mut random) = (Host::new(), Xoshiro256PlusPlus::seed_from_u64(1));
    host.send("setoption name Variant value brandubh\nsetoption name Hash value 1");
    let mut searches = 0;
    for round in 0..rounds {
        let length = random.random_range(2..=8);
        let mut commands: Vec<_> =
            (0..length).map(|_| COMMANDS.choose(&mut random).unwrap().to_string()).collect();
        if round % RESIZE_EVERY == 0 {
            let most_threads = [64, 4, 8, 2][(round / RESIZE_EVERY % 4) as usize];
            let threads = if round == 0 { 64 } else { random.random_range(1..=most_threads) };
            for setting in [format!("Threads value {threads}"), format!("Hash value {}", 1 + threads % 2)] {
                commands.insert(random.random_range(0..=length), format!("setoption name {setting}"));
            }
        }
        for command in &commands {
            host.send(command);
            if random.random_ratio(1, 4) {
                thread::sleep(Duration::from_micros(random.random_range(0..500)));
            }
        }
        // `undo` waits for every search before it, and the error for it marks the end of their output.
        host.send("stop\nposition startpos\nundo");
        let lines = host.until(ERROR);
        assert!(lines.last().unwrap().contains("take back"), "{commands:#?} {lines:#?}");
        let count = |lines: &[String], word: &str| lines.iter().filter(|line| line.starts_with(word)).count();
        assert_eq!(
            [count(&lines, "bestmove "), count(&lines, "readyok")],
            [count(&commands, "go "), count(&commands, "isready")],
            "round {round}: {commands:#?} {lines:#?}"
        );
        searches += count(&commands, "go ");
    }
    assert_eq!(host.finish(), [""; 0]);
    println!("{rounds} interleavings, {searches} searches");
}
