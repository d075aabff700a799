//! Game records. `docs/records.md` is the manual.
//!
//! The `drafter` hands each line to the reader of its format, which makes a `draft` of each game. People mix the
//! notations of moves freely, so one grammar of `tokens` and one `parser` read all those. The `rulebook` or the
//! `survey` finds a draft's rules, and `replay` plays it under them to make a [`Record`]. The [`Reader`] drives
//! them all, and holds one game at a time.

mod bologna;
mod draft;
mod drafter;
mod ending;
mod epd;
mod fen_chain;
#[cfg(any(test, fuzzing))]
pub(crate) mod fuzz;
mod json;
mod layout;
mod lines;
mod movetext;
mod otg;
mod parser;
mod pgn;
mod preamble;
mod reader;
mod record;
mod replay;
mod rulebook;
mod survey;
mod table;
pub(crate) mod tags;
#[cfg(test)]
mod tests;
mod tokens;
mod wrapping;

pub(crate) use draft::Problem;
pub(crate) use pgn::turn_label;
pub(crate) use reader::Reader;
pub(crate) use record::{Note, Record, RecordFormat, Variation};
pub(crate) use replay::Entry;
pub(crate) use rulebook::RulesBasis;
