//! Reads records from whatever Python reads bytes from.

use std::io::{self, Cursor, Read};
use std::sync::{Arc, Mutex};

use hnefi::records::{self, Entry, Problem, RulesBasis};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::background::{lock, with_stack};
use crate::record::Record;
use crate::rules::Rules;

/// A record if it could be read, with its error or its warnings, each after the number of its line.
type Item = (Option<Record>, Vec<(u64, String)>);

#[pyclass(module = "hnefi._native")]
pub struct Reader {
    reader: Mutex<records::Reader>,
    failure: Failure,
    has_told_of_assumption: bool,
}

/// The exception that ended the input, which the library's reader would turn into a mere message.
type Failure = Arc<Mutex<Option<PyErr>>>;

#[pymethods]
impl Reader {
    /// `read` returns the next bytes, and none at the end.
    #[new]
    fn new(py: Python<'_>, read: Py<PyAny>, rules: Option<Rules>, positions: bool) -> PyResult<Self> {
        let failure = Failure::default();
        let input = Input { read, chunk: Cursor::default(), failure: Arc::clone(&failure) };
        let open = if positions { records::Reader::positions } else { records::Reader::games };
        let reader = py.detach(|| with_stack(|| open(input, rules.map(|rules| rules.0))));
        lock(&failure).take().map_or(Ok(()), Err)?;
        Ok(Self { reader: Mutex::new(reader?), failure, has_told_of_assumption: false })
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Item>> {
        let entry = py.detach(|| with_stack(|| lock(&self.reader).next()));
        lock(&self.failure).take().map_or(Ok(()), Err)?;
        Ok(entry.map(|entry| match entry {
            Ok(entry) => self.accept(entry),
            Err(problem) => (None, vec![located(problem)]),
        }))
    }
}

impl Reader {
    fn accept(&mut self, entry: Entry) -> Item {
        let mut warnings = Vec::new();
        if matches!(entry.basis, RulesBasis::Assumed(_)) && !self.has_told_of_assumption {
            self.has_told_of_assumption = true;
            warnings.push((entry.line, format!("the rules are {}", entry.rules_note())));
        }
        warnings.extend(entry.warnings.into_iter().map(located));
        (Some(Record(entry.record)), warnings)
    }
}

fn located(problem: Problem) -> (u64, String) {
    (problem.line, problem.message)
}

struct Input {
    read: Py<PyAny>,
    chunk: Cursor<Vec<u8>>,
    failure: Failure,
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.chunk.position() == self.chunk.get_ref().len() as u64 {
            let chunk = Python::attach(|py| Ok(self.read.call0(py)?.extract::<PyBackedBytes>(py)?.to_vec()));
            self.chunk = Cursor::new(chunk.map_err(|error| {
                lock(&self.failure).get_or_insert(error);
                io::Error::other("the input raised an exception")
            })?);
        }
        self.chunk.read(buffer)
    }
}
