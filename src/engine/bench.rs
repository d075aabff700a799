//! A fixed search of fixed positions. Its node count is the engine's signature: a change that leaves it
//! alone has changed nothing but speed.

use std::time::Duration;

use super::{Engine, Evaluation};
use crate::rules::{Game, Rules};
use crate::search::{Limits, Report};

pub(crate) const BENCH_DEPTH: u32 = 10;

/// The start, and the positions this many plies into a game.
const PLIES: [usize; 6] = [0, 8, 16, 24, 32, 40];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct BenchResult {
    pub nodes: u64,
    pub elapsed: Duration,
}

/// Nodes a second, or zero if no time has passed.
pub(crate) fn nodes_per_second(nodes: u64, elapsed: Duration) -> u64 {
    (u128::from(nodes) * 1_000_000_000).checked_div(elapsed.as_nanos()).unwrap_or(0) as u64
}

/// Searches each position to `depth` on a fresh engine, unless `should_stop` ends it first.
pub(crate) fn bench(
    rules: &Rules,
    evaluation: &Evaluation,
    depth: u32,
    should_stop: &dyn Fn() -> bool,
    mut on_position: impl FnMut(&Game, &Report),
) -> BenchResult {
    let mut engine = Engine::new();
    engine.set_evaluation(evaluation.clone());
    let mut total = BenchResult::default();
    for game in positions(rules) {
        engine.new_game();
        let report = engine.search_until(&game, &Limits::default().depth(depth), should_stop, |_| {});
        total.nodes += report.nodes;
        total.elapsed += report.elapsed;
        on_position(&game, &report);
    }
    total
}

/// Positions for any rule set that depend on neither the search nor the order of move generation: each move
/// is the one whose result has the lowest key, among those that lead somewhere new and leave the king no way
/// out and the game open.
fn positions(rules: &Rules) -> Vec<Game> {
    let mut game = Game::new(rules);
    let (mut positions, mut visited) = (Vec::new(), Vec::new());
    for ply in 0..=PLIES[PLIES.len() - 1] {
        if PLIES.contains(&ply) {
            positions.push(game.clone());
        }
        visited.push(game.key());
        let calm_moves = game.legal_moves().into_iter().filter_map(|step| {
            let key = game
                .peek(step, |game| (game.outcome().is_none() && game.call().is_none()).then(|| game.key()))?;
            Some((key.filter(|key| !visited.contains(key))?, step))
        });
        if calm_moves.min().is_none_or(|(_, step)| game.play(step).is_err()) {
            break;
        }
    }
    positions
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::rules::PRESETS;

    #[test]
    fn the_positions_all_differ() {
        for preset in PRESETS {
            let keys: HashSet<_> = positions(&preset.load()).iter().map(Game::key).collect();
            assert_eq!(keys.len(), PLIES.len(), "{}", preset.name);
        }
    }
}
