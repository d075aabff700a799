//! `hnefi._native`: the library as Python objects. It has no rules, notation or drawing of its own.
//!
//! [`Rules`](rules::Rules), [`Move`](moves::Move) and [`Game`](game::Game) are public as they stand, since scripts
//! call them in their inner loops, and their comments are their docstrings. All else is wrapped by the modules in
//! `python/hnefi`, which also define the plain values that are made here.

mod background;
mod command;
mod engine;
mod errors;
mod game;
mod limits;
mod moves;
mod network;
mod notes;
mod reader;
mod record;
mod reviews;
mod rules;
mod values;

/// The compiled part of Hnefi. Import its names from `hnefi`.
#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        command::run_command,
        engine::{Engine, Search},
        game::Game,
        moves::Move,
        reader::Reader,
        record::Record,
        reviews::{Pending, Review, Workers},
        rules::Rules,
        values::expectation,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
