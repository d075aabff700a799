//! Text to values and back.

mod diagram;
mod excerpt;
mod explanation;
mod fen;
mod moves;
mod otg_writer;
pub(crate) mod prose;
mod record;
mod rows;
mod rules_keys;
mod rules_reader;
mod rules_writer;

pub(crate) use diagram::{diagram, diagram_with};
pub(crate) use excerpt::Excerpt;
pub(crate) use explanation::explain;
pub use fen::FenError;
pub use moves::{ParseMoveError, ParseSquareError};
pub(crate) use record::Record;
pub use rules_reader::RulesError;
