//! Between the library's values and the enums and dataclasses of the Python package.

use hnefi::{Outcome, Piece, Report, Score, Side, Square};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use crate::errors::{raise, wrong_type};
use crate::moves::Move;

/// A class of the Python package, which is looked up once.
macro_rules! class {
    ($py:expr, $name:literal) => {{
        static CLASS: pyo3::sync::PyOnceLock<Py<pyo3::types::PyType>> = pyo3::sync::PyOnceLock::new();
        CLASS.import($py, "hnefi", $name)?
    }};
}
pub(crate) use class;

/// Any Python object, or the exception that stands in its place.
pub type Object<'py> = PyResult<Bound<'py, PyAny>>;

pub fn side(py: Python<'_>, side: Side) -> Object<'_> {
    match side {
        Side::Attackers => class!(py, "Side").getattr(pyo3::intern!(py, "ATTACKERS")),
        Side::Defenders => class!(py, "Side").getattr(pyo3::intern!(py, "DEFENDERS")),
    }
}

pub fn to_side(object: &Bound<'_, PyAny>) -> PyResult<Side> {
    let py = object.py();
    let member = class!(py, "Side").call1((object,))?;
    Ok(if member.is(side(py, Side::Attackers)?) { Side::Attackers } else { Side::Defenders })
}

/// The piece's value in `hnefi.Piece` and in arrays, where 0 is an empty square.
pub fn piece_code(piece: Piece) -> u8 {
    piece as u8 + 1
}

pub fn piece(py: Python<'_>, piece: Piece) -> Object<'_> {
    class!(py, "Piece").call1((piece_code(piece),))
}

/// A square of the rules' board, by its name.
pub fn to_square(name: &str, rules: &hnefi::Rules) -> PyResult<Square> {
    let square = name.parse().map_err(raise::<PyValueError>)?;
    rules.kind_of(square).ok_or_else(|| raise::<PyValueError>(hnefi::MoveError::OffBoard(square)))?;
    Ok(square)
}

pub fn outcome(py: Python<'_>, outcome: Outcome) -> Object<'_> {
    let winner = outcome.winner.map(|winner| side(py, winner)).transpose()?;
    let reason = class!(py, "Reason").call1((outcome.reason.to_string(),))?;
    class!(py, "Outcome").call1((winner, reason))
}

pub fn moves<'py>(py: Python<'py>, moves: &[hnefi::Move]) -> PyResult<Bound<'py, PyTuple>> {
    PyTuple::new(py, moves.iter().copied().map(Move))
}

pub fn to_moves(object: &Bound<'_, PyAny>) -> PyResult<Vec<hnefi::Move>> {
    if object.is_instance_of::<PyString>() {
        return Err(wrong_type("a list of moves", object));
    }
    object.try_iter()?.map(|step| Ok(step?.extract::<Move>()?.0)).collect()
}

pub fn tuple<'py>(
    py: Python<'py>,
    items: impl Iterator<Item = Object<'py>>,
) -> PyResult<Bound<'py, PyTuple>> {
    PyTuple::new(py, items.collect::<PyResult<Vec<_>>>()?)
}

/// `turn` is the side to move, which the scores are for.
pub fn report<'py>(py: Python<'py>, report: &Report, turn: Side) -> Object<'py> {
    let lines = report.lines.iter().map(|line| {
        let wdl = class!(py, "Wdl").call1(<(_, _, _)>::from(report.chances(line)))?;
        class!(py, "Line").call1((moves(py, &line.moves)?, score(py, line.score)?, wdl, line.depth))
    });
    let time = report.elapsed.as_secs_f64();
    class!(py, "Report").call1((side(py, turn)?, tuple(py, lines)?, report.nodes, time))
}

fn score(py: Python<'_>, score: Score) -> Object<'_> {
    let cp = if let Score::Centipawns(cp) = score { Some(cp) } else { None };
    let mate = if let Score::Mate(moves) = score { Some(moves) } else { None };
    class!(py, "Score").call1((cp, mate))
}

/// The share of the point that a score in centipawns is worth.
#[pyfunction]
pub fn expectation(cp: i32) -> f64 {
    Score::Centipawns(cp).winning_chance()
}
