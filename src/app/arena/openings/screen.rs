use anyhow::Result;

use super::{Opening, Recipe, Source};
use crate::app::arena::adjudication::lead;
use crate::app::openings::most_even;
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
            report.lines.first().map_or(i64::MAX, |line| lead(line.score).abs())
        });
        Ok(most_even(tilts.zip(candidates), recipe.margin.into()).expect("a round has a candidate"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn screening_passes_over_a_decided_position() {
        let opening = |fen: &str| Opening::new(Some(fen.to_owned()), &[]);
        let (won, open) = (opening("7/7/7/k6/7/3a3/7 d"), opening("3a3/3a3/3d3/aadkdaa/3d3/3a3/3a3 a"));
        let mut screen =
            Screen::new(&Source::Generated(Recipe { seed: 7, plies: 1, nodes: 500, margin: 0 })).unwrap();
        let chosen = screen.choose(vec![won.clone(), open.clone(), won], &"brandubh".parse().unwrap());
        assert_eq!(chosen.unwrap(), open);
    }
}
