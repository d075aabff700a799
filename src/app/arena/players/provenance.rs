//! Notes what an engine's files hold, so that a rebuilt program or a retrained network is not taken for the old.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use super::Contestant;

impl Contestant {
    /// Notes its program, and each argument or option that names a file.
    pub(crate) fn note_files(&mut self) {
        let directory = Path::new(self.directory.as_deref().unwrap_or(""));
        let options = self.options.iter().map(|option| (option.name.as_str(), option.value.as_str()));
        let inputs = self.arguments().chain(options).filter(|&(label, name)| !is_log(label, name));
        let inputs = inputs.map(|(_, name)| (name, directory.join(name)));
        let program = self.command[0].as_str();
        let files = [(program, which::which(program).unwrap_or_else(|_| PathBuf::from(program)))];
        let files = files.into_iter().chain(inputs).filter(|(_, path)| path.is_file());
        // An engine that cannot read its file will say so itself.
        let digests = files.filter_map(|(name, path)| Some((name.to_owned(), digest(&path).ok()?)));
        self.files = Some(digests.collect());
    }

    pub(in crate::app::arena) fn has_noted_files(&self) -> bool {
        self.files.is_some()
    }

    /// A file of this entry's that is gone or different in a later one.
    pub(in crate::app::arena) fn file_changed_in(&self, later: &Self) -> Option<&str> {
        let (before, after) = self.files.as_ref().zip(later.files.as_ref())?;
        before.iter().find(|&(name, digest)| after.get(name) != Some(digest)).map(|(name, _)| name.as_str())
    }
}

/// An engine changes its own log.
fn is_log(label: &str, name: &str) -> bool {
    label.to_ascii_lowercase().contains("log") || name.ends_with(".log")
}

/// The length and the CRC-32.
fn digest(path: &Path) -> io::Result<String> {
    let mut reader = BufReader::with_capacity(1 << 20, File::open(path)?);
    let (mut hasher, mut length) = (crc32fast::Hasher::new(), 0);
    while let bytes @ [_, ..] = reader.fill_buf()? {
        let count = bytes.len();
        hasher.update(bytes);
        reader.consume(count);
        length += count as u64;
    }
    Ok(format!("{length}:{:08x}", hasher.finalize()))
}
