//! Between the library's notes and `hnefi.Note`.

use hnefi::records::{self, MARKS, Note, Variation};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::errors::{RecordError, raise, wrong_type};
use crate::values::{self, Object, class};

/// Deeper than any record may be. It keeps a runaway note from overflowing the stack before the library sees it.
const MAX_NESTING: usize = 64;

/// One for each of `count` moves, though the library leaves out the last ones if they are empty.
pub fn notes<'py>(py: Python<'py>, notes: &[Note], count: usize) -> PyResult<Bound<'py, PyTuple>> {
    let empty = Note::default();
    values::tuple(py, (0..count).map(|index| note(py, notes.get(index).unwrap_or(&empty))))
}

fn note<'py>(py: Python<'py>, note: &Note) -> Object<'py> {
    let variations = note.variations.iter().map(|Variation { moves, notes: inner, .. }| {
        class!(py, "Variation").call1((values::moves(py, moves)?, notes(py, inner, moves.len())?))
    });
    class!(py, "Note").call1((&note.comment, note.mark, values::tuple(py, variations)?))
}

/// `nesting` is the number of variations around it.
pub fn to_note(object: &Bound<'_, PyAny>, nesting: usize) -> PyResult<Note> {
    if !object.is_instance(class!(object.py(), "Note"))? {
        return Err(wrong_type("a Note", object));
    } else if nesting > MAX_NESTING {
        return Err(raise::<RecordError>(records::RecordError::NestedTooDeep));
    }
    let mut note = Note::comment(object.getattr("comment")?.extract()?);
    note.mark = object.getattr("mark")?.extract::<Option<&str>>()?.map(to_mark).transpose()?;
    for variation in object.getattr("variations")?.try_iter()? {
        note.variations.push(to_variation(&variation?, nesting + 1)?);
    }
    Ok(note)
}

fn to_variation(object: &Bound<'_, PyAny>, nesting: usize) -> PyResult<Variation> {
    if !object.is_instance(class!(object.py(), "Variation"))? {
        return Err(wrong_type("a Variation", object));
    }
    let mut variation = Variation::new(values::to_moves(&object.getattr("moves")?)?);
    for note in object.getattr("notes")?.try_iter()? {
        variation.notes.push(to_note(&note?, nesting)?);
    }
    Ok(variation)
}

fn to_mark(text: &str) -> PyResult<&'static str> {
    let unknown = || RecordError::new_err(format!("{text:?} is not a mark: give one of {}", MARKS.join(" ")));
    MARKS.into_iter().find(|&mark| mark == text).ok_or_else(unknown)
}
