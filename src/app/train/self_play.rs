use std::path::Path;
use std::sync::Mutex;

use anyhow::{Context, Result};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::games::{GameWriter, Origin, PlayedGame, Ply};
use super::take_backs::TakeBacks;
use super::{Starts, openings, random_for, rule_mix};
use crate::app::files::Shard;
use crate::app::lengths;
use crate::board::Side;
use crate::engine::{Engine, Evaluation};
use crate::rules::{Game, Rules, with_timeline};
use crate::search::{Limits, Score};

/// The chance that a move after the opening is random. The search meets far stranger positions than good play does.
const RANDOM_MOVE_CHANCE: f64 = 0.01;
/// A game is dead, and counts as drawn, after this many plies without a capture, as it is after too many in all.
const MAX_QUIET_PLIES: u32 = 120;
/// With such a score it has twice as long. A siege may tighten for that many plies without a capture, and to call it
/// drawn would teach that it does not work.
const LEAD: i16 = 100;
/// So many scores in a row of exactly zero mean that a side is forcing a repetition, which some rules let go on for ever.
const FORCED_DRAW_PLIES: usize = 12;
/// The number of the generator that belongs to no game.
const VARIATIONS: u64 = 1 << 40;
const MATE_SCORE: i32 = 30_000;
/// How many nodes a move, over all its games, each thread is dealt between writes: a few seconds of work.
const NODES_BETWEEN_WRITES: u64 = 256_000;

/// A series of games. Each depends only on these settings and its number.
pub(crate) struct SelfPlay {
    pub rules: Rules,
    /// Whether the games are played under a [mix](rule_mix) of rule sets.
    pub is_varied: bool,
    pub evaluation: Evaluation,
    pub starts: Starts,
    pub nodes: u64,
    /// Whether some moves after the opening are random, and blunders are taken back.
    pub random_moves: bool,
    pub seed: u64,
    pub shard: Shard,
}

/// What a file holds.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Totals {
    pub games: u64,
    pub positions: u64,
    pub attacker_wins: u64,
    pub defender_wins: u64,
    pub draws: u64,
}

impl Totals {
    fn add(&mut self, game: &PlayedGame) {
        self.games += 1;
        self.positions += game.plies.len() as u64;
        *match game.winner {
            Some(Side::Attackers) => &mut self.attacker_wins,
            Some(Side::Defenders) => &mut self.defender_wins,
            None => &mut self.draws,
        } += 1;
    }
}

impl SelfPlay {
    /// Those that the games take in turn.
    pub(super) fn rule_sets(&self) -> Vec<Rules> {
        if self.is_varied {
            rule_mix::draw(&self.rules, &mut random_for(self.seed, VARIATIONS))
        } else {
            vec![self.rules.clone()]
        }
    }

    /// Plays on the current thread pool until the file holds the shard's part of the first `games` games.
    pub(crate) fn fill(
        &self,
        path: &Path,
        games: u32,
        mut on_progress: impl FnMut(Totals) -> Result<()>,
    ) -> Result<Totals> {
        // A calibration would change the choice of openings, and round the scores.
        let network = self.evaluation.network_for(&self.rules).map(|network| network.uncalibrated());
        let rule_sets = self.rule_sets();
        let origin = Origin {
            rules: self.rules.to_string(),
            variations: rule_sets.iter().filter(|_| self.is_varied).map(Rules::to_string).collect(),
            network: network.as_ref().map(|network| network.fingerprint()),
            starts: self.starts.fingerprint(),
            nodes: self.nodes,
            random_moves: self.random_moves,
            seed: self.seed,
            shard: self.shard,
        };
        let mut totals = Totals::default();
        let mut writer = GameWriter::open(path, &origin, |game| totals.add(game))
            .with_context(|| format!("cannot add games to {path:?}"))?;
        let evaluation =
            network.map_or(Evaluation::Handwritten, |network| Evaluation::Network(network.into()));
        let engines = (0..rayon::current_num_threads())
            .map(|_| Engine::for_short_searches(&evaluation, self.nodes).map(Mutex::new));
        let engines = engines.collect::<Result<Vec<_>, _>>()?;
        let mut numbers =
            (0..games).filter(|&number| self.shard.holds(number.into())).skip(totals.games as usize);
        let batch_size = engines.len() * NODES_BETWEEN_WRITES.div_ceil(self.nodes).max(4) as usize;
        loop {
            on_progress(totals)?;
            let batch: Vec<_> = numbers.by_ref().take(batch_size).collect();
            if batch.is_empty() {
                return Ok(totals);
            }
            let play = |&number: &u32| {
                let rules = &rule_sets[number as usize % rule_sets.len()];
                let engine = &engines[rayon::current_thread_index().unwrap_or(0)];
                self.play(&mut engine.lock().expect("a panic ends the run"), rules, number)
            };
            let played: Vec<_> = batch.par_iter().with_max_len(1).map(play).collect();
            writer.add(&played).with_context(|| format!("{path:?}"))?;
            played.iter().for_each(|game| totals.add(game));
        }
    }

