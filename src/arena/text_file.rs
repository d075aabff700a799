//! Reads text files however they were saved.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// The file's text, with LF line ends and no byte-order marks.
pub(crate) fn read(path: &Path, max_mebibytes: u64) -> Result<String> {
    let limit = max_mebibytes << 20;
    let read_bytes = || {
        let file = File::open(path)?;
        let mut bytes = Vec::new();
        // A pipe or a device has no length, so the reading is bounded too.
        let fits =
            file.metadata()?.len() <= limit && file.take(limit + 1).read_to_end(&mut bytes)? as u64 <= limit;
        ensure!(fits, "it is over the limit of {max_mebibytes} MiB");
        Ok(bytes)
    };
    Ok(decode(&read_bytes().with_context(|| format!("cannot read {path:?}"))?))
}

/// Bytes that are no text become U+FFFD, which is harmless in a comment and an error in a move or a FEN.
fn decode(bytes: &[u8]) -> String {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let units: Vec<_> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16_lossy(&units).into()
    };
    let text = match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => utf16(u16::from_be_bytes),
        _ => String::from_utf8_lossy(bytes),
    };
    // DOS tools end a file with Ctrl-Z.
    text.replace("\r\n", "\n").replace('\r', "\n").replace(['\u{feff}', '\u{1a}'], "")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn encodings_and_line_ends_make_no_difference() {
        for text in ["\u{feff}a\r\nþ\r", "a\nþ\r\n"] {
            let little: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            let big: Vec<_> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
            for bytes in [text.as_bytes(), &little, &big] {
                assert_eq!(decode(bytes), "a\nþ\n");
            }
        }
    }

    #[test]
    fn a_file_over_the_limit_is_refused() {
        let file = tempfile::NamedTempFile::new().unwrap();
        file.as_file().set_len((1 << 20) + 1).unwrap();
        assert!(format!("{:#}", read(file.path(), 1).unwrap_err()).contains("limit of 1 MiB"));
    }
}
