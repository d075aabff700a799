//! A game, under python-chess's names where it has the like.

use hnefi::Arrow;
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyByteArray, PyDict, PyTuple, PyType};

use crate::background;
use crate::errors::{PositionError, illegal, raise};
use crate::moves::{Actions, Move};
use crate::rules::Rules;
use crate::values::{self, Object, class};

/// A game: its rules, its first position and the moves since.
///
/// It starts from the rules' own set-up, or from `fen`. A bad FEN raises `PositionError`.
/// `print` draws the board in text, and Jupyter shows it as a picture. Two games are equal
/// if their rules, first positions and moves are.
#[pyclass(module = "hnefi")]
pub struct Game(pub hnefi::Game);

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (rules = Rules::default(), fen = None), text_signature = "(rules='hnefatafl', fen=None)")]
    fn new(rules: Rules, fen: Option<&str>) -> PyResult<Self> {
        match fen.map(str::trim) {
            None | Some("startpos") => Ok(Self(hnefi::Game::new(&rules.0))),
            Some(fen) => hnefi::Game::from_fen(&rules.0, fen).map(Self).map_err(raise::<PositionError>),
        }
    }

    /// The rules that the game is played under.
    #[getter]
    fn rules(&self) -> Rules {
        Rules(self.0.rules().clone())
    }

    /// The side to move.
    #[getter]
    fn turn<'py>(&self, py: Python<'py>) -> Object<'py> {
        values::side(py, self.0.side_to_move())
    }

    /// The square of the piece that is in the middle of a chain of captures, or `None`.
    ///
    /// Its side has kept the turn. Where it may stop, that is a move to its own square.
    #[getter]
    fn runner(&self) -> Option<String> {
        self.0.runner().map(|square| square.to_string())
    }

    /// The moves played so far.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        values::moves(py, self.0.moves())
    }

    /// A new list of the legal moves, of which a finished game has none.
    #[getter]
    fn legal_moves(&self) -> Vec<Move> {
        self.0.legal_moves().into_iter().map(Move).collect()
    }

    /// Whether `play` would accept the move.
    #[pyo3(signature = (r#move, /))]
    fn is_legal(&self, r#move: &Bound<'_, PyAny>) -> PyResult<bool> {
        let Move(step) = r#move.extract()?;
        Ok(self.0.legal_moves().contains(&step))
    }

    /// Plays a move, given as a `Move` or as text.
    ///
    /// An illegal one raises `IllegalMoveError`, which says why, and changes nothing.
    /// With `past_repetition`, play may go on though a repetition has ended the game, as
    /// it does in some records.
    #[pyo3(signature = (r#move, /, *, past_repetition = false))]
    fn play(&mut self, r#move: &Bound<'_, PyAny>, past_repetition: bool) -> PyResult<()> {
        let Move(step) = r#move.extract()?;
        let played = if past_repetition { self.0.play_past_repetition(step) } else { self.0.play(step) };
        played.map_err(|cause| illegal(step, cause))
    }

    /// Takes back the last move and returns it. With none, it raises `IndexError`.
    fn undo(&mut self) -> PyResult<Move> {
        self.0.undo().map(Move).ok_or_else(|| PyIndexError::new_err("there is no move to take back"))
    }

    /// The squares that a move would clear. An illegal one raises `IllegalMoveError`.
    #[pyo3(signature = (r#move, /))]
    fn captures(&self, r#move: &Bound<'_, PyAny>) -> PyResult<Vec<String>> {
        let Move(step) = r#move.extract()?;
        let squares = self.0.captures(step).map_err(|cause| illegal(step, cause))?;
        Ok(squares.iter().map(ToString::to_string).collect())
    }

    /// How the game has ended, or `None` while it goes on.
    fn outcome<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.0.outcome().map(|outcome| values::outcome(py, outcome)).transpose()
    }

    /// Whether the game has an outcome.
    fn is_game_over(&self) -> bool {
        self.0.outcome().is_some()
    }

    /// The `Call` that the king's clear paths earn, if any: tafl's check.
    fn call<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.0.call().map(|call| class!(py, "Call").call1((call.to_string(),))).transpose()
    }

    /// The number of moves by both sides, counting those that the first FEN told of.
    fn ply(&self) -> u32 {
        self.0.ply()
    }

    /// The position: the rows from the top down, the side to move, the ply, and any `runner`.
    fn fen(&self) -> String {
        self.0.fen()
    }

    /// A 64-bit hash of the pieces and the side to move. It may change between releases.
    fn key(&self) -> u64 {
        self.0.key()
    }

    /// The `Piece` on a square such as `"d4"`, or `None` if it is empty.
    #[pyo3(signature = (square, /))]
    fn piece_at<'py>(&self, py: Python<'py>, square: &str) -> PyResult<Option<Bound<'py, PyAny>>> {
        let piece = self.0.piece_on(values::to_square(square, self.0.rules())?);
        piece.map(|piece| values::piece(py, piece)).transpose()
    }

    /// Every piece by its square, along rank 1 first.
    fn piece_map<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let pieces = PyDict::new(py);
        for (square, piece) in self.0.pieces() {
            pieces.set_item(square.to_string(), values::piece(py, piece)?)?;
        }
        Ok(pieces)
    }

    /// The board as a new NumPy array of `int8`, with each `Piece`'s value or else 0.
    ///
    /// It is indexed `[rank, file]` from a1, so it prints upside down.
    fn board_array<'py>(&self, py: Python<'py>) -> Object<'py> {
        let rules = self.0.rules();
        let code = |(square, _)| self.0.piece_on(square).map_or(0, values::piece_code);
        let codes: Vec<_> = rules.squares().map(code).collect();
        array(py, &codes, "int8")?.call_method1(intern!(py, "reshape"), (rules.size(), rules.size()))
    }

    /// The action of each of the `legal_moves`, as a NumPy array of `int64`.
    ///
    /// See `Rules.action_count` for what an action is.
    fn legal_actions<'py>(&self, py: Python<'py>) -> Object<'py> {
        let bytes: Vec<_> = self.actions().flat_map(|action| (action as i64).to_ne_bytes()).collect();
        array(py, &bytes, "int64")
    }

    /// A NumPy array of `Rules.action_count` booleans, true for each legal action.
    fn legal_mask<'py>(&self, py: Python<'py>) -> Object<'py> {
        let mut mask = vec![0; Actions::of(self.0.rules()).count()];
        self.actions().for_each(|action| mask[action] = 1);
        array(py, &mask, "bool")
    }

    /// The position as an SVG document, with the last move and its captures marked.
    ///
    /// The first of the `arrows`, which are moves, is drawn stronger than the others.
    #[pyo3(signature = (*, arrows = Vec::new()), text_signature = "($self, *, arrows=())")]
    fn svg(&self, #[pyo3(from_py_with = values::to_moves)] arrows: Vec<hnefi::Move>) -> String {
        let kind = |index| if index == 0 { Arrow::Best } else { Arrow::Lesser };
        let arrows = arrows.iter().enumerate().rev().map(|(index, &step)| (step, kind(index)));
        self.0.svg_with(&arrows.collect::<Vec<_>>())
    }

    /// The number of legal sequences of `depth` moves. Ctrl-C stops the count.
    fn perft(this: &Bound<'_, Self>, depth: i64) -> PyResult<u64> {
        let (game, depth) = (this.try_borrow()?.0.clone(), depth.try_into().unwrap_or(u32::MAX));
        let count = move |signals: &hnefi::Signals| game.perft_by_move(depth, || signals.is_stopped());
        let counts = background::run(this.py(), count)?.map_err(raise::<PyValueError>)?;
        Ok(counts.iter().map(|&(_, count)| count).sum())
    }

    /// A new game at this one's first position.
    fn root(&self) -> Self {
        Self(self.0.first_position())
    }

    /// A copy with the same history, which can be played on by itself.
    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    fn __copy__(&self) -> Self {
        self.copy()
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.copy()
    }

    /// All as text, so that a later release reads it whatever its own layout.
    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (Rules, String), String) {
        let moves: Vec<_> = self.0.moves().iter().map(ToString::to_string).collect();
        (py.get_type::<Self>(), (self.rules(), self.root().fen()), moves.join(" "))
    }

    fn __setstate__(&mut self, moves: &Bound<'_, PyAny>) -> PyResult<()> {
        moves.call_method0("split")?.try_iter()?.try_for_each(|step| self.play(&step?, true))
    }

    fn __eq__(&self, other: &Self) -> bool {
        (self.0.rules(), self.0.moves()) == (other.0.rules(), other.0.moves())
            && self.root().fen() == other.root().fen()
    }

    fn __str__(&self) -> String {
        self.0.diagram()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("Game({}, '{}')", self.rules().quoted(py)?, self.fen()))
    }

    fn _repr_svg_(&self) -> String {
        self.0.svg()
    }
}

impl Game {
    fn actions(&self) -> impl Iterator<Item = usize> {
        let actions = Actions::of(self.0.rules());
        self.0.legal_moves().into_iter().map(move |step| actions.encode(step).expect("it is legal"))
    }
}

/// NumPy is imported only when it is first needed, which keeps the start of the `hnefi` command quick.
fn array<'py>(py: Python<'py>, bytes: &[u8], dtype: &str) -> Object<'py> {
    static FROM_BUFFER: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    FROM_BUFFER.import(py, "numpy", "frombuffer")?.call1((PyByteArray::new(py, bytes), dtype))
}
