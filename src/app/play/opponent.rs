use std::time::Duration;

use super::Contest;
use crate::board::Move;
use crate::engine::{Engine, EngineError, Evaluation, Level};
use crate::rules::Game;
use crate::search::Limits;

/// Enough for better advice than `hard` would give, and too few to wait for.
const HINT_NODES: u64 = 300_000;

/// The engine, as a player and as an adviser. Neither has a move once the game is over.
pub(crate) struct Opponent {
    engine: Engine,
    /// For a move at full strength. The other levels count nodes, so that a slow machine plays no worse.
    move_time: Duration,
}

impl Opponent {
    pub(crate) fn new(
        move_time: Duration,
        threads: usize,
        evaluation: Evaluation,
    ) -> Result<Self, EngineError> {
        let mut engine = Engine::new();
        engine.set_threads(threads)?;
        engine.set_evaluation(evaluation);
        Ok(Self { engine, move_time })
    }

    pub(super) fn reply(&mut self, contest: &Contest) -> Option<Move> {
        let mut limits = Limits::default();
        if contest.level == Level::Max {
            limits = limits.move_time(self.move_time);
        }
        self.engine.set_level(contest.level);
        self.engine.set_seed(contest.seed);
        self.engine.search(&contest.game, &limits).best_move()
    }

    pub(super) fn hint(&mut self, game: &Game) -> Option<Move> {
        self.engine.analyse_until(game, &Limits::default().nodes(HINT_NODES), || false, |_| {}).best_move()
    }
}
