//! Why a record is under its rules, and the note that says so.

use std::fmt;

use crate::rules::Rules;

const INFERRED: &str = "inferred";
const ASSUMED: &str = "assumed";

/// Why a game is under its rules. It is displayed to follow their name: `copenhagen, inferred from …`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RulesBasis {
    /// The record names them.
    Record,
    /// The user does, by the [option](super::Reader::naming_option) of this name.
    User(&'static str),
    /// No other preset fits the file, by this evidence.
    Inferred(String),
    /// Others fit too, and these are taken for this reason.
    Assumed(String),
}

impl RulesBasis {
    /// One word, for scripts: `record`, `option`, `inferred` or `assumed`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Record => "record",
            Self::User(_) => "option",
            Self::Inferred(_) => INFERRED,
            Self::Assumed(_) => ASSUMED,
        }
    }
}

impl fmt::Display for RulesBasis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Record => f.write_str("named by the record"),
            Self::User(option) => write!(f, "given by {option}"),
            Self::Inferred(evidence) => write!(f, "{INFERRED} from {evidence}"),
            Self::Assumed(reason) => write!(f, "{ASSUMED}: {reason}"),
        }
    }
}

/// The preset that a note says was only assumed.
pub(super) fn assumed_preset(note: &str) -> Option<&str> {
    note.split_once(", ").filter(|(_, basis)| basis.starts_with(ASSUMED)).map(|(name, _)| name)
}

/// Any other note is out of date once a record names its rules.
pub(super) fn is_note_of_inferred(rules: &Rules, note: &str) -> bool {
    note.split_once(", ")
        .is_some_and(|(name, basis)| name == rules.spec().name && basis.starts_with(INFERRED))
}
