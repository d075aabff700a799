//! Makes networks from the engine's own games. `docs/training.md` is the manual.
//!
//! [`SelfPlay`] adds games to a file. [`Corpus`] reads such files and draws samples from them, and a
//! [`Training`] fits a model in floating point to those samples and rounds it to a network. A [`Duel`] says whether
//! that is better, and a [`run::Run`] goes round those steps by itself.

mod calibrate;
mod corpus;
mod draw;
mod duel;
mod factors;
#[cfg(any(test, fuzzing))]
pub(crate) mod fuzz;
pub(crate) mod games;
mod gradient;
mod ledger;
mod mean;
mod model;
mod openings;
mod rounding;
pub(crate) mod rule_mix;
pub(crate) mod run;
mod samples;
mod self_play;
#[cfg(feature = "tune")]
pub(crate) mod spsa;
mod starts;
mod take_backs;
mod targets;
#[cfg(test)]
mod tests;
mod training;
#[cfg(feature = "tune")]
pub(crate) mod tune;

pub(crate) use calibrate::Outcomes;
pub(crate) use corpus::Corpus;
pub(crate) use duel::{Duel, DuelResult};
pub(crate) use ledger::Generation;
pub(crate) use mean::WeightSum;
pub(crate) use self_play::{SelfPlay, Totals};
pub(crate) use starts::Starts;
pub(crate) use training::{FitPlan, Training};

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

/// A named generator, since the library's default one may change between its releases.
type Random = Xoshiro256PlusPlus;

/// The generator for one numbered piece of work, so that work can be split and resumed without changing it.
fn random_for(seed: u64, number: u64) -> Random {
    let mut mixer = Random::seed_from_u64(seed);
    Random::seed_from_u64(rand::RngExt::random::<u64>(&mut mixer).wrapping_add(number))
}
