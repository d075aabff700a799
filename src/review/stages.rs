use super::{Appraisal, Judgement, Reviewer, Scope, Summary};
use crate::board::{Move, Side};
use crate::engine::{Engine, EngineError};
use crate::notation::Place;
use crate::rules::Game;
use crate::search::Limits;

/// A game or a position, with all that the engine has to say about it.
#[derive(Clone, Debug)]
pub struct Review {
    /// The game before its first move.
    first: Game,
    moves: Vec<Move>,
    scope: Scope,
    appraisals: Vec<Appraisal>,
    judgements: Vec<Judgement>,
}

impl Review {
    /// Searches each position of a game within `limits`, on this thread.
    ///
    /// # Errors
    /// If the limits would never end a search.
    pub fn of(game: &Game, engine: &mut Engine, limits: &Limits) -> Result<Self, EngineError> {
        if !limits.is_finite() {
            return Err(EngineError::NoLimit);
        }
        let mut reviewer = Reviewer::new(game, Scope::WholeGame);
        while reviewer.advance(engine, limits, || false).is_some() {}
        Ok(reviewer.review)
    }

    /// One with no appraisals yet.
    pub(super) fn begin(game: &Game, scope: Scope) -> Self {
        let (first, moves) = (game.first_position(), game.moves().to_vec());
        Self { first, moves, scope, appraisals: Vec::new(), judgements: Vec::new() }
    }

    /// Takes the appraisal of the next position in the scope.
    pub(super) fn push(&mut self, after: Appraisal) {
        if let Some(before) = self.appraisals.last() {
            self.judgements.push(Judgement::of(self.moves[self.judgements.len()], before, &after));
        }
        self.appraisals.push(after);
    }

    /// Which positions it covers.
    pub fn scope(&self) -> Scope {
        self.scope
    }

    /// One for each position in the scope, in order.
    pub fn appraisals(&self) -> &[Appraisal] {
        &self.appraisals
    }

    /// One for the move from each of those but the last. The better line for a move is the first of the appraisal
    /// with the same index.
    pub fn judgements(&self) -> &[Judgement] {
        &self.judgements
    }

    /// How well a side has played.
    pub fn summary(&self, side: Side) -> Summary {
        Summary::of(&self.judgements, side)
    }

    /// For the attackers and the defenders of a whole game.
    pub(crate) fn summaries(&self) -> Option<[(Side, Summary); 2]> {
        (self.scope == Scope::WholeGame).then(|| Side::ALL.map(|side| (side, self.summary(side))))
    }

    pub(super) fn is_of(&self, game: &Game) -> bool {
        let first = game.first_position();
        (self.first.rules(), self.first.setup(), &*self.moves) == (game.rules(), first.setup(), game.moves())
    }

    /// Each position that has been appraised, in order.
    pub(crate) fn stages(&self) -> impl Iterator<Item = Stage<'_>> {
        let plies = (self.first_ply()..).zip(&self.appraisals).enumerate();
        let first = Place::after(&self.moves[..self.first_ply()]);
        let places = [first].into_iter().chain(first.along(&self.moves[self.first_ply()..]));
        plies.zip(places).map(|((index, (ply, appraisal)), place)| Stage {
            ply,
            place,
            appraisal,
            arrival: index.checked_sub(1).map(|before| (&self.judgements[before], &self.appraisals[before])),
            departure: self.judgements.get(index),
        })
    }

    /// Calls `visit` with each of those, and the game as it then stood.
    pub(crate) fn replay(&self, mut visit: impl FnMut(Stage<'_>, &Game)) {
        let mut game = self.first.clone();
        self.moves[..self.first_ply()].iter().for_each(|&step| game.replay(step));
        for stage in self.stages() {
            visit(stage, &game);
            if let Some(judgement) = stage.departure {
                game.replay(judgement.step);
            }
        }
    }

    fn first_ply(&self) -> usize {
        if self.scope == Scope::WholeGame { 0 } else { self.moves.len() }
    }
}

/// One position of a review.
#[derive(Clone, Copy)]
pub(crate) struct Stage<'a> {
    /// The number of moves before it.
    pub ply: usize,
    /// That of the last of them.
    pub place: Place,
    pub appraisal: &'a Appraisal,
    /// The move that led here, and the position in which it was played.
    pub arrival: Option<(&'a Judgement, &'a Appraisal)>,
    /// The move that was played from here.
    pub departure: Option<&'a Judgement>,
}
