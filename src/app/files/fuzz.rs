use std::io::Write;

use tempfile::NamedTempFile;

pub(crate) fn on_disk(bytes: &[u8]) -> NamedTempFile {
    let mut file = NamedTempFile::new().expect("there is a folder for temporary files");
    file.write_all(bytes).expect("there is room for a temporary file");
    file
}
