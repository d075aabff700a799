//! A rule set.

use std::hash::{DefaultHasher, Hash, Hasher};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyType};

use crate::background::with_stack;
use crate::errors::{InvalidMoveError, RulesError, raise, wrong_type};
use crate::moves::{Actions, Move};
use crate::values::class;

/// A rule set: a preset such as `"copenhagen"`, a preset with changes such as
/// `"brandubh ks:w"`, or a whole rules string, which is what `str` gives back.
///
/// Any function that takes rules also takes their text. Bad text raises `RulesError`.
#[pyclass(module = "hnefi", frozen, eq)]
#[derive(Clone, PartialEq)]
pub struct Rules(pub hnefi::Rules);

impl Default for Rules {
    fn default() -> Self {
        Self(presets().next().expect("the default comes first").clone())
    }
}

fn presets() -> impl Iterator<Item = &'static hnefi::Rules> {
    with_stack(hnefi::Rules::presets)
}

#[pymethods]
impl Rules {
    #[new]
    #[pyo3(signature = (text = Self::default()), text_signature = "(text='hnefatafl')")]
    fn new(text: Self) -> Self {
        text
    }

    /// Every preset, the default first.
    #[staticmethod]
    fn presets() -> Vec<Self> {
        presets().cloned().map(Self).collect()
    }

    /// What the rules call themselves, if anything.
    #[getter]
    fn name(&self) -> Option<&str> {
        self.0.name()
    }

    /// The number of squares along one side of the board.
    #[getter]
    fn size(&self) -> u8 {
        self.0.size()
    }

    /// The rules in a player's words.
    fn explanation(&self) -> String {
        self.0.explanation_text()
    }

    /// Every square with its `SquareKind`, along rank 1 first.
    fn squares<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let squares = PyDict::new(py);
        for (square, kind) in self.0.squares() {
            squares.set_item(square.to_string(), class!(py, "SquareKind").call1((kind.to_string(),))?)?;
        }
        Ok(squares)
    }

    /// The squares on which the king wins.
    fn escape_squares(&self) -> Vec<String> {
        let squares = self.0.squares().map(|(square, _)| square);
        squares.filter(|&square| self.0.is_escape(square)).map(|square| square.to_string()).collect()
    }

    /// How many actions there are, legal or not: `size * size * 2 * size`.
    ///
    /// An action is a move's index in a flattened array of `[rank, file, target]`. The
    /// targets are the files along the piece's rank, and then the ranks along its file.
    #[getter]
    fn action_count(&self) -> usize {
        Actions::of(&self.0).count()
    }

    /// The action that stands for a move.
    #[pyo3(signature = (r#move, /))]
    fn action_of(&self, r#move: &Bound<'_, PyAny>) -> PyResult<usize> {
        let (Move(step), size) = (r#move.extract()?, self.size());
        Actions::of(&self.0).encode(step).ok_or_else(|| {
            InvalidMoveError::new_err(format!(
                "{step} is not along a rank or a file of a {size}x{size} board"
            ))
        })
    }

    /// The move that an action stands for.
    #[pyo3(signature = (action, /))]
    fn move_of(&self, action: i64) -> PyResult<Move> {
        let step = usize::try_from(action).ok().and_then(|action| Actions::of(&self.0).decode(action));
        step.map(Move).ok_or_else(|| {
            PyValueError::new_err(format!("actions run from 0 to {}, not {action}", self.action_count() - 1))
        })
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("Rules({})", self.quoted(py)?))
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.__str__().hash(&mut hasher);
        hasher.finish()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.__str__(),))
    }
}

impl Rules {
    /// Their shortest text, as a Python literal.
    pub fn quoted<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyString>> {
        PyString::new(py, &with_stack(|| self.0.name_or_string())).repr()
    }
}

impl FromPyObject<'_, '_> for Rules {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(rules) = object.cast::<Self>() {
            return Ok(rules.get().clone());
        }
        let text = object.cast::<PyString>().map_err(|_| wrong_type("Rules or their text", &object))?;
        let text = text.to_string_lossy();
        // Parsing builds the board's tables, which would cost a script more than a short game does.
        match presets().find(|preset| preset.name() == Some(&text)) {
            Some(preset) => Ok(Self(preset.clone())),
            None => with_stack(|| text.parse()).map(Self).map_err(|cause| not_rules(&text, cause)),
        }
    }
}

/// python-chess's board takes a FEN first, so its users will try that.
fn not_rules(text: &str, cause: hnefi::RulesError) -> PyErr {
    if presets().any(|preset| hnefi::Game::from_fen(preset, text).is_ok()) {
        return RulesError::new_err("this is a position, and not rules: give it as fen=, after the rules");
    }
    raise::<RulesError>(cause)
}
