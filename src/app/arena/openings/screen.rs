//! Chooses an even opening among a round's candidates, and plays on from the nearest if none is.

use anyhow::Result;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::{Opening, Recipe, Source, random_move};
use crate::app::arena::adjudication::lead;
use crate::app::openings::{most_even, wander, with_forced_draw_as_lead};
use crate::board::Move;
use crate::engine::Engine;
use crate::rules::{Game, Rules};
use crate::search::Limits;

/// The side that leads plays the most even of this many random moves.
const LEADERS_TRIES: usize = 8;

pub(crate) struct Screen(Option<Judge>);

struct Judge {
    engine: Engine,
    recipe: Recipe,
    max_plies: u32,
}

#[derive(Clone)]
struct Judged {
    game: Game,
    /// That of the side to move.
    lead: i64,
    best_line: Vec<Move>,
}

impl Screen {
    pub(crate) fn new(source: &Source, max_plies: u32) -> Result<Self> {
        match *source {
            Source::Generated(recipe) if recipe.nodes > 0 => {
                let mut engine = Engine::new();
                // The table is cleared for every candidate, so it had better be small.
                engine.set_hash_size(1)?;
                Ok(Self(Some(Judge { engine, recipe, max_plies })))
            }
            _ => Ok(Self(None)),
        }
    }

    /// The first candidate that is balanced, or else the nearest that one comes with the recipe's extra moves.
    pub(crate) fn choose(&mut self, mut candidates: Vec<Opening>, rules: &Rules) -> Result<Opening> {
        let Some(judge) = &mut self.0 else { return Ok(candidates.swap_remove(0)) };
        let games: Vec<_> =
            candidates.iter().map(|candidate| candidate.game(rules)).collect::<Result<_>>()?;
        let nearest = judge.most_even(games).expect("a round has a candidate");
        Ok(Opening::new(None, judge.evened_out(nearest).moves()))
    }
}

impl Judge {
    fn most_even(&mut self, games: Vec<Game>) -> Option<Judged> {
        let judged = games.into_iter().filter_map(|game| {
            self.engine.new_game();
            let report = self.engine.search(&game, &Limits::default().nodes(self.recipe.nodes));
            let line = report.lines.into_iter().next()?;
            let lead = lead(with_forced_draw_as_lead(line.score));
            Some((lead.abs(), Judged { game, lead, best_line: line.moves }))
        });
        most_even(judged, self.recipe.margin.into())
    }

    /// The side that is behind plays well and the other at random, until their chances meet.
    fn evened_out(&mut self, mut latest: Judged) -> Game {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(self.recipe.seed ^ latest.game.key());
        let mut nearest = latest.clone();
        for _ in 0..self.recipe.extra_turns {
            if nearest.lead.abs() <= self.recipe.margin.into() {
                break;
            }
            let mut games = if latest.lead < 0 {
                let mut best_line = latest.best_line.iter().copied();
                vec![wander(&latest.game, 1, |moves| {
                    best_line.next().or_else(|| random_move(&mut random, moves))
                })]
            } else {
                let random_turn = |_| wander(&latest.game, 1, |moves| random_move(&mut random, moves));
                (0..LEADERS_TRIES).map(random_turn).collect()
            };
            games.retain(|game| game.outcome().is_none() && game.moves().len() < self.max_plies as usize);
            let Some(next) = self.most_even(games) else { break };
            latest = next;
            if latest.lead.abs() < nearest.lead.abs() {
                nearest = latest.clone();
            }
        }
        nearest.game
    }
}

#[cfg(test)]
mod tests {
    use super::super::Openings;
    use super::*;

    const RECIPE: Recipe = Recipe { seed: 7, plies: 4, nodes: 500, margin: 50, extra_turns: 0 };

    #[test]
    fn screening_passes_over_a_position_that_is_won_or_drawn_by_force() {
        const START: &str = "3aaaaa3/5a5/11/a4d4a/a3ddd3a/aa1ddkdd1aa/a3ddd3a/a4d4a/11/5a5/3aaaaa3";
        let game = |fen: &str| Game::from_fen(&Rules::default(), fen).unwrap();
        let won = game("11/11/11/11/11/k10/11/11/11/5a5/11 d");
        // The move limit is a ply away.
        let (drawn, open) = (game(&format!("{START} d 299")), game(&format!("{START} a")));
        let mut judge =
            Screen::new(&Source::Generated(Recipe { margin: 0, ..RECIPE }), 1000).unwrap().0.unwrap();
        let chosen = judge.most_even(vec![won.clone(), drawn, open.clone(), won]).unwrap();
        assert_eq!(chosen.game.fen(), open.fen());
    }

    #[test]
    fn extra_turns_even_out_lopsided_rules_within_the_length_of_a_game() {
        let rules = "tablut-smith".parse().unwrap();
        let even_and_longest = |extra_turns, max_plies| {
            let mut openings = Openings::generated(&rules, Recipe { extra_turns, ..RECIPE }, max_plies);
            let mut screen = Screen::new(&openings.source(), max_plies).unwrap();
            let (mut even, mut longest) = (0, 0);
            for round in 0..10 {
                let opening = screen.choose(openings.candidates(round).unwrap(), &rules).unwrap();
                let judged = screen.0.as_mut().unwrap().most_even(vec![opening.game(&rules).unwrap()]);
                even += u32::from(judged.unwrap().lead.abs() <= 50);
                longest = longest.max(opening.plies());
            }
            (even, longest)
        };
        assert_eq!(even_and_longest(0, 1000), (0, 4));
        assert!(even_and_longest(40, 1000).0 >= 8);
        assert_eq!(even_and_longest(40, 7).1, 6);
    }
}
