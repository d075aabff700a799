//! Which game is which.
//!
//! A round is one opening, played by every pairing. A pair is that opening's two games between one pairing,
//! with the sides swapped. Rounds and pairs count from 0 and games from 1, alike in every shard, and a longer
//! match only adds rounds at the end.

use serde::{Deserialize, Serialize};

use super::openings::Opening;
use crate::rules::FastMap;

/// The most games in one match.
pub(crate) const MAX_GAMES: u32 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Tournament {
    RoundRobin,
    /// The first engine meets each of the others.
    Gauntlet,
}

/// The engines that meet, by their places in the list, in the order of a round.
#[derive(Clone, Debug)]
pub(super) struct Schedule {
    pairings: Vec<[usize; 2]>,
}

impl Schedule {
    pub(super) fn new(format: Tournament, engines: usize) -> Self {
        let firsts = if format == Tournament::Gauntlet { 1 } else { engines };
        let pairings = (0..firsts).flat_map(|first| (first + 1..engines).map(move |second| [first, second]));
        Self { pairings: pairings.collect() }
    }

    pub(super) fn pairings(&self) -> &[[usize; 2]] {
        &self.pairings
    }

    pub(super) fn round_of(&self, pair: u32) -> u32 {
        pair / self.pairings.len() as u32
    }

    /// The place of a game's pairing among the pairings.
    pub(super) fn pairing_of(&self, game: u32) -> usize {
        pair_of(game) as usize % self.pairings.len()
    }

    /// A game's attackers and defenders.
    pub(super) fn seating(&self, game: u32) -> [usize; 2] {
        let [first, second] = self.pairings[self.pairing_of(game)];
        if game % 2 == 1 { [first, second] } else { [second, first] }
    }
}

pub(super) fn pair_of(game: u32) -> u32 {
    (game - 1) / 2
}

pub(super) fn games_of(pair: u32) -> [u32; 2] {
    [2 * pair + 1, 2 * pair + 2]
}

/// The games that earlier runs have finished.
#[derive(Debug, Default)]
pub(crate) struct Progress {
    /// Indexed by the game's number.
    finished: Vec<bool>,
    /// The opening of each pair with one game to go. Another build might screen its way to a different one.
    unpaired: FastMap<u32, Opening>,
}

impl Progress {
    pub(super) fn has(&self, game: u32) -> bool {
        self.finished.get(game as usize) == Some(&true)
    }

    /// The highest number that has finished, or 0.
    pub(super) fn last(&self) -> u32 {
        self.finished.len().saturating_sub(1) as u32
    }

    pub(super) fn add(&mut self, game: u32, opening: Opening) {
        self.finished.resize(self.finished.len().max(game as usize + 1), false);
        self.finished[game as usize] = true;
        if self.unpaired.remove(&pair_of(game)).is_none() {
            self.unpaired.insert(pair_of(game), opening);
        }
    }

    pub(super) fn opening_of(&self, pair: u32) -> Option<&Opening> {
        self.unpaired.get(&pair)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pairing_plays_both_sides_in_each_round() {
        let seatings = |format, games| {
            (1..=games).map(|game| Schedule::new(format, 3).seating(game)).collect::<Vec<_>>()
        };
        assert_eq!(
            seatings(Tournament::RoundRobin, 7),
            [[0, 1], [1, 0], [0, 2], [2, 0], [1, 2], [2, 1], [0, 1]]
        );
        assert_eq!(seatings(Tournament::Gauntlet, 5), [[0, 1], [1, 0], [0, 2], [2, 0], [0, 1]]);
    }
}
