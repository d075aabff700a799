//! Where games go: all to standard output, or each to a file of its own.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};

use super::print;

pub(super) struct Destination<'a> {
    /// `None` for standard output.
    directory: Option<&'a Path>,
    extension: &'static str,
}

impl<'a> Destination<'a> {
    pub(super) fn new(directory: Option<&'a Path>, extension: &'static str) -> Result<Self> {
        if let Some(directory) = directory {
            fs::create_dir_all(directory)
                .with_context(|| format!("cannot create the folder {directory:?}"))?;
        }
        Ok(Self { directory, extension })
    }

    /// `number` is the game's place in the input. A file that exists is never replaced.
    pub(super) fn write(&self, number: u64, text: &str) -> Result<()> {
        let Some(directory) = self.directory else { return print(text) };
        let path = directory.join(format!("{number:07}.{}", self.extension));
        let fill =
            |mut file: File| file.write_all(text.as_bytes()).inspect_err(|_| _ = fs::remove_file(&path));
        File::create_new(&path).and_then(fill).with_context(|| format!("cannot write {path:?}"))
    }
}
