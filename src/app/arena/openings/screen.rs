use anyhow::Result;

use super::{Opening, Recipe, Source};
use crate::app::arena::adjudication::lead;
use crate::app::openings::{most_even, with_forced_draw_as_lead};
use crate::engine::Engine;
use crate::rules::Rules;
use crate::search::Limits;

/// Chooses among a round's candidates.
pub(crate) struct Screen(Option<(Engine, Recipe)>);

impl Screen {
    pub(crate) fn new(source: &Source) -> Result<Self> {
        match *source {
            Source::Generated(recipe) if recipe.nodes > 0 => {
                let mut engine = Engine::new();
                // The table is cleared for every candidate, so it had better be small.
                engine.set_hash_size(1)?;
                Ok(Self(Some((engine, recipe))))
            }
            _ => Ok(Self(None)),
        }
    }

    /// The first candidate that is balanced, or else the one that comes nearest.
    pub(crate) fn choose(&mut self, mut candidates: Vec<Opening>, rules: &Rules) -> Result<Opening> {
        let Some((engine, recipe)) = &mut self.0 else { return Ok(candidates.swap_remove(0)) };
        let games: Vec<_> =
            candidates.iter().map(|candidate| candidate.game(rules)).collect::<Result<_>>()?;
        let tilts = games.iter().map(|game| {
            engine.new_game();
            let report = engine.search(game, &Limits::default().nodes(recipe.nodes));
            report.lines.first().map_or(i64::MAX, |line| lead(with_forced_draw_as_lead(line.score)).abs())
        });
        Ok(most_even(tilts.zip(candidates), recipe.margin.into()).expect("a round has a candidate"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn screening_passes_over_a_position_that_is_won_or_drawn_by_force() {
        const START: &str = "3aaaaa3/5a5/11/a4d4a/a3ddd3a/aa1ddkdd1aa/a3ddd3a/a4d4a/11/5a5/3aaaaa3";
        let opening = |fen: String| Opening::new(Some(fen), &[]);
        let won = opening("11/11/11/11/11/k10/11/11/11/5a5/11 d".into());
        // The move limit is a ply away.
        let (drawn, open) = (opening(format!("{START} d 299")), opening(format!("{START} a")));
        let mut screen =
            Screen::new(&Source::Generated(Recipe { seed: 7, plies: 1, nodes: 500, margin: 0 })).unwrap();
        let chosen = screen.choose(vec![won.clone(), drawn, open.clone(), won], &Rules::default());
        assert_eq!(chosen.unwrap(), open);
    }
}
