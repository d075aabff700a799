//! The real program, driven as a host or a script would drive it.
//!
//! No test depends on speed, or on a score, a best move or a count of nodes that tuning could change, but for the one
//! that pins the count of `hnefi bench`.

mod backlog;
mod balance;
mod clocks;
mod commands;
mod cpu_tiers;
mod errors;
#[cfg(target_os = "linux")]
mod extremes;
mod host;
mod hosts;
mod interleavings;
mod manual;
mod options;
mod ordering;
#[path = "../patience/mod.rs"]
mod patience;
mod pondering;
#[cfg(target_os = "linux")]
mod resources;
mod stored;
mod subcommands;
mod training;

use hnefi::{Game, Rules};

const ERROR: &str = "info string error: ";
const START_FEN: &str = "3aaaaa3/5a5/11/a4d4a/a3ddd3a/aa1ddkdd1aa/a3ddd3a/a4d4a/11/5a5/3aaaaa3 a 0";
/// Under the default rules, the king wins by a4a1 or a4a11.
const ESCAPE_IN_ONE: &str = "11/11/11/11/5a5/11/11/k10/11/11/5a5 d 0";

/// The word after `name` in a line.
#[track_caller]
fn field<'a>(line: &'a str, name: &str) -> &'a str {
    let mut words = line.split(' ').skip_while(|&word| word != name);
    words.nth(1).unwrap_or_else(|| panic!("no {name} in {line}"))
}

#[track_caller]
fn assert_opening_move(line: &str) {
    let step = field(line, "bestmove").parse().unwrap();
    assert!(Game::new(&Rules::default()).legal_moves().contains(&step), "{line}");
}

/// The first word of each line, leaving out a search's progress and calling an error `error`.
fn outline(lines: &[String]) -> Vec<&str> {
    let replies = lines
        .iter()
        .filter(|line| !line.starts_with("info depth ") && !line.starts_with("info string evaluation "));
    replies
        .map(|line| if line.starts_with(ERROR) { "error" } else { line.split(' ').next().unwrap() })
        .collect()
}
