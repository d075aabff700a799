use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// The text of a file that must be UTF-8, without a byte-order mark. To guess at other bytes would hide damage.
pub(crate) fn read_utf8(path: &Path, max_mebibytes: u64) -> Result<String> {
    let read = || {
        let (limit, mut bytes) = (max_mebibytes << 20, Vec::new());
        let length = File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
        ensure!(length as u64 <= limit, "it is over the limit of {max_mebibytes} MiB");
        // Zero bytes are valid, but they are what UTF-16 without a mark looks like.
        let text = str::from_utf8(&bytes).ok().filter(|text| !text.contains('\0'));
        Ok(text.context("it is not UTF-8 text")?.trim_start_matches('\u{feff}').to_owned())
    };
    read().with_context(|| format!("cannot read {path:?}"))
}
