//! Files that must outlast a crash, and the shards that split a job among several.

mod atomic;
mod bounded;
#[cfg(any(test, fuzzing))]
pub(crate) mod fuzz;
mod home;
mod new_file;
mod shard;
mod versioned;

pub(crate) use atomic::{has_lock_file, lock, overwrite, replace, try_lock, write_through};
pub(crate) use bounded::{read_bounded, read_utf8};
pub(crate) use home::{Home, HomeFormat};
pub(crate) use new_file::NewFile;
pub(crate) use shard::Shard;
pub(crate) use versioned::{json_line, version_of, versioned};
