//! Games in JSON: our own format, and the looser shapes that scripts write.

mod reader;
mod stream;
mod tree;
mod writer;

pub(super) use stream::JsonStream;

const VERSION: u32 = 1;
