//! A match between two evaluations, by counted nodes, so that its result is the same on any machine.

use anyhow::Result;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::self_play::play_out;
use super::{openings, random_for};
use crate::app::arena::Elo;
use crate::board::Side;
use crate::engine::{Engine, Evaluation};
use crate::rules::{Game, Rules};
use crate::search::Limits;

/// A node of the formula takes about as long as this many of a network.
const FORMULA_NODE_COST: u64 = 2;

pub(crate) struct Duel<'a> {
    /// The pairs take these in turn. All are for one board.
    pub rule_sets: &'a [Rules],
    pub pairs: u32,
    pub nodes: u64,
    pub seed: u64,
}

/// How the challenger did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct DuelResult {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    /// How many pairs gave it 0, ½, 1, 1½ and 2 points.
    pub pairs: [u64; 5],
}

impl DuelResult {
    pub(crate) fn elo(&self) -> Elo {
        Elo::of(&self.pairs)
    }

    /// Whether one side won nearly every game, whoever played it.
    pub(crate) fn is_lopsided(&self) -> bool {
        let pairs: u64 = self.pairs.iter().sum();
        20 * (pairs - self.pairs[2]) < pairs && 5 * self.draws < pairs
    }

    /// Whether the games leave it open which is stronger.
    pub(crate) fn is_in_doubt(&self) -> bool {
        let Elo { low, high, .. } = self.elo();
        let is_sweep =
            self.wins.min(self.losses) == 0 && self.wins != self.losses && low.is_none() && high.is_none();
        !(is_sweep || low.is_some_and(|low| low > 0.0) || high.is_some_and(|high| high < 0.0))
    }
}

impl Duel<'_> {
    /// Plays each opening from both sides, on the current thread pool. One that is drawn twice is played once.
    pub(crate) fn play(&self, challenger: &Evaluation, holder: &Evaluation) -> Result<DuelResult> {
        let player = |evaluation: &Evaluation| {
            let cost =
                if evaluation.network_for(&self.rule_sets[0]).is_some() { 1 } else { FORMULA_NODE_COST };
            anyhow::Ok((
                Engine::for_short_searches(evaluation, self.nodes)?,
                Limits::default().nodes(self.nodes / cost),
            ))
        };
        let (mut judge, limits) = player(holder)?;
        let opening = |(number, rules)| {
            let random = &mut random_for(self.seed, number);
            // One side wins every game under many a variation, unless it starts with a handicap.
            let start = if self.rule_sets.len() > 1 {
                openings::start(&mut judge, rules, &limits, random)
            } else {
                Game::new(rules)
            };
            openings::opening(&mut judge, &start, &limits, random)
        };
        let mut openings: Vec<_> =
            (0..self.pairs.into()).zip(self.rule_sets.iter().cycle()).map(opening).collect();
        openings.sort_by_key(Game::key);
        openings.dedup_by(|left, right| left.key() == right.key() && left.rules() == right.rules());
        let pair = |opening: &Game| {
            let mut players = [player(challenger)?, player(holder)?];
            Ok(Side::ALL.map(|side| half_points(&mut players, side, opening.clone())))
        };
        let mut duel_result = DuelResult::default();
        for halves in openings.par_iter().map(pair).collect::<Result<Vec<_>>>()? {
            duel_result.pairs[halves[0] + halves[1]] += 1;
            for halves in halves {
                *[&mut duel_result.losses, &mut duel_result.draws, &mut duel_result.wins][halves] += 1;
            }
        }
        Ok(duel_result)
    }
}

/// What the first player makes of a game on this side.
fn half_points(players: &mut [(Engine, Limits); 2], side: Side, mut game: Game) -> usize {
    players.iter_mut().for_each(|(engine, _)| engine.new_game());
    let (_, winner) = play_out(&mut game, |game, _| {
        let (engine, limits) = &mut players[usize::from(game.side_to_move() != side)];
        super::self_play::searched_ply(engine, game, limits)
    });
    winner.map_or(1, |winner| 2 * usize::from(winner == side))
}
