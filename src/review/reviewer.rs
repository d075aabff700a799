use std::iter::Peekable;

use super::positions::Positions;
use super::{Appraisal, Review, Scope};
use crate::engine::Engine;
use crate::rules::Game;
use crate::search::Limits;

/// Makes a [`Review`] a position at a time, for a caller who has other things to see to on the same thread.
///
/// ```
/// use hnefi::review::{Reviewer, Scope};
/// use hnefi::{Engine, Game, Limits};
///
/// let mut game = Game::new(&"brandubh".parse()?);
/// game.play("d2e2".parse()?)?;
/// let (mut reviewer, mut engine) = (Reviewer::new(&game, Scope::WholeGame), Engine::new());
/// while let Some(appraisal) = reviewer.advance(&mut engine, &Limits::default().nodes(1000), || false) {
///     println!("{}", appraisal.lines[0].score);
/// }
/// assert_eq!((reviewer.remaining(), reviewer.review().judgements().len()), (0, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Reviewer {
    pub(super) review: Review,
    positions: Peekable<Positions>,
    remaining: usize,
}

impl Reviewer {
    /// Nothing is searched yet.
    pub fn new(game: &Game, scope: Scope) -> Self {
        let (positions, remaining) = (Positions::new(game, scope).peekable(), scope.plies(game).count());
        Self { review: Review::begin(game, scope), positions, remaining }
    }

    /// How many positions are left to search.
    pub fn remaining(&self) -> usize {
        self.remaining
    }

    /// Searches the next position at full strength. The engine first forgets what it has learned.
    ///
    /// It gives `None` if no position is left, or if `should_stop` returns true, which leaves this one for the next
    /// call. That is asked at the start, and then as by [`Engine::search_until`].
    pub fn advance(
        &mut self,
        engine: &mut Engine,
        limits: &Limits,
        should_stop: impl FnMut() -> bool,
    ) -> Option<&Appraisal> {
        let (_, game) = self.positions.peek()?;
        self.review.push(Appraisal::of(game, engine, limits, should_stop)?);
        self.positions.next();
        self.remaining -= 1;
        self.review.appraisals().last()
    }

    /// The review of the positions that have been searched so far.
    pub fn review(&self) -> &Review {
        &self.review
    }
}
