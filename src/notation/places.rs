//! How a record numbers its moves. A *turn* has two *halves*, one for each side, and a half is one move or a chain.

use std::fmt;

use crate::board::{Move, Square};

/// Where a move stands among a record's turns. The default is the place before the first move.
///
/// It needs no rules: a legal move carries on a chain exactly when it starts where the last one ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Place {
    /// How many have begun.
    pub halves: usize,
    /// How many moves of its turn come before it.
    pub index: usize,
    pub is_in_chain: bool,
    target: Option<Square>,
}

impl Place {
    /// That of a game's last move.
    pub(crate) fn after(moves: &[Move]) -> Self {
        moves.iter().fold(Self::default(), |place, &step| place.then(step))
    }

    /// That of this move, which is the next.
    pub(crate) fn then(self, step: Move) -> Self {
        let is_in_chain = self.target == Some(step.from);
        let place = if is_in_chain { Self { index: self.index + 1, ..self } } else { self.skip(1) };
        Self { is_in_chain, target: Some(step.to), ..place }
    }

    /// That of the move which begins a half so many further on, with no chain in between.
    pub(crate) fn skip(self, halves: usize) -> Self {
        let place = Self { halves: self.halves + halves, ..Self::default() };
        let earlier =
            if place.turn() == self.turn() { self.index + 1 } else { usize::from(place.is_reply()) };
        Self { index: earlier, ..place }
    }

    /// Those of the moves that follow.
    pub(crate) fn along(self, moves: &[Move]) -> impl Iterator<Item = Self> {
        moves.iter().scan(self, |place, &step| {
            *place = place.then(step);
            Some(*place)
        })
    }

    /// From 1.
    pub(crate) fn turn(self) -> usize {
        self.halves.div_ceil(2)
    }

    pub(crate) fn is_reply(self) -> bool {
        self.halves.is_multiple_of(2)
    }
}

/// `12.` in a turn's first half, and `12...` in its second.
impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.turn(), if self.is_reply() { "..." } else { "." })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chain_shares_its_half_of_the_turn() {
        let moves =
            ["d1d3", "d3d7", "h8h9", "h9h9", "j10j9", "h9h10", "j9j8"].map(|text| text.parse().unwrap());
        let places: Vec<_> =
            Place::default().along(&moves).map(|place| format!("{place}{}", place.index)).collect();
        assert_eq!(places, ["1.0", "1.1", "1...2", "1...3", "2.0", "2...1", "3.0"]);
    }
}
