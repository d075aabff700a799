//! Openings that vary the games, and leave the rules' own tilt as it is.
//!
//! Screening them for an even score would hide what is measured, and random moves harm one side more than the other.
//! So each move is drawn from those that a search finds about as good as the best. Equal engines would play the same
//! opening alike, so no two are the same, even turned or mirrored.

use std::collections::HashSet;

use anyhow::Result;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use crate::app::arena::symmetric_key;
use crate::board::Move;
use crate::engine::{Engine, Evaluation};
use crate::rules::{FastMap, Game, Rules};
use crate::search::{Limits, Line, Score};

/// An opening has this many plies, and more if that is what it takes to be new.
const PLIES: usize = 6;
const MOST_PLIES: usize = 30;
const CANDIDATES: usize = 8;
const NODES: u64 = 20_000;
/// The most by which a sound move scores below the best: 3% of the point in an even game.
const MARGIN: i32 = 35;
/// After this many walks in a row that end in a known position, the rules have no more sound openings.
const ATTEMPTS: usize = 100;

/// The openings of one rule set, each decided by the seed and its number.
pub(super) struct SoundOpenings {
    start: Game,
    engine: Engine,
    random: Xoshiro256PlusPlus,
    /// By position. The first few come again and again.
    sound_moves: FastMap<u64, Vec<Move>>,
    seen: HashSet<u64>,
    drawn: Vec<Vec<Move>>,
    is_exhausted: bool,
}

impl SoundOpenings {
    pub(super) fn new(rules: &Rules, evaluation: &Evaluation, seed: u64) -> Result<Self> {
        Ok(Self {
            start: Game::new(rules),
            engine: Engine::for_short_searches(evaluation, NODES)?,
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
            sound_moves: FastMap::default(),
            seen: HashSet::new(),
            drawn: Vec::new(),
            is_exhausted: false,
        })
    }

    /// The opening with this number, counted from 0, if the rules have so many.
    pub(super) fn get(&mut self, number: usize) -> Option<Game> {
        while self.drawn.len() <= number && !self.is_exhausted {
            match (0..ATTEMPTS).find_map(|_| self.walk()) {
                Some(moves) => self.drawn.push(moves),
                None => self.is_exhausted = true,
            }
        }
        let mut game = self.start.clone();
        self.drawn.get(number)?.iter().for_each(|&step| game.replay(step));
        Some(game)
    }

    fn walk(&mut self) -> Option<Vec<Move>> {
        let mut game = self.start.clone();
        while game.moves().len() < MOST_PLIES {
            let moves =
                self.sound_moves.entry(game.key()).or_insert_with(|| sound_moves(&mut self.engine, &game));
            game.play(*moves.choose(&mut self.random)?).ok()?;
            let is_long_enough =
                game.moves().len() >= PLIES && game.runner().is_none() || game.outcome().is_some();
            if is_long_enough && self.seen.insert(symmetric_key(&game.setup(), &[])) {
                return Some(game.moves().to_vec());
            }
        }
        None
    }
}

fn sound_moves(engine: &mut Engine, game: &Game) -> Vec<Move> {
    engine.new_game();
    let lines = engine.search(game, &Limits::default().nodes(NODES).lines(CANDIDATES)).lines;
    let is_sound = |line: &&Line| match (lines[0].score, line.score) {
        (Score::Centipawns(best), Score::Centipawns(score)) => score >= best - MARGIN,
        (Score::Mate(best), Score::Mate(moves)) => best.signum() == moves.signum(),
        _ => false,
    };
    lines.iter().filter(is_sound).map(|line| line.moves[0]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn openings(rules: &str, count: usize) -> Vec<Game> {
        let mut openings = SoundOpenings::new(&rules.parse().unwrap(), &Evaluation::Handwritten, 1).unwrap();
        (0..count).map_while(|number| openings.get(number)).collect()
    }

    #[test]
    fn no_two_openings_are_alike() {
        let keys: HashSet<_> =
            openings("brandubh", 30).iter().map(|game| symmetric_key(&game.setup(), &[])).collect();
        assert_eq!(keys.len(), 30);
    }

    #[test]
    fn a_won_start_stays_won_and_runs_out_of_openings() {
        let games = openings("dim:5 esc:e atkf:n cor: start:/t4/5/2K2/5/5/", 1000);
        assert!((1..1000).contains(&games.len()), "{}", games.len());
        let is_won = |game: &Game| {
            Engine::new()
                .search(game, &Limits::default().depth(6))
                .lines
                .iter()
                .all(|line| matches!(line.score, Score::Mate(_)))
        };
        assert!(games.iter().take(10).all(is_won));
    }
}
