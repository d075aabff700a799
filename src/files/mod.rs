//! Files that must outlast a crash and every later release, and the shards that split a job among several.

mod atomic;
mod frames;
#[cfg(any(test, fuzzing))]
pub(crate) mod fuzz;
mod new_file;
mod shard;

pub(crate) use atomic::{lock, overwrite, replace, try_lock, write_through};
pub(crate) use frames::{Format, FrameError, Frames, open, push_frame};
pub(crate) use new_file::NewFile;
pub(crate) use shard::Shard;
