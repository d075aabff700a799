//! Finds where each game begins and ends, on one line or many and in an array or not, so that a file of any
//! length is parsed a game at a time and a broken game takes no other with it.

use std::mem;

use super::reader;
use crate::records::draft::Draft;
use crate::records::parser::begins_with_standard_tag;
use crate::records::tokens::{Token, tokens};

#[derive(Clone, Debug, Default)]
pub(crate) struct JsonStream {
    /// The line on which the array began, until it is closed.
    array: Option<u64>,
    /// The object or the list so far.
    text: String,
    first_line: u64,
    depth: usize,
    is_in_string: bool,
    is_escaped: bool,
}

impl JsonStream {
    /// Within a game, a bracket is more likely to begin a comment.
    pub(crate) fn begins(line: &str, is_between_games: bool) -> bool {
        let line = line.trim();
        let object = line.strip_prefix('[').map_or(line, str::trim_start);
        if is_between_games {
            return is_object(object)
                || is_list_of_moves(line)
                || !line.is_empty() && matches!(object, "" | "{");
        }
        is_object(line) || is_object(object) && line.ends_with("}]") && !line.contains('|')
    }

    pub(crate) fn pending_bytes(&self) -> usize {
        self.text.len()
    }

    pub(crate) fn is_open(&self) -> bool {
        self.array.is_some() || self.depth > 0
    }

    /// Whether a line begins another game, so that the JSON before it must have been cut short.
    pub(crate) fn is_interrupted_by(&self, line: &str) -> bool {
        let is_game = line.starts_with('{') && is_object(line) && line.contains("\"moves\"");
        let is_in_list =
            self.array.is_some() || self.text.trim_start_matches(['{', ' ', '\n']).starts_with("\"games\"");
        is_game && !is_in_list || begins_with_standard_tag(line)
    }

    /// Gives the games that end on this line.
    pub(crate) fn add_line(&mut self, line: &str, number: u64) -> Vec<Draft> {
        let mut drafts = Vec::new();
        for character in line.chars() {
            match character {
                _ if self.depth > 0 => {}
                '{' => self.first_line = number,
                '[' if self.array.is_none() => {
                    self.array = Some(number);
                    continue;
                }
                '[' => self.first_line = number,
                // Only the whole array shows whether its strings are games or the moves of one.
                '"' if self.array.is_some() => {
                    self.first_line = self.array.take().unwrap_or(number);
                    self.add_to_value('[');
                    self.text.extend((self.first_line..number).map(|_| '\n'));
                }
                ']' if self.array.is_some() => self.array = None,
                ',' | ' ' | '\t' => {}
                _ => {
                    drafts.push(Draft::refused(
                        number,
                        "the JSON has something other than a game between its games",
                    ));
                    self.array = self.array.filter(|_| !line.trim_end().ends_with(']'));
                    return drafts;
                }
            }
            if self.depth > 0 || matches!(character, '{' | '[') {
                self.add_to_value(character);
                if self.depth == 0 {
                    drafts.extend(reader::read(&mem::take(&mut self.text), self.first_line));
                }
            }
        }
        if self.is_in_string && self.array.is_none() && self.first_line == number {
            drafts.extend(self.finish());
        } else if self.depth > 0 {
            // No string goes on to the next line, so a lost quote spoils only its own game.
            self.text.push('\n');
            self.is_in_string = false;
        }
        drafts
    }

    /// Gives an error if something is still open.
    pub(crate) fn finish(&mut self) -> Vec<Draft> {
        match mem::take(self) {
            Self { depth: 1.., text, first_line, .. } => reader::read(text.trim_end(), first_line),
            Self { array: Some(line), .. } => {
                vec![Draft::refused(line, "the array of games has no closing ']'")]
            }
            _ => Vec::new(),
        }
    }

    /// Only the kind of bracket that began it is counted, so that an object ends even if a list in it does not.
    fn add_to_value(&mut self, character: char) {
        self.text.push(character);
        let (opener, closer) = if self.text.starts_with('[') { ('[', ']') } else { ('{', '}') };
        match character {
            _ if mem::take(&mut self.is_escaped) => {}
            '"' => self.is_in_string = !self.is_in_string,
            '\\' => self.is_escaped = self.is_in_string,
            _ if self.is_in_string => {}
            _ if character == opener => self.depth += 1,
            _ if character == closer => self.depth -= 1,
            _ => {}
        }
    }
}

/// Tells a line of JSON from one that begins with a PGN comment.
fn is_object(line: &str) -> bool {
    let key = line.strip_prefix('{').and_then(|rest| rest.trim_start().strip_prefix('"'));
    key.and_then(|key| key.split_once('"')).is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
}

/// Tells `["d1d3",` and `[["d1d3",` from OpenTafl's comments.
fn is_list_of_moves(line: &str) -> bool {
    let strings =
        line.strip_prefix('[').and_then(|rest| rest.trim_start_matches(['[', ' ']).strip_prefix('"'));
    strings.and_then(|strings| strings.split_once('"')).is_some_and(|(first, rest)| {
        matches!(
            tokens(first, false)[..],
            [Token::Move(_) | Token::Position(_), ..] | [Token::Turn(_), Token::Move(_), ..]
        ) && rest.trim_start().starts_with([',', ']'])
    })
}
