//! Game records: OpenTafl's, PGN, JSON, spreadsheets and pasted lists of moves. `docs/records.md` is the manual.
//!
//! ```
//! use hnefi::records::{self, ProblemKind, RecordFormat};
//!
//! let mut entry = records::read("[Variant \"Brandubh\"]\n1. d2-e2 c4-c5", None)?.remove(0);
//! assert_eq!(entry.record.game().moves().len(), 2);
//! entry.record.set_tag("Black", "Ragnhild")?;
//! assert!(entry.record.write(RecordFormat::Otg).contains("[attackers:Ragnhild]"));
//!
//! let problem = records::read("1. d2-d6", Some("brandubh".parse()?)).unwrap_err();
//! assert_eq!((problem.kind, problem.line), (ProblemKind::Move, 1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// The `drafter` hands each line to the reader of its format, which makes a `draft` of each game. People mix the
// notations of moves freely, so one grammar of `tokens` and one `parser` read all those. The `rulebook` or the
// `survey` finds a draft's rules, and `replay` plays it under them to make a `Record`. The `Reader` drives them all.

mod basis;
mod bologna;
mod draft;
mod drafter;
mod editing;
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
mod problem;
mod reader;
mod record;
mod replay;
mod result_line;
mod rulebook;
mod spreadsheet;
mod survey;
pub(crate) mod tags;
#[cfg(test)]
mod tests;
mod tokens;
mod wrapping;

pub use basis::RulesBasis;
pub use editing::RecordError;
pub use problem::{Problem, ProblemKind};
pub(crate) use reader::NO_GAME;
pub use reader::{Reader, read};
pub use record::{Note, Record, RecordFormat, Variation};
pub use replay::Entry;

pub use crate::notation::moves::MARKS;
