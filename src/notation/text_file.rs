//! Reads text however it was saved: as UTF-8, UTF-16 or Windows-1252, with any line ends.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// A byte-order mark, which joining files leaves inside the text, and the Ctrl-Z with which DOS ends a file.
const DEBRIS: [char; 2] = ['\u{feff}', '\u{1a}'];

/// The file's text, with LF line ends.
pub(crate) fn read(path: &Path, max_mebibytes: u64) -> Result<String> {
    let limit = max_mebibytes << 20;
    let read_text = || {
        let file = File::open(path)?;
        let mut bytes = Vec::new();
        // A pipe or a device has no length, so the reading is bounded too.
        let fits = file.metadata()?.len() <= limit
            && without_utf16(file)?.take(limit + 1).read_to_end(&mut bytes)? as u64 <= limit;
        ensure!(fits, "it is over the limit of {max_mebibytes} MiB");
        Ok(decode(&bytes).replace("\r\n", "\n").replace('\r', "\n"))
    };
    read_text().with_context(|| format!("cannot read {path:?}"))
}

/// Text of any length, a line at a time. It never waits for more than the line that it gives.
pub(super) struct Lines {
    input: BufReader<Box<dyn Read + Send>>,
    max_mebibytes: usize,
    line: Vec<u8>,
    follows_carriage_return: bool,
}

impl Lines {
    /// The limit is for one line.
    pub(super) fn new(input: impl Read + Send + 'static, max_mebibytes: usize) -> io::Result<Self> {
        let input = BufReader::new(Box::new(without_utf16(input)?) as Box<dyn Read + Send>);
        Ok(Self { input, max_mebibytes, line: Vec::new(), follows_carriage_return: false })
    }

    pub(super) fn next_line(&mut self) -> Result<Option<Cow<'_, str>>> {
        self.line.clear();
        loop {
            let buffer = self.input.fill_buf()?;
            if buffer.is_empty() {
                return Ok((!self.line.is_empty()).then(|| decode(&self.line)));
            }
            if std::mem::take(&mut self.follows_carriage_return) && buffer[0] == b'\n' {
                self.input.consume(1);
                continue;
            }
            let length = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r' | 0));
            let end = length.map(|length| buffer[length]);
            let length = length.unwrap_or(buffer.len());
            self.line.extend_from_slice(&buffer[..length]);
            self.input.consume(length + usize::from(end.is_some()));
            ensure!(end != Some(0), "this is not text: it has a zero byte");
            let limit = self.max_mebibytes;
            ensure!(self.line.len() <= limit << 20, "the line is over the limit of {limit} MiB");
            if end.is_some() {
                self.follows_carriage_return = end == Some(b'\r');
                return Ok(Some(decode(&self.line)));
            }
        }
    }
}

/// Turns UTF-16 into UTF-8, and lets any other bytes through.
fn without_utf16(input: impl Read) -> io::Result<impl Read> {
    let mut input = BufReader::new(input);
    let unmarked = match input.fill_buf()? {
        [1..=0x7f, 0, ..] => Some(UTF_16LE),
        [0, 1..=0x7f, ..] => Some(UTF_16BE),
        _ => None,
    };
    Ok(DecodeReaderBytesBuilder::new().encoding(unmarked).utf8_passthru(true).build(input))
}

/// Bytes that are not UTF-8 are taken for Windows-1252, which holds all of Latin-1's letters.
fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match str::from_utf8(bytes) {
        Ok(text) if !text.contains(DEBRIS) => text.into(),
        _ => {
            let pieces = bytes.utf8_chunks().flat_map(|chunk| {
                [chunk.valid().into(), WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0]
            });
            pieces.collect::<String>().replace(DEBRIS, "").into()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(input: impl Read + Send + 'static) -> Result<Vec<String>> {
        let mut lines = Lines::new(input, 1)?;
        std::iter::from_fn(|| lines.next_line().map(|line| line.map(String::from)).transpose()).collect()
    }

    #[test]
    fn encodings_and_line_ends_make_no_difference() {
        let mut files = vec![b"a\r\n\n\xfe\x96\n\x1a".to_vec()];
        for text in ["\u{feff}a\r\n\rþ–\r", "a\n\r\nþ–\r\n"] {
            files.push(text.into());
            files.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
            files.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
        }
        let file = tempfile::NamedTempFile::new().unwrap();
        for bytes in files {
            std::fs::write(&file, bytes).unwrap();
            assert_eq!(read(file.path(), 1).unwrap(), "a\n\nþ–\n");
            assert_eq!(lines(file.reopen().unwrap()).unwrap()[..3], ["a", "", "þ–"]);
        }
    }

    #[test]
    fn endless_input_is_refused() {
        assert!(lines(io::repeat(b'a')).unwrap_err().to_string().contains("limit of 1 MiB"));
        assert!(lines(io::repeat(0)).unwrap_err().to_string().contains("not text"));
    }

    #[test]
    fn a_file_over_the_limit_is_refused() {
        let file = tempfile::NamedTempFile::new().unwrap();
        file.as_file().set_len((1 << 20) + 1).unwrap();
        assert!(format!("{:#}", read(file.path(), 1).unwrap_err()).contains("limit of 1 MiB"));
    }
}
