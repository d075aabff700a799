use std::fmt;

use super::MAX_SIZE;

/// A square of any board, written `a1` (bottom left) to `s19`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    file: u8,
    rank: u8,
}

impl Square {
    /// The square on a file and a rank, both counted from 0, or `None` past the largest board.
    pub fn new(file: u8, rank: u8) -> Option<Self> {
        (file < MAX_SIZE && rank < MAX_SIZE).then_some(Self { file, rank })
    }

    /// For coordinates known to be on a board.
    pub(crate) const fn at(file: u8, rank: u8) -> Self {
        debug_assert!(file < MAX_SIZE && rank < MAX_SIZE);
        Self { file, rank }
    }

    /// Every square of a board, rank 1 first.
    pub(crate) fn all(size: u8) -> impl Iterator<Item = Self> {
        (0..size).flat_map(move |rank| (0..size).map(move |file| Self { file, rank }))
    }

    /// The column, from 0 for file `a`.
    pub fn file(self) -> u8 {
        self.file
    }

    /// The row, from 0 for rank 1.
    pub fn rank(self) -> u8 {
        self.rank
    }

    pub(crate) fn is_on_board(self, size: u8) -> bool {
        self.file < size && self.rank < size
    }

    pub(crate) fn is_on_edge(self, size: u8) -> bool {
        self.file == 0 || self.rank == 0 || self.file == size - 1 || self.rank == size - 1
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.file), self.rank + 1)
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A move, written `f10i10`. Only a [`Game`](crate::Game) can say whether it is legal. One from a square to itself
/// ends a [chain](crate::Game::runner).
///
/// ```
/// let step: hnefi::Move = "Ke6-e7xf7".parse()?;
/// assert_eq!((step.to.file(), step.to.rank()), (4, 6));
/// assert_eq!(step.to_string(), "e6e7");
/// # Ok::<(), hnefi::ParseMoveError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    /// Where the piece stands.
    pub from: Square,
    /// Where it stops.
    pub to: Square,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.from, self.to)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
