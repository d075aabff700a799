//! Games that have been played before. They are no new evidence, however often they come.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use crate::app::arena::openings::Source;
use crate::app::arena::players::Contestant;
use crate::app::arena::results::GameResult;
use crate::app::arena::terms::Terms;
use crate::app::files::Shard;
use crate::rules::FastMap;

/// The fewest rounds of nothing but repeats that end a match. A clock makes play vary, so it takes more.
const UNTIMED_PROOF: u32 = 3;
const TIMED_PROOF: u32 = 10;
/// The most, so that a long book is not played right through again.
const LONGEST_PROOF: u32 = 50;

/// What tells one game from another.
#[derive(Clone, Copy, Debug)]
pub(super) struct Identity {
    /// Of the seats, the moves and the winner, where the moves are known.
    exact: Option<u64>,
    /// Of the seats, the opening, the ending and the length.
    outline: u64,
}

impl Identity {
    pub(super) fn of(game: &GameResult) -> Self {
        let result = (&game.attackers, &game.defenders, game.winner as u8);
        Self {
            exact: game.fingerprint.as_ref().map(|moves| hash((result, moves))),
            outline: hash((result, &game.opening, &game.reason, game.plies)),
        }
    }
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

/// The games that count.
#[derive(Debug, Default)]
pub(super) struct Evidence {
    exact: HashSet<u64>,
    /// With whether some game is known by that outline alone.
    outlines: FastMap<u64, bool>,
}

impl Evidence {
    /// Takes in a pair, unless it has a game that counts already.
    pub(super) fn admit(&mut self, pair: [Identity; 2]) -> bool {
        let is_new = !pair.iter().any(|&game| self.has(game));
        for Identity { exact, outline } in pair.into_iter().filter(|_| is_new) {
            self.exact.extend(exact);
            *self.outlines.entry(outline).or_default() |= exact.is_none();
        }
        is_new
    }

    /// Two games with one outline are the same, unless their moves show otherwise.
    fn has(&self, Identity { exact, outline }: Identity) -> bool {
        let is_like_one = self.outlines.get(&outline).is_some_and(|&is_vague| is_vague || exact.is_none());
        is_like_one || exact.is_some_and(|exact| self.exact.contains(&exact))
    }
}

/// Tells when a book has no new games left to give. No setting shows whether an engine varies its play, so the
/// games have to.
#[derive(Debug)]
pub(super) struct Supply {
    openings: u32,
    shard: Shard,
    /// The repeats in a row that show it.
    proof: u32,
    pairings: Vec<Passage>,
}

/// How far one pairing has come through the book.
#[derive(Clone, Copy, Debug, Default)]
struct Passage {
    /// Pairs from its first time through.
    first_pairs: u32,
    /// Later pairs in a row that were repeats.
    repeats: u32,
}

impl Supply {
    /// `None` for generated openings, which all differ.
    pub(super) fn new(terms: &Terms) -> Option<Self> {
        let Source::File { count, .. } = terms.openings else { return None };
        let openings = u32::try_from(count).unwrap_or(u32::MAX);
        let least = if terms.engines.iter().any(Contestant::is_timed) { TIMED_PROOF } else { UNTIMED_PROOF };
        let pairings = vec![Passage::default(); terms.schedule().pairings().len()];
        Some(Self { openings, shard: terms.shard, proof: openings.clamp(least, LONGEST_PROOF), pairings })
    }

    pub(super) fn add(&mut self, pairing: usize, round: u32, is_new: bool) {
        let passage = &mut self.pairings[pairing];
        if self.shard.holds(round.into()) {
            let is_first = round / self.shard.count < self.openings;
            passage.first_pairs += u32::from(is_first);
            passage.repeats = if is_new { 0 } else { passage.repeats + u32::from(!is_first) };
        }
    }

    pub(super) fn is_used_up(&self) -> bool {
        self.pairings
            .iter()
            .all(|passage| passage.first_pairs == self.openings && passage.repeats >= self.proof)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pair_counts_only_if_neither_of_its_games_does() {
        let game = |exact, outline| Identity { exact, outline };
        let mut evidence = Evidence::default();
        for (pair, is_new) in [
            ([game(Some(1), 10), game(Some(2), 20)], true),
            ([game(Some(1), 11), game(Some(3), 30)], false),
            ([game(Some(3), 30), game(Some(4), 20)], true),
            ([game(None, 10), game(None, 50)], false),
            ([game(None, 50), game(None, 60)], true),
            ([game(Some(7), 70), game(Some(8), 60)], false),
        ] {
            assert_eq!(evidence.admit(pair), is_new, "{pair:?}");
        }
    }

    #[test]
    fn a_book_is_not_used_up_while_a_first_pair_is_in_play_or_a_pairing_varies() {
        let pairings = vec![Passage::default(); 2];
        let mut supply = Supply { openings: 2, shard: Shard::WHOLE, proof: 3, pairings };
        (0..9).for_each(|round| supply.add(0, round, round < 2));
        (1..9).for_each(|round| supply.add(1, round, round < 2));
        assert!(!supply.is_used_up());
        for (round, is_new, is_used_up) in
            [(0, true, false), (9, false, false), (10, false, false), (11, false, true)]
        {
            supply.add(1, round, is_new);
            assert_eq!(supply.is_used_up(), is_used_up, "{round}");
        }
    }
}
