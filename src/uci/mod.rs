//! UCI and UGI, as `protocol.md` describes them, with no input or output of their own.
//!
//! A [`Session`] takes lines and gives lines on one thread. The `hnefi` program runs the same code on two.

mod command;
mod error;
#[cfg(any(test, fuzzing))]
pub(crate) mod fuzz;
mod go;
mod interpreter;
mod job;
mod options;
mod output;
mod position;
mod query;
mod scheduler;
mod session;
#[cfg(feature = "tune")]
mod tuning;

pub(crate) use scheduler::Scheduler;
pub use session::Session;
