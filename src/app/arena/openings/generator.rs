//! Openings made of random moves.
//!
//! Each round owns a fixed number of candidates, all different up to symmetry. Drawing them needs no search,
//! so a shard or a resumed match passes cheaply over the rounds that it does not play. Only then does a
//! search choose among a round's candidates, which bounds the work however lopsided the variant is.

use anyhow::{Result, bail};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};

use super::{Opening, random_move};
use crate::app::arena::fingerprint::symmetric_key;
use crate::app::openings::wander;
use crate::rules::{FastMap, Game, Rules};

const CANDIDATES: usize = 8;
/// After this many failures in a row, openings of the present length count as used up.
const ATTEMPTS: u32 = 200;
const MAX_EXTRA_PLIES: u32 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Recipe {
    pub seed: u64,
    pub plies: u32,
    /// The search that screens each candidate; 0 for no screening.
    pub nodes: u64,
    /// The greatest score, either way, that passes for balanced.
    pub margin: u32,
    /// How many turns may be added to an opening that is not.
    #[serde(default)]
    pub extra_turns: u32,
}

pub(crate) struct Generator {
    recipe: Recipe,
    start: Game,
    random: Xoshiro256PlusPlus,
    plies: u32,
    /// The length to which openings may grow.
    longest: u32,
    seen: FastMap<u64, ()>,
    rounds_drawn: u32,
    latest: Vec<Opening>,
}

impl Generator {
    pub(super) fn new(rules: &Rules, recipe: Recipe, max_plies: u32) -> Self {
        Self {
            recipe,
            start: Game::new(rules),
            random: Xoshiro256PlusPlus::seed_from_u64(recipe.seed),
            plies: recipe.plies,
            longest: (recipe.plies + MAX_EXTRA_PLIES).min(max_plies - 1),
            seen: FastMap::default(),
            rounds_drawn: 0,
            latest: Vec::new(),
        }
    }

    pub(super) fn recipe(&self) -> Recipe {
        self.recipe
    }

    pub(super) fn candidates(&mut self, round: u32) -> Result<Vec<Opening>> {
        let count = if self.recipe.nodes == 0 { 1 } else { CANDIDATES };
        while self.rounds_drawn <= round {
            self.latest = (0..count).map(|_| self.draw()).collect::<Result<_>>()?;
            self.rounds_drawn += 1;
        }
        Ok(self.latest.clone())
    }

    fn draw(&mut self) -> Result<Opening> {
        while self.plies <= self.longest {
            for _ in 0..ATTEMPTS {
                if let Some(game) = self.random_game()
                    && self.seen.insert(symmetric_key(&game.setup(), &[]), ()).is_none()
                {
                    return Ok(Opening::new(None, game.moves()));
                }
            }
            self.plies += 1;
        }
        bail!(
            "these rules have too few openings of {} to {} plies for round {}; \
             change --opening-plies or --max-plies, or give a file with --openings",
            self.recipe.plies,
            self.longest,
            self.rounds_drawn + 1
        )
    }

    /// `None` if the game ends on the way.
    fn random_game(&mut self) -> Option<Game> {
        let game = wander(&self.start, self.plies as usize, |moves| random_move(&mut self.random, moves));
        game.outcome().is_none().then_some(game)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RECIPE: Recipe = Recipe { seed: 7, plies: 1, nodes: 0, margin: 0, extra_turns: 0 };

    fn generator(rules: &str, recipe: Recipe) -> Generator {
        Generator::new(&rules.parse().unwrap(), recipe, 1000)
    }

    #[test]
    fn openings_differ_up_to_symmetry_and_lengthen_when_used_up() {
        // Brandubh's 40 first moves are five, each in eight orientations.
        let mut generator = generator("brandubh", RECIPE);
        let lengths = (0..7).map(|round| generator.candidates(round).unwrap()[0].moves.split(' ').count());
        assert_eq!(lengths.collect::<Vec<_>>(), [1, 1, 1, 1, 1, 2, 2]);
    }

    #[test]
    fn a_seed_fixes_each_rounds_opening_whichever_rounds_are_asked_for() {
        let recipe = Recipe { plies: 4, ..RECIPE };
        let (mut every, mut skipping) = (generator("copenhagen", recipe), generator("copenhagen", recipe));
        let all: Vec<_> = (0..4).map(|round| every.candidates(round).unwrap()).collect();
        assert_eq!(skipping.candidates(3).unwrap(), all[3]);
        assert_eq!(all[0][0].moves, "b6b4 h6h8 d1d4 e5e4");
    }

    #[test]
    fn rules_with_too_few_openings_are_an_error() {
        let error = generator("brandubh plies:2", RECIPE).candidates(5).unwrap_err();
        assert!(error.to_string().contains("too few openings"), "{error}");
        let error = Generator::new(&"brandubh".parse().unwrap(), RECIPE, 2).candidates(5).unwrap_err();
        assert!(error.to_string().contains("of 1 to 1 plies for round 6"), "{error}");
    }
}