    fn play(&self, engine: &mut Engine, rules: &Rules, number: u32) -> PlayedGame {
        let (mut random, limits) = (random_for(self.seed, number.into()), Limits::hasty(self.nodes));
        engine.new_game();
        let mut game = self.starts.draw(rules, &mut random).unwrap_or_else(|| {
            let start = openings::start(engine, rules, &limits, &mut random);
            openings::opening(engine, &start, &limits, &mut random)
        });
        let fen = game.first_setup().fen();
        let mut take_backs = TakeBacks::default();
        let (plies, winner) = play_out(&mut game, |game, plies| {
            if !self.random_moves {
                searched_ply(engine, game, &limits)
            } else if random.random_bool(RANDOM_MOVE_CHANCE) && game.call().is_none() {
                game.legal_moves().choose(&mut random).map(|&step| Ply { step, score: None })
            } else {
                take_backs.searched_ply(engine, self.nodes, game, plies)
            }
        });
        PlayedGame { fen, plies, winner }
    }
}

/// Plays until the game is over or dead, or a search has proved who wins. Gives all its moves, of which the
/// earlier ones have no score, and the winner. `choose` may take moves back.
pub(super) fn play_out(
    game: &mut Game,
    mut choose: impl FnMut(&mut Game, &mut Vec<Ply>) -> Option<Ply>,
) -> (Vec<Ply>, Option<Side>) {
    let mut plies: Vec<_> = game.moves().iter().map(|&step| Ply { step, score: None }).collect();
    while !is_dead(game, &plies)
        && let Some(ply) = choose(game, &mut plies).filter(|ply| game.play(ply.step).is_ok())
    {
        plies.push(ply);
        if let Some(score) = ply.score.filter(|score| i32::from(score.abs()) == MATE_SCORE) {
            return (plies, Some(if score > 0 { Side::Defenders } else { Side::Attackers }));
        }
    }
    (plies, game.outcome().and_then(|outcome| outcome.winner))
}

fn is_dead(game: &Game, plies: &[Ply]) -> bool {
    let has_leader = plies.iter().rev().find_map(|ply| ply.score).is_some_and(|score| score.abs() >= LEAD);
    let allowed = |plies| lengths::for_board(game.rules(), plies) * if has_leader { 2 } else { 1 };
    let quiet_plies = with_timeline!(game.timeline(), |timeline| timeline.position().quiet_plies());
    let even_plies = plies.iter().rev().take_while(|ply| ply.score == Some(0)).count();
    game.moves().len() >= allowed(lengths::DEAD_PLIES) as usize
        || quiet_plies >= allowed(MAX_QUIET_PLIES)
        || even_plies >= FORCED_DRAW_PLIES
}

pub(super) fn searched_ply(engine: &mut Engine, game: &Game, limits: &Limits) -> Option<Ply> {
    let report = engine.search(game, limits);
    let line = report.lines.first()?;
    let score = match line.score {
        Score::Centipawns(score) => score,
        Score::Mate(moves) => moves.signum() * MATE_SCORE,
    };
    let sign = if game.side_to_move() == Side::Defenders { 1 } else { -1 };
    Some(Ply { step: line.moves[0], score: Some((sign * score) as i16) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_without_captures_lasts_longer_with_a_lead_and_ends_soon_at_a_forced_draw() {
        let length = |score| {
            let mut random = random_for(0, 0);
            let (plies, winner) = play_out(&mut Game::new(&"copenhagen".parse().unwrap()), |game, _| {
                let mut moves = game.legal_moves();
                moves.retain(|&step| {
                    game.peek(step, |after| {
                        after.last_captures().is_empty()
                            && after.outcome().is_none()
                            && after.call().is_none()
                    }) == Some(true)
                });
                moves.choose(&mut random).map(|&step| Ply { step, score })
            });
            assert_eq!(winner, None);
            plies.len()
        };
        assert_eq!([None, Some(99), Some(100), Some(-100), Some(0)].map(length), [120, 120, 240, 240, 12]);
    }
}
