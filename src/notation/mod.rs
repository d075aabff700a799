//! Text to values and back.

mod diagram;
mod excerpt;
mod explanation;
mod fen;
#[cfg(any(test, fuzzing))]
pub(crate) mod fuzz;
mod json;
mod moves;
mod preset_names;
pub(crate) mod prose;
mod records;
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
pub(crate) use records::{
    Entry, Note, Problem, Reader, Record, RecordFormat, RulesBasis, Variation, tags, turn_label,
};
pub use rules_reader::RulesError;
