//! The `hnefi` program: its subcommands, and all that only they need.

mod analysis;
pub(crate) mod arena;
pub(crate) mod cli;
mod files;
mod openings;
pub(crate) mod play;
pub(crate) mod protocol;
pub(crate) mod train;
