//! Tags, in OpenTafl's spelling `[time-control:600]` and in PGN's `[TimeControl "600"]`.

use crate::board::Side;
use crate::notation::moves::UNREADABLE;

pub(super) const RULES: &str = "rules";
/// Why Hnefi took a record to be under its rules, if neither the record nor the user named them.
pub(crate) const RULES_NOTE: &str = "rules-note";
pub(super) const VARIANT: &str = "variant";
pub(super) const FEN: &str = "fen";
/// OpenTafl's rows, without a side to move.
pub(super) const POSITION: &str = "position";
/// PGN's announcement of a `FEN` tag.
pub(super) const SET_UP: &str = "set-up";
pub(super) const EVENT: &str = "event";
pub(crate) const RESULT: &str = "result";
pub(crate) const TERMINATION: &str = "termination";
pub(crate) const START_COMMENT: &str = "start-comment";

/// The names that are recognised in any spelling.
const STANDARD: [&str; 19] = [
    RULES,
    RULES_NOTE,
    VARIANT,
    FEN,
    POSITION,
    SET_UP,
    RESULT,
    TERMINATION,
    START_COMMENT,
    EVENT,
    "site",
    "date",
    "round",
    "attackers",
    "defenders",
    "annotator",
    "compiler",
    "time-control",
    "time-remaining",
];
/// PGN's names for ours, where the words differ.
const PGN_NAMES: [(&str, &str); 2] = [("Black", "attackers"), ("White", "defenders")];

/// The winner, and the result as OpenTafl and as PGN write it.
const RESULTS: [(Option<Side>, &str, &str); 3] =
    [(Some(Side::Attackers), "1", "0-1"), (Some(Side::Defenders), "-1", "1-0"), (None, "0", "1/2-1/2")];
pub(super) const UNKNOWN_RESULT: &str = "?";

const QUOTES: [char; 4] = ['"', '“', '”', UNREADABLE];

/// The text between square brackets, if it has the shape of a tag.
pub(super) struct Tag<'a> {
    pub name: &'a str,
    pub value: String,
    pub is_pgn: bool,
}

impl<'a> Tag<'a> {
    pub(super) fn parse(text: &'a str) -> Option<Self> {
        let is_in_name = |character: char| character.is_alphanumeric() || "-_ \t\u{a0}".contains(character);
        let (name, rest) = text.split_at(text.find(|character| !is_in_name(character))?);
        let name = Some(name.trim()).filter(|name| !name.is_empty())?;
        if let Some(value) = rest.strip_prefix(':') {
            return Some(Self { name, value: value.trim().to_owned(), is_pgn: false });
        }
        let quoted = rest.trim_end().strip_prefix(QUOTES)?.strip_suffix(QUOTES)?;
        let pieces: Vec<_> = quoted.split(r"\\").map(|piece| piece.replace("\\\"", "\"")).collect();
        Some(Self { name, value: pieces.join(r"\").trim().to_owned(), is_pgn: true })
    }
}

pub(super) fn standard_name(name: &str) -> Option<&'static str> {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|letter| letter.is_alphanumeric()).map(|letter| letter.to_ascii_lowercase())
    }
    let mut spellings = STANDARD.map(|name| (name, name)).into_iter().chain(PGN_NAMES);
    spellings.find(|(spelling, _)| letters(spelling).eq(letters(name))).map(|(_, standard)| standard)
}

/// A name as records keep it: letters and digits, with hyphens between the words.
pub(super) fn own_name(name: &str) -> String {
    if let Some(standard) = standard_name(name) {
        return standard.to_owned();
    }
    let words = name.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty());
    let words: Vec<_> = words.map(split_camel_case).collect();
    if words.is_empty() { "unnamed".to_owned() } else { words.join("-") }
}

/// `WhiteElo` is `white-elo`, but `UTCDate` has no spelling that would lead back to it, and stays.
fn split_camel_case(word: &str) -> String {
    if word.as_bytes().windows(2).any(|pair| pair.iter().all(u8::is_ascii_uppercase)) {
        return word.to_owned();
    }
    let mut words = String::new();
    for letter in word.chars() {
        if letter.is_ascii_uppercase() && !words.is_empty() {
            words.push('-');
        }
        words.push(letter.to_ascii_lowercase());
    }
    words
}

pub(super) fn pgn_name(name: &str) -> String {
    match PGN_NAMES.iter().find(|names| names.1 == name) {
        Some(names) => names.0.to_owned(),
        None => name.split('-').map(crate::notation::prose::capitalised).collect(),
    }
}

/// The value of the `result` tag.
pub(crate) fn result_of(winner: Option<Side>) -> &'static str {
    RESULTS.iter().find(|result| result.0 == winner).map_or(UNKNOWN_RESULT, |result| result.1)
}

/// The winner that a `result` tag names, or `Some(None)` for a draw.
pub(crate) fn winner_of(value: &str) -> Option<Option<Side>> {
    RESULTS.iter().find(|result| result.1 == value).map(|result| result.0)
}

pub(super) fn pgn_result(value: &str) -> &str {
    let other = if value == UNKNOWN_RESULT { "*" } else { value };
    RESULTS.iter().find(|result| result.1 == value).map_or(other, |result| result.2)
}
