//! The empty board, as a GUI draws it.

use std::fmt;

use super::{Rules, Zone, ZoneKind};
use crate::board::{Piece, Square};

/// What a square is under some rules. [`Rules::explanation`] says what each kind does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SquareKind {
    /// An ordinary square.
    Plain,
    /// The king's seat, which is usually the centre.
    Throne,
    /// A corner that the rules make special.
    Corner,
    /// Part of a camp of the attackers.
    AttackerCamp,
    /// Part of a camp of the defenders.
    DefenderCamp,
}

impl SquareKind {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Throne => "throne",
            Self::Corner => "corner",
            Self::AttackerCamp => "attackers-camp",
            Self::DefenderCamp => "defenders-camp",
        }
    }
}

/// `plain`, `throne`, `corner`, `attackers-camp` or `defenders-camp`.
impl fmt::Display for SquareKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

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
        square.is_on_board(self.size()).then(|| match self.spec().kind_of(square) {
            None => SquareKind::Plain,
            Some(ZoneKind::Throne) => SquareKind::Throne,
            Some(ZoneKind::Corner) => SquareKind::Corner,
            Some(ZoneKind::AttackerCamp) => SquareKind::AttackerCamp,
            Some(ZoneKind::DefenderCamp) => SquareKind::DefenderCamp,
        })
    }

    /// Whether the king may move to this square, and wins there.
    pub fn is_escape(&self, square: Square) -> bool {
        let spec = self.spec();
        let admits_king = |zone: &Zone| {
            [zone.may_cross, zone.may_stop, zone.may_reenter].iter().all(|who| who.contains(Piece::King))
        };
        square.is_on_board(spec.size)
            && spec.is_winning_square(square)
            && spec.kind_of(square).is_none_or(|kind| admits_king(spec.zone(kind)))
    }
}
