//! The positions of a game, each with the history that its search needs.

use std::ops::RangeInclusive;

use crate::board::Move;
use crate::rules::{Game, Reason};

/// A search copies its game's history, so a long game's is cut to half of this whenever it gets this long. The
/// time for a game is then in proportion to its length.
const MAX_HISTORY: usize = 1000;

/// Which of a game's positions are analysed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scope {
    /// All, from the first to the last.
    WholeGame,
    /// Only the last, with the earlier ones as its history.
    LastPosition,
}

impl Scope {
    /// The number of moves before each of those positions.
    pub(crate) fn plies(self, game: &Game) -> RangeInclusive<usize> {
        let last = game.moves().len();
        if self == Self::WholeGame { 0..=last } else { last..=last }
    }
}

#[derive(Debug)]
pub(super) struct Positions {
    moves: Vec<Move>,
    plies: RangeInclusive<usize>,
    /// The game so far, which says whether it is over.
    whole: Game,
    /// The same position, with only the later moves.
    recent: Game,
    /// Such a game was played under another rule of repetition, so its last one does not end it either.
    has_passed_an_end: bool,
}

impl Positions {
    pub(super) fn new(game: &Game, scope: Scope) -> Self {
        let (first, moves, plies) = (game.first_position(), game.moves().to_vec(), scope.plies(game));
        Self { moves, plies, whole: first.clone(), recent: first, has_passed_an_end: false }
    }

    fn advance(&mut self) {
        let ply = self.whole.moves().len();
        self.has_passed_an_end |= self.whole.outcome().is_some();
        if self.recent.moves().len() == MAX_HISTORY {
            (0..MAX_HISTORY / 2).for_each(|_| _ = self.recent.undo());
            self.recent = without_history(&self.recent);
            self.moves[ply - MAX_HISTORY / 2..ply].iter().for_each(|&step| self.recent.replay(step));
        }
        self.whole.replay(self.moves[ply]);
        self.recent.replay(self.moves[ply]);
    }
}

impl Iterator for Positions {
    /// With the number of moves before it.
    type Item = (usize, Game);

    fn next(&mut self) -> Option<Self::Item> {
        let ply = self.plies.next()?;
        while self.whole.moves().len() < ply {
            self.advance();
        }
        let goes_on = ply < self.moves.len() || self.has_passed_an_end;
        let game = match self.whole.outcome() {
            None => self.recent.clone(),
            // Only a repetition can end a game that then goes on. Without its history the position can be searched.
            Some(outcome) if outcome.reason == Reason::Repetition && goes_on => without_history(&self.whole),
            Some(_) => self.whole.clone(),
        };
        Some((ply, game))
    }
}

fn without_history(game: &Game) -> Game {
    Game::from_setup(game.rules(), game.setup()).unwrap_or_else(|_| game.clone())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_games_positions_come_with_a_bounded_history() {
        let first = Game::new(&"brandubh tfr:i".parse().unwrap());
        let (mut game, mut fens) = (first.clone(), vec![first.fen()]);
        for step in ["d2e2", "c4c5", "e2d2", "c5c4"].iter().cycle().take(3 * MAX_HISTORY) {
            game.play(step.parse().unwrap()).unwrap();
            fens.push(game.fen());
        }
        let mut count = 0;
        for (ply, position) in Positions::new(&game, Scope::WholeGame) {
            let least = if ply <= MAX_HISTORY { ply } else { MAX_HISTORY / 2 };
            assert!((least..=MAX_HISTORY).contains(&position.moves().len()), "{ply}");
            assert_eq!((ply, &position.fen()), (count, &fens[count]));
            count += 1;
        }
        assert_eq!(count, fens.len());
        let last = Positions::new(&game, Scope::LastPosition).map(|(_, position)| position.fen());
        assert_eq!(last.collect::<Vec<_>>(), [game.fen()]);
    }
}
