//! JSON objects that carry the version of their format.

use serde::{Deserialize, Serialize};

/// That of `--json` output. It goes up when a field is removed or changes its meaning. New fields and new types of
/// record leave it alone.
const OUTPUT_VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    #[serde(flatten)]
    fields: T,
    version: u64,
}

/// An object with these fields and a version, on one line without a line ending.
pub(crate) fn versioned(version: u64, fields: &impl Serialize) -> String {
    serde_json::to_string(&Versioned { version, fields }).expect("the fields are those of a plain object")
}

/// An object of a subcommand's `--json` output.
pub(crate) fn json_line(fields: &impl Serialize) -> String {
    versioned(OUTPUT_VERSION, fields)
}

/// The version of an object whose other fields may be anything, as those of a later release's may.
pub(crate) fn version_of(text: &str) -> serde_json::Result<u64> {
    serde_json::from_str(text).map(|Versioned { version, fields: () }| version)
}
