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
