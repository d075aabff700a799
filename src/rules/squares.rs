//! The empty board, as a GUI draws it.

use super::{Rules, SquareKind};
use crate::board::{Role, Square};

impl Rules {
    /// Every square of the board with its kind, along rank 1 first.
    ///
    /// ```
    /// use hnefi::{Rules, SquareKind};
    ///
    /// let rules: Rules = "brandubh".parse()?;
    /// assert_eq!(rules.squares().filter(|&(_, kind)| kind == SquareKind::Corner).count(), 4);
    /// assert_eq!(rules.kind_of("d4".parse()?), Some(SquareKind::Throne));
    /// assert!(rules.is_escape("a7".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn squares(&self) -> impl Iterator<Item = (Square, SquareKind)> {
        Square::all(self.size()).filter_map(|square| Some((square, self.kind_of(square)?)))
    }

    /// The kind of a square, or `None` if it is off the board.
    pub fn kind_of(&self, square: Square) -> Option<SquareKind> {
        square.is_on_board(self.size()).then(|| self.spec().kind_of(square))
    }

    /// Whether the king may move to this square, and wins there.
    pub fn is_escape(&self, square: Square) -> bool {
        let spec = self.spec();
        square.is_on_board(spec.size)
            && spec.is_winning_square(square)
            && spec.terrain_of(square).is_open_to(Role::King)
    }
}
