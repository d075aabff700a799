//! The exceptions of `hnefi/errors.py`.

use std::fmt::Display;

use pyo3::exceptions::{PyMemoryError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::{PyTypeInfo, import_exception};

import_exception!(hnefi.errors, EngineError);
import_exception!(hnefi.errors, IllegalMoveError);
import_exception!(hnefi.errors, InvalidMoveError);
import_exception!(hnefi.errors, NetworkError);
import_exception!(hnefi.errors, PositionError);
import_exception!(hnefi.errors, RecordError);
import_exception!(hnefi.errors, RulesError);

/// An exception of class `E`, in the library's own words.
pub fn raise<E: PyTypeInfo>(cause: impl Display) -> PyErr {
    PyErr::new::<E, _>(cause.to_string())
}

pub fn illegal(step: hnefi::Move, cause: hnefi::MoveError) -> PyErr {
    IllegalMoveError::new_err(format!("{step} is not legal: {cause}"))
}

pub fn wrong_type(expected: &str, found: &Bound<'_, PyAny>) -> PyErr {
    match found.get_type().name() {
        Ok(name) => PyTypeError::new_err(format!("expected {expected}, not {name}")),
        Err(error) => error,
    }
}

pub fn refusal(cause: hnefi::EngineError) -> PyErr {
    use hnefi::EngineError::{HashOutOfRange, OutOfMemory, ThreadsOutOfRange};
    match cause {
        HashOutOfRange | ThreadsOutOfRange => raise::<PyValueError>(cause),
        OutOfMemory(_) => raise::<PyMemoryError>(cause),
        _ => raise::<EngineError>(cause),
    }
}
