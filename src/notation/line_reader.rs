//! The lines of a protocol, of bounded length, and their words.

use std::io::{BufRead, Read};

use thiserror::Error;

/// The longest line, in bytes and without its ending.
pub(crate) const MAX_LINE: usize = 1 << 20;
/// Enough of a refused line to tell which command it was.
const KEPT_BYTES: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub(crate) enum LineFault {
    #[error("the line is longer than 1 MiB")]
    TooLong,
    #[error("the line is not UTF-8 text")]
    NotText,
}

/// A line without its ending or a byte-order mark.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct InputLine {
    /// Only its beginning, if there is a fault.
    pub text: String,
    pub fault: Option<LineFault>,
}

/// The next line, or `None` once the input has ended or broken.
pub(crate) fn read_line(input: &mut impl BufRead) -> Option<InputLine> {
    read_line_keeping(input, KEPT_BYTES)
}

/// The same, keeping up to this much of a faulty line.
pub(crate) fn read_line_keeping(input: &mut impl BufRead, kept_bytes: usize) -> Option<InputLine> {
    let (line, has_ended) = read_bytes(input, MAX_LINE)?;
    let text = if line.len() > MAX_LINE {
        if !has_ended {
            input.skip_until(b'\n').ok()?;
        }
        Err(LineFault::TooLong)
    } else {
        str::from_utf8(&line).ok().filter(|text| !text.contains('\0')).ok_or(LineFault::NotText)
    };
    let words = line.trim_ascii_start();
    let beginning = String::from_utf8_lossy(&words[..words.len().min(kept_bytes)]);
    Some(InputLine {
        text: text.unwrap_or(&beginning).trim_start_matches('\u{feff}').to_owned(),
        fault: text.err(),
    })
}

/// A line without its ending, and whether that was read. One that is over the limit is given as soon as that shows,
/// since it may never end.
pub(crate) fn read_bytes(input: &mut impl BufRead, max_bytes: usize) -> Option<(Vec<u8>, bool)> {
    let mut bytes = Vec::new();
    input.take(max_bytes as u64 + 2).read_until(b'\n', &mut bytes).ok().filter(|&count| count > 0)?;
    let has_ended = bytes.pop_if(|last| *last == b'\n').is_some();
    bytes.pop_if(|last| *last == b'\r');
    Some((bytes, has_ended))
}

/// The first word, and the trimmed text after it.
pub(crate) fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines_of(mut input: &[u8]) -> Vec<(usize, Option<LineFault>)> {
        std::iter::from_fn(|| read_line(&mut input)).map(|line| (line.text.len(), line.fault)).collect()
    }

    #[test]
    fn endings_and_marks_are_removed() {
        assert_eq!(lines_of(b"\xef\xbb\xbfuci\r\n\nisready"), [(3, None), (0, None), (7, None)]);
    }

    #[test]
    fn the_limit_is_exact_and_the_next_line_is_whole() {
        for ending in ["\n", "\r\n"] {
            let input = |length| format!("{}{ending}uci\n", "x".repeat(length));
            assert_eq!(lines_of(input(MAX_LINE).as_bytes()), [(MAX_LINE, None), (3, None)]);
            for length in [MAX_LINE + 1, MAX_LINE + 2, 3 * MAX_LINE] {
                assert_eq!(
                    lines_of(input(length).as_bytes()),
                    [(KEPT_BYTES, Some(LineFault::TooLong)), (3, None)]
                );
            }
        }
    }
}
