//! A game in the terminal, against the engine or between two people.

mod board_view;
mod command;
mod console;
mod contest;
#[cfg(any(test, fuzzing))]
pub(crate) mod fuzz;
mod narration;
mod offer;
mod opponent;
mod save_format;
mod saves;
mod sitting;

pub(crate) use console::Console;
pub(crate) use contest::{Contest, Humans};
pub(crate) use offer::offer;
pub(crate) use opponent::Opponent;
pub(crate) use saves::Saves;
pub(crate) use sitting::Sitting;
