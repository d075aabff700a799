//! What `hnefi.Record` wraps.

use hnefi::records::{self, RecordFormat};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::background::with_stack;
use crate::errors::{RecordError, raise};
use crate::game::Game;
use crate::{notes, values};

#[pyclass(module = "hnefi._native")]
pub struct Record(pub records::Record);

#[pymethods]
impl Record {
    /// Given `tags`, it has just those, as another record gave them.
    #[new]
    #[pyo3(signature = (game, tags = None))]
    fn new(game: &Game, tags: Option<Vec<(String, String)>>) -> PyResult<Self> {
        match tags {
            None => Ok(Self(records::Record::new(game.0.clone()))),
            Some(tags) => {
                records::Record::with_tags(game.0.clone(), tags).map(Self).map_err(raise::<RecordError>)
            }
        }
    }

    fn game(&self) -> Game {
        Game(self.0.game().clone())
    }

    fn move_count(&self) -> usize {
        self.0.game().moves().len()
    }

    fn tags(&self) -> Vec<(&str, &str)> {
        self.0.tags().collect()
    }

    fn tag(&self, name: &str) -> Option<&str> {
        self.0.tag(name)
    }

    fn set_tag(&mut self, name: &str, value: &str) -> PyResult<()> {
        self.0.set_tag(name, value).map_err(raise::<RecordError>)
    }

    fn remove_tag(&mut self, name: &str) -> Option<String> {
        self.0.remove_tag(name)
    }

    /// Whether it gives a result, and the winner if that is no draw.
    fn result<'py>(&self, py: Python<'py>) -> PyResult<(bool, Option<Bound<'py, PyAny>>)> {
        let result = self.0.winner();
        Ok((result.is_some(), result.flatten().map(|winner| values::side(py, winner)).transpose()?))
    }

    fn set_winner(&mut self, winner: Option<&Bound<'_, PyAny>>) -> PyResult<()> {
        self.0.set_winner(winner.map(values::to_side).transpose()?);
        Ok(())
    }

    fn notes<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        // Making the notes runs Python code, during which another thread may want to change the record.
        let (own, count) =
            this.try_borrow().map(|this| (this.0.notes().to_vec(), this.0.game().moves().len()))?;
        notes::notes(this.py(), &own, count)
    }

    fn set_note(this: &Bound<'_, Self>, index: usize, note: &Bound<'_, PyAny>) -> PyResult<()> {
        let note = notes::to_note(note, 0)?;
        this.try_borrow_mut()?.0.set_note(index, note).map_err(raise::<RecordError>)
    }

    fn export(&self, format: &str) -> PyResult<String> {
        let format = match format {
            "pgn" => RecordFormat::Pgn,
            "otg" => RecordFormat::Otg,
            "json" => RecordFormat::Json,
            "fen" => RecordFormat::Fen,
            _ => {
                Err(PyValueError::new_err(format!("{format:?} is not a format: give pgn, otg, json or fen")))?
            }
        };
        Ok(with_stack(|| self.0.write(format)))
    }
}
