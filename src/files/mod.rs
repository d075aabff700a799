//! Files that must outlast a crash and every later release.

mod atomic;
mod frames;

pub(crate) use atomic::{create, lock, replace, try_lock, write_through};
pub(crate) use frames::{Format, FrameError, Frames, open, push_frame};
