//! What the games show.
//!
//! The two games of a pair share an opening, and one side often wins both, so they are not independent.
//! Every estimate therefore takes the pair as its sample, and leaves out a pair that repeats an earlier game.

mod elo;
mod repeats;
mod sprt;
mod standings;

pub(crate) use elo::{DEVIATIONS, Elo};
pub(crate) use sprt::{Decision, Sprt};
pub(crate) use standings::{Performance, Scoreboard, Standings, Tally};

/// How many pairs gave an engine 0, ½, 1, 1½ and 2 points.
pub(crate) type Pentanomial = [u64; 5];

/// Those five outcomes as shares of a pair's points.
const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
