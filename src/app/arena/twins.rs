//! Refereed games of this program's engine against itself, without processes.

use anyhow::Result;

use super::adjudication::Adjudication;
use super::players::{Failure, Fault, GameClock, Player, Reply};
use super::referee::{self, Seat};
use crate::engine::{Engine, Evaluation};
use crate::rules::Game;
use crate::search::Limits;

/// Two engines that are alike, but share nothing that they learn.
pub(crate) struct Twins([Twin; 2]);

struct Twin {
    engine: Engine,
    limits: Limits,
}

impl Twins {
    pub(crate) fn new(evaluation: &Evaluation, nodes: u64) -> Result<Self> {
        let twin = || {
            anyhow::Ok(Twin {
                engine: Engine::for_short_searches(evaluation, nodes)?,
                limits: Limits::default().nodes(nodes),
            })
        };
        Ok(Self([twin()?, twin()?]))
    }

    /// Plays on until the rules end the game, or it has `max_plies`. No score ends one.
    pub(crate) fn play(&mut self, opening: Game, max_plies: u32) -> Game {
        let seats = self.0.each_mut().map(|player| Seat { player, clock: None });
        let played = referee::play(0, opening, seats, Adjudication { max_plies, win: None, draw: None });
        played.expect("nothing stops these players").game
    }
}

impl Player for Twin {
    fn new_game(&mut self, _: u32) -> Result<(), Failure> {
        self.engine.new_game();
        Ok(())
    }

    fn choose(&mut self, game: &Game, _: [Option<GameClock>; 2]) -> Result<Reply, Failure> {
        let report = self.engine.search(game, &self.limits);
        let best = &report.lines[0];
        Ok(Reply {
            step: best.moves[0],
            elapsed: report.elapsed,
            score: Some(best.score),
            depth: Some(best.depth),
        })
    }

    fn blame(&mut self, fault: Fault, detail: String) -> Failure {
        Failure::Fault(fault, detail)
    }
}
