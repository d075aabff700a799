//! Positions from other people's games, which show a network plans that its own would never stumble on.

use std::sync::Arc;

use anyhow::{Result, ensure};
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Random;
use crate::rules::{Game, Rules, Setup};

/// The share of games that start from one.
const SHARE: f64 = 0.25;
const MAX_STARTS: usize = 2_000_000;

#[derive(Clone, Default)]
pub(crate) struct Starts {
    setups: Arc<Vec<Setup>>,
    hasher: crc32fast::Hasher,
}

impl Starts {
    /// Adds each position of a game in which the king has no way out, under the rules of self-play.
    pub(crate) fn add(&mut self, rules: &Rules, mut game: Game) -> Result<()> {
        loop {
            let start = Game::from_setup(rules, game.setup())?;
            if start.outcome().is_none() && start.call().is_none() {
                ensure!(self.setups.len() < MAX_STARTS, "there are over {MAX_STARTS} positions");
                self.hasher.update(start.fen().as_bytes());
                Arc::make_mut(&mut self.setups).push(start.setup());
            }
            if game.undo().is_none() {
                return Ok(());
            }
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.setups.is_empty()
    }

    /// Tells one set from another.
    pub(super) fn fingerprint(&self) -> Option<u32> {
        (!self.is_empty()).then(|| self.hasher.clone().finalize())
    }

    /// A game at one of them, if this one is to start so.
    pub(super) fn draw(&self, rules: &Rules, random: &mut Random) -> Option<Game> {
        if self.is_empty() || !random.random_bool(SHARE) {
            return None;
        }
        Game::from_setup(rules, self.setups.choose(random)?.clone()).ok()
    }
}
