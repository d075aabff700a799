//! Text to values and back.

mod diagram;
mod excerpt;
mod explanation;
mod fen;
#[cfg(any(test, fuzzing))]
pub(crate) mod fuzz;
mod json;
pub(crate) mod line_reader;
pub(crate) mod moves;
mod narration;
mod places;
pub(crate) mod preset_names;
pub(crate) mod prose;
mod rows;
mod rules_keys;
mod rules_reader;
mod rules_writer;
pub(crate) mod svg;
mod transcript;

pub(crate) use diagram::diagram_with;
pub(crate) use excerpt::Excerpt;
pub use explanation::Section;
pub use fen::FenError;
pub(crate) use json::json_error;
pub(crate) use line_reader::split_word;
pub use moves::{ParseMoveError, ParseSquareError};
pub(crate) use moves::{count_numbers, dashed};
pub(crate) use places::Place;
pub use rules_reader::RulesError;
pub use svg::Arrow;
pub(crate) use transcript::Transcript;
