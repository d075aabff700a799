//! A move, and its number for those who train agents.

use hnefi::Square;
use pyo3::IntoPyObjectExt;
use pyo3::basic::CompareOp;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyType};

use crate::errors::{InvalidMoveError, raise, wrong_type};
use crate::values::Object;

/// A move from one square to another. Only a `Game` can say whether it is legal.
///
/// `Move("d1d3")` also reads `d1-d3`, upper case, and a record's `Ke6-e7xf7`. A move is
/// equal to its own `str`, and any method that takes a move also takes its text.
#[pyclass(module = "hnefi", frozen)]
#[derive(Clone, Copy)]
pub struct Move(pub hnefi::Move);

#[pymethods]
impl Move {
    #[new]
    fn new(text: Self) -> Self {
        text
    }

    /// Where the piece stands, such as `"d1"`.
    #[getter(from_square)]
    fn origin(&self) -> String {
        self.0.from.to_string()
    }

    /// Where it stops.
    #[getter(to_square)]
    fn target(&self) -> String {
        self.0.to.to_string()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Move('{}')", self.0)
    }

    fn __format__<'py>(&self, spec: &Bound<'py, PyString>) -> Object<'py> {
        PyString::new(spec.py(), &self.__str__()).call_method1("__format__", (spec,))
    }

    /// If it were not equal to its text, `"d1d3" in game.legal_moves` would quietly be false.
    fn __richcmp__<'py>(&self, other: &Bound<'py, PyAny>, operator: CompareOp) -> Object<'py> {
        let py = other.py();
        if let Ok(other) = other.cast::<Self>() {
            operator.matches(self.0.cmp(&other.get().0)).into_bound_py_any(py)
        } else if other.is_instance_of::<PyString>() && matches!(operator, CompareOp::Eq | CompareOp::Ne) {
            other.rich_compare(self.__str__(), operator)
        } else {
            Ok(py.NotImplemented().into_bound(py))
        }
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        PyString::new(py, &self.__str__()).hash()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.__str__(),))
    }
}

impl FromPyObject<'_, '_> for Move {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(step) = object.cast::<Self>() {
            return Ok(*step.get());
        }
        let text = object.cast::<PyString>().map_err(|_| wrong_type("a Move or its text", &object))?;
        text.to_string_lossy().parse().map(Self).map_err(raise::<InvalidMoveError>)
    }
}

/// Numbers every straight move on a board of this size, as an index into an array of `[rank][file][target]`. The
/// targets are the files along the piece's rank, and then the ranks along its file.
///
/// Users' trained models depend on these numbers.
#[derive(Clone, Copy)]
pub struct Actions(usize);

impl Actions {
    pub fn of(rules: &hnefi::Rules) -> Self {
        Self(rules.size().into())
    }

    pub fn count(self) -> usize {
        self.0 * self.0 * 2 * self.0
    }

    /// `None` if the move is off the board or not straight.
    pub fn encode(self, hnefi::Move { from, to }: hnefi::Move) -> Option<usize> {
        let Self(size) = self;
        let place = [from.rank(), from.file(), to.rank(), to.file()].map(usize::from);
        let [rank, file, to_rank, to_file] = place;
        let target = if to_rank == rank { to_file } else { size + to_rank };
        let is_valid = (to_rank == rank || to_file == file) && place.iter().all(|&index| index < size);
        is_valid.then_some((rank * size + file) * 2 * size + target)
    }

    pub fn decode(self, action: usize) -> Option<hnefi::Move> {
        let Self(size) = self;
        let (origin, target) = (action / (2 * size), action % (2 * size));
        let (rank, file) = ((action < self.count()).then_some(origin / size)?, origin % size);
        let square = |file: usize, rank: usize| Square::new(file as u8, rank as u8);
        let to = if target < size { square(target, rank) } else { square(file, target - size) };
        Some(hnefi::Move { from: square(file, rank)?, to: to? })
    }
}
