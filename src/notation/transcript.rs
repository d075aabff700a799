//! A file that the lines of a protocol are appended to.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

#[derive(Debug)]
pub(crate) struct Transcript(File);

impl Transcript {
    pub(crate) fn open(path: &Path) -> io::Result<Self> {
        File::options().create(true).append(true).open(path).map(Self)
    }

    /// Control characters are escaped, so that the text stays one line and cannot steer a terminal that shows it.
    pub(crate) fn write(&self, heading: &str, text: &str) -> io::Result<()> {
        let mut line = format!("{heading} ");
        for character in text.chars() {
            if character.is_control() && character != '\t' {
                line.extend(character.escape_default());
            } else {
                line.push(character);
            }
        }
        line.push('\n');
        // One write to a file in append mode keeps the lines of several writers whole.
        (&self.0).write_all(line.as_bytes())
    }
}
