//! The text of a match's own files, and their lines as JSON.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;

use super::VERSION;
use crate::app::files::read_bounded;
use crate::notation::Excerpt;

const MAX_MEBIBYTES: u64 = 1024;
pub(super) const MAX_LINE_BYTES: usize = 16 << 20;

/// The file's whole lines. We write UTF-8, so any other bytes are damage.
pub(super) fn read(path: &Path) -> Result<String> {
    let mut bytes = read_bounded(path, MAX_MEBIBYTES)?;
    drop_torn_line(&mut bytes);
    String::from_utf8(bytes).map_err(|error| {
        let sound = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        anyhow!("cannot read {path:?}: line {} is not UTF-8", sound.split(|&byte| byte == b'\n').count())
    })
}

/// The lines that are neither blank nor comments, with their numbers.
pub(super) fn numbered(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = (1..).zip(text.lines().flat_map(|line| line.split('\r')));
    let lines = lines.map(|(number, line)| (number, line.trim_start_matches('\u{feff}').trim()));
    lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
}

/// A line of a version that this release reads.
pub(super) fn parse(line: &str) -> Result<Value> {
    ensure!(line.len() <= MAX_LINE_BYTES, "a line is at most {} MiB long", MAX_LINE_BYTES >> 20);
    let value: Option<Value> = serde_json::from_str(line).ok();
    let value = value.with_context(|| format!("{} is not a line of JSON", Excerpt::of(line)))?;
    match value["version"].as_u64() {
        Some(VERSION) => Ok(value),
        Some(other) => bail!("these results are of version {other}, and this Hnefi reads version {VERSION}"),
        None => bail!("this is not a line of results: it has no version number"),
    }
}

/// An error names the field, and not the type that it was to be read as.
pub(super) fn decode<T: DeserializeOwned>(line: &Value) -> Result<T> {
    serde_path_to_error::deserialize(line).map_err(|error| {
        let (path, cause) = (error.path().to_string(), error.inner().to_string());
        match cause.strip_prefix("missing field ") {
            Some(name) => {
                let path = format!("{path}.{}", name.trim_matches('`'));
                anyhow!("the field {} is missing", Excerpt::of(path.trim_start_matches('.')))
            }
            None => anyhow!("the field {} has a value that it cannot have", Excerpt::of(&path)),
        }
    })
}

/// A write that was cut short leaves the start of a line, with no line feed. That game was never counted.
fn drop_torn_line(bytes: &mut Vec<u8>) {
    let start = bytes.iter().rposition(|byte| matches!(byte, b'\n' | b'\r')).map_or(0, |end| end + 1);
    let last = &bytes[start..];
    if last.starts_with(b"{") && serde_json::from_slice::<IgnoredAny>(last).is_err_and(|error| error.is_eof())
    {
        bytes.truncate(start);
    } else if !last.is_empty() {
        bytes.push(b'\n');
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_cut_at_any_byte_is_dropped_and_a_whole_one_is_kept() {
        let line = r#"{"version":1,"name":"Þór \"\u001b","detail":null,"on":true,"a":{"b":[12]}}"#;
        for length in 0..=line.len() {
            let mut bytes = [b"{}\n", &line.as_bytes()[..length]].concat();
            drop_torn_line(&mut bytes);
            let whole = if length < line.len() { "{}\n".to_owned() } else { format!("{{}}\n{line}\n") };
            assert_eq!(bytes, whole.as_bytes());
        }
    }
}
