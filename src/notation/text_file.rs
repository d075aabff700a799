//! Reads a whole file of text: UTF-8, or UTF-16 with a byte-order mark, with any line ends.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytes;

/// The file's text, with LF line ends.
pub(crate) fn read(path: &Path, max_mebibytes: u64) -> Result<String> {
    let limit = max_mebibytes << 20;
    let read_text = || {
        let file = File::open(path)?;
        let mut text = String::new();
        // A pipe or a device has no length, so the reading is bounded too.
        let fits = file.metadata()?.len() <= limit
            && DecodeReaderBytes::new(file).take(limit + 1).read_to_string(&mut text)? as u64 <= limit;
        ensure!(fits, "it is over the limit of {max_mebibytes} MiB");
        Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
    };
    read_text().with_context(|| format!("cannot read {path:?}"))
}
