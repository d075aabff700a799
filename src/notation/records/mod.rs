//! Game records. `docs/records.md` is the manual.
//!
//! People mix the notations freely, so one grammar reads them all. Each line is cut into `tokens`, the
//! `parser` gathers those into a `draft` of each game, and `replay` plays a draft under its rules to make a
//! [`Record`]. The [`Reader`] drives them, and holds one game at a time.

mod draft;
mod ending;
mod fen_chain;
mod json;
mod layout;
mod movetext;
mod opening;
mod otg;
mod parser;
mod pgn;
mod reader;
mod record;
mod replay;
mod row;
pub(crate) mod tags;
#[cfg(test)]
mod tests;
mod tokens;

pub(crate) use draft::Problem;
pub(crate) use opening::read_opening;
pub(crate) use pgn::turn_label;
pub(crate) use reader::Reader;
pub(crate) use record::{Note, Record, RecordFormat, Variation};
pub(crate) use replay::Entry;
