//! The `hnefi` program: its subcommands, and all that only they need.

mod analysis;
pub(crate) mod arena;
mod balance;
pub(crate) mod cli;
mod files;
mod html;
mod lengths;
mod openings;
pub(crate) mod play;
pub(crate) mod protocol;
pub(crate) mod train;
