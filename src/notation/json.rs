//! JSON from outside.

use serde_json::error::Category;
use thiserror::Error;

use super::Excerpt;

/// What is wrong with some JSON. The parser's own message speaks of Rust's types, and may quote any amount of
/// the input.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub(crate) enum JsonError {
    #[error("the JSON ends too soon")]
    CutShort,
    #[error("the JSON has a mistake near character {0}")]
    Syntax(usize),
    #[error("the field {0} is missing")]
    MissingField(Excerpt),
    #[error("the field {0} is not known")]
    UnknownField(Excerpt),
    #[error("the value {0} is not known")]
    UnknownValue(Excerpt),
    #[error("a field has a value that it cannot have")]
    Value,
}

pub(crate) fn json_error(error: serde_json::Error) -> JsonError {
    let message = error.to_string();
    let quoted = |opening| Some(Excerpt::of(message.strip_prefix(opening)?.split_once('`')?.0));
    match error.classify() {
        Category::Eof | Category::Io => JsonError::CutShort,
        Category::Syntax => JsonError::Syntax(error.column()),
        Category::Data => (quoted("missing field `").map(JsonError::MissingField))
            .or(quoted("unknown field `").map(JsonError::UnknownField))
            .or(quoted("unknown variant `").map(JsonError::UnknownValue))
            .unwrap_or(JsonError::Value),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, serde::Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Sample {
        #[serde(rename = "count")]
        _count: u8,
    }

    #[test]
    fn each_fault_is_told_in_plain_words() {
        for (text, message) in [
            (r#"{"count":"#, "the JSON ends too soon"),
            (r#"{"count" 1}"#, "the JSON has a mistake near character 10"),
            ("{}", "the field 'count' is missing"),
            (r#"{"cuont":1}"#, "the field 'cuont' is not known"),
            (r#"{"count":"one"}"#, "a field has a value that it cannot have"),
        ] {
            assert_eq!(json_error(serde_json::from_str::<Sample>(text).unwrap_err()).to_string(), message);
        }
    }
}
