//! Writes PGN as the tafl sites read it: moves such as `d1d3`, all on one line, with no result after them.

use std::fmt::Write;

use super::draft::turn_of;
use super::record::{Note, Record, without_controls};
use super::tags::{self, RESULT, START_COMMENT};
use crate::board::Move;

impl Record {
    pub(super) fn to_pgn(&self) -> String {
        let mut text = String::new();
        for (name, value) in self.tags.iter().filter(|tag| tag.0 != START_COMMENT) {
            write_tag(
                &mut text,
                &tags::pgn_name(name),
                if name == RESULT { tags::pgn_result(value) } else { value },
            );
        }
        if !self.has_assumed_rules() {
            write_tag(&mut text, "Rules", &self.game.rules().name_or_string());
        }
        if let Some(fen) = self.first_fen() {
            write_tag(&mut text, "FEN", &fen);
        }
        let mut words = Vec::from_iter(self.tag(START_COMMENT).map(braced));
        add_words(&mut words, 0, self.game.moves(), &self.notes);
        format!("{text}\n{}\n", words.join(" "))
    }
}

/// `12.` for a turn's first move, and `12...` for the reply.
pub(crate) fn turn_label(ply: usize) -> String {
    format!("{}{}", turn_of(ply), if ply.is_multiple_of(2) { "." } else { "..." })
}

fn write_tag(text: &mut String, name: &str, value: &str) {
    let value = without_controls(value).replace('\n', " ").replace('\\', r"\\").replace('"', "\\\"");
    _ = writeln!(text, "[{name} \"{value}\"]");
}

fn add_words(words: &mut Vec<String>, first_ply: usize, moves: &[Move], notes: &[Note]) {
    let (mut is_interrupted, no_note) = (true, Note::default());
    for (index, step) in moves.iter().enumerate() {
        let (ply, note) = (first_ply + index, notes.get(index).unwrap_or(&no_note));
        if ply % 2 == 0 || is_interrupted {
            words.push(turn_label(ply));
        }
        words.push(format!("{step}{}", note.mark.unwrap_or("")));
        if !note.comment.is_empty() {
            words.push(braced(&note.comment));
        }
        for variation in &note.variations {
            let mut inner = Vec::new();
            add_words(&mut inner, ply, &variation.moves, &variation.notes);
            words.push(format!("({})", inner.join(" ")));
        }
        is_interrupted = !note.comment.is_empty() || !note.variations.is_empty();
    }
}

/// A comment has no escapes. So a brace gives way to a look-alike, and a space keeps a line from passing for a tag.
fn braced(comment: &str) -> String {
    format!("{{{}}}", without_controls(comment).replace('{', "(").replace('}', ")").replace("\n[", "\n ["))
}
