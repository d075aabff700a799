//! Refereed matches between engines. `docs/matches.md` is the manual.
//!
//! The [`Terms`] of a match fix what each numbered game is: who plays which side, from which opening. The
//! [`Runner`] deals pairs of games to its courts, where the referee plays them out between two players. Each
//! finished game goes to the [`Store`], and into the [`Standings`] from which every figure is computed.

mod adjudication;
mod affinity;
mod court;
mod fingerprint;
#[cfg(any(test, fuzzing))]
pub(crate) mod fuzz;
mod openings;
mod players;
mod record;
mod referee;
mod results;
mod runner;
mod schedule;
mod statistics;
mod terms;
mod twins;

pub(crate) use adjudication::{Adjudication, DrawRule, WinRule};
pub(crate) use affinity::Affinity;
pub(crate) use fingerprint::symmetric_key;
pub(crate) use openings::{Book, BookChoice, Openings, Recipe, Source};
pub(crate) use players::{Contestant, Controls, parse_seconds};
#[cfg(feature = "tune")]
pub(crate) use results::Winner;
pub(crate) use results::{
    EndedBy, Existing, GameResult, MatchPlan, PgnFile, ResultsLine, Store, merge, recall,
};
pub(crate) use runner::Runner;
pub(crate) use schedule::{MAX_GAMES, Progress, Tournament};
pub(crate) use statistics::{DEVIATIONS, Decision, Elo, Performance, Scoreboard, Sprt, Standings, Tally};
pub(crate) use terms::{MAX_PLIES, Terms};
pub(crate) use twins::Twins;
