//! Text to values and back.

mod diagram;
mod excerpt;
mod explanation;
mod fen;
#[cfg(any(test, fuzzing))]
pub(crate) mod fuzz;
mod json;
pub(crate) mod moves;
pub(crate) mod preset_names;
pub(crate) mod prose;
mod rows;
mod rules_keys;
mod rules_reader;
mod rules_writer;

pub(crate) use diagram::{diagram, diagram_with};
pub(crate) use excerpt::Excerpt;
pub(crate) use explanation::explain;
pub use fen::FenError;
pub(crate) use json::json_error;
pub use moves::{ParseMoveError, ParseSquareError};
pub(crate) use moves::{count_numbers, dashed};
pub use rules_reader::RulesError;
