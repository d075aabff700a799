//! JSON from outside.

use anyhow::{Error, anyhow};

use super::Excerpt;

/// The parser's own error may quote any amount of the input, with anything in it, so it is cut short.
pub(crate) fn json_error(error: serde_json::Error) -> Error {
    anyhow!("{}", Excerpt::of_message(&error.to_string()))
}
