use crate::board::Side;
use crate::engine::Engine;
use crate::rules::{Call, Game, Outcome};
use crate::search::{Limits, Line, Score};

/// What the engine makes of one position.
#[derive(Clone, Debug)]
pub(crate) struct Appraisal {
    pub side_to_move: Side,
    pub call: Option<Call>,
    pub outcome: Option<Outcome>,
    /// Best first, and empty if the game is over.
    pub lines: Vec<Line>,
    pub nodes: u64,
}

impl Appraisal {
    /// The engine starts afresh, so that the result does not depend on what it has searched before.
    pub(super) fn of(game: &Game, engine: &mut Engine, limits: &Limits) -> Self {
        engine.new_game();
        let report = engine.search(game, limits);
        let (side_to_move, call, outcome) = (game.side_to_move(), game.call(), game.outcome());
        Self { side_to_move, call, outcome, lines: report.lines, nodes: report.nodes }
    }

    /// The share of the point that a side can expect.
    pub(super) fn chance_for(&self, side: Side) -> f64 {
        match (self.lines.first(), self.proven_winner()) {
            (_, Some(winner)) => f64::from(winner == side),
            (Some(best), None) => self.line_chance_for(best, side),
            (None, None) => 0.5,
        }
    }

    pub(super) fn line_chance_for(&self, line: &Line, side: Side) -> f64 {
        let chance = line.score.winning_chance();
        if side == self.side_to_move { chance } else { 1.0 - chance }
    }

    /// The side that has won, or wins by force.
    pub(super) fn proven_winner(&self) -> Option<Side> {
        match self.lines.first().map(|best| best.score) {
            Some(Score::Mate(moves)) => Some(if moves > 0 { self.side_to_move } else { !self.side_to_move }),
            Some(Score::Centipawns(_)) => None,
            None => self.outcome?.winner,
        }
    }
}
