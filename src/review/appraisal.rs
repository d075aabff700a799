use crate::board::Side;
use crate::engine::Engine;
use crate::rules::{Call, Game, Outcome};
use crate::search::{Limits, Line, Report, Score};

/// What the engine makes of one position.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Appraisal {
    /// The side that the scores are for.
    pub side_to_move: Side,
    /// What the king's clear paths earn.
    pub call: Option<Call>,
    /// How the game has ended, if it has.
    pub outcome: Option<Outcome>,
    /// Best first, and empty if the game is over.
    pub lines: Vec<Line>,
    /// The size of the search.
    pub nodes: u64,
    /// The rest of the search's report, without its lines.
    pub(super) search: Report,
}

impl Appraisal {
    /// The engine starts afresh, so that the result does not depend on what it has searched before.
    ///
    /// `None` if it is stopped.
    pub(super) fn of(
        game: &Game,
        engine: &mut Engine,
        limits: &Limits,
        mut should_stop: impl FnMut() -> bool,
    ) -> Option<Self> {
        if should_stop() {
            return None;
        }
        engine.new_game();
        let mut is_stopped = false;
        let poll = || {
            is_stopped = should_stop();
            is_stopped
        };
        let mut search = engine.analyse_until(game, limits, poll, |_| {});
        let (lines, nodes) = (std::mem::take(&mut search.lines), search.nodes);
        let (side_to_move, call, outcome) = (game.side_to_move(), game.call(), game.outcome());
        (!is_stopped).then_some(Self { side_to_move, call, outcome, lines, nodes, search })
    }

    /// As the search reported it, with its time and the [chances](Report::chances) of each line.
    pub fn to_report(&self) -> Report {
        Report { lines: self.lines.clone(), ..self.search.clone() }
    }

    /// The share of the point that a side can expect, from 0 to 1.
    pub fn chance_for(&self, side: Side) -> f64 {
        match (self.lines.first(), self.proven_winner()) {
            (_, Some(winner)) => f64::from(winner == side),
            (Some(best), None) => self.line_chance_for(best, side),
            (None, None) => 0.5,
        }
    }

    pub(crate) fn line_chance_for(&self, line: &Line, side: Side) -> f64 {
        let chance = line.score.winning_chance();
        if side == self.side_to_move { chance } else { 1.0 - chance }
    }

    /// The side that has won, or wins by force.
    pub fn proven_winner(&self) -> Option<Side> {
        match self.lines.first().map(|best| best.score) {
            Some(Score::Mate(moves)) => Some(if moves > 0 { self.side_to_move } else { !self.side_to_move }),
            Some(Score::Centipawns(_)) => None,
            None => self.outcome?.winner,
        }
    }
}
