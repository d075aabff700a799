//! Writes PGN as the tafl sites read it: moves such as `d1d3`, all on one line, with no result after them.

use std::fmt::Write;

use super::record::{Note, Record, without_controls};
use super::tags::{self, RESULT, START_COMMENT};
use crate::board::Move;
use crate::notation::Place;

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
        add_words(&mut words, Place::default(), self.game.moves(), &self.notes);
        format!("{text}\n{}\n", words.join(" "))
    }
}

fn write_tag(text: &mut String, name: &str, value: &str) {
    let value = without_controls(value).replace('\n', " ").replace('\\', r"\\").replace('"', "\\\"");
    _ = writeln!(text, "[{name} \"{value}\"]");
}

/// `place` is that of the move before these.
fn add_words(words: &mut Vec<String>, mut place: Place, moves: &[Move], notes: &[Note]) {
    let (mut is_interrupted, no_note) = (true, Note::default());
    for (index, &step) in moves.iter().enumerate() {
        let (before, note) = (place, notes.get(index).unwrap_or(&no_note));
        place = before.then(step);
        // A second `1.` would begin another game.
        if place.index == 0 || is_interrupted && !place.is_in_chain {
            words.push(place.to_string());
        }
        words.push(format!("{step}{}", note.mark.unwrap_or("")));
        if !note.comment.is_empty() {
            words.push(braced(&note.comment));
        }
        for variation in &note.variations {
            let mut inner = Vec::new();
            add_words(&mut inner, before, &variation.moves, &variation.notes);
            words.push(format!("({})", inner.join(" ")));
        }
        is_interrupted = !note.comment.is_empty() || !note.variations.is_empty();
    }
}

/// A comment has no escapes. So a brace gives way to a look-alike, and a space keeps a line from passing for a tag.
fn braced(comment: &str) -> String {
    format!("{{{}}}", without_controls(comment).replace('{', "(").replace('}', ")").replace("\n[", "\n ["))
}
