//! Whole files, up to a limit of size.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// All of a file that is not over the limit.
pub(crate) fn read_bounded(path: &Path, max_mebibytes: u64) -> Result<Vec<u8>> {
    let read = || {
        let (file, limit, mut bytes) = (File::open(path)?, max_mebibytes << 20, Vec::new());
        // A pipe or a device has no length, so the reading is bounded too.
        let fits =
            file.metadata()?.len() <= limit && file.take(limit + 1).read_to_end(&mut bytes)? as u64 <= limit;
        ensure!(fits, "it is over the limit of {max_mebibytes} MiB");
        Ok(bytes)
    };
    read().with_context(|| format!("cannot read {path:?}"))
}

/// The text of a file that must be UTF-8, without a byte-order mark. To guess at other bytes would hide damage.
pub(crate) fn read_utf8(path: &Path, max_mebibytes: u64) -> Result<String> {
    let bytes = read_bounded(path, max_mebibytes)?;
    // Zero bytes are valid, but they are what UTF-16 without a mark looks like.
    let text = str::from_utf8(&bytes).ok().filter(|text| !text.contains('\0'));
    let text = text.with_context(|| format!("cannot read {path:?}: it is not UTF-8 text"))?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}
