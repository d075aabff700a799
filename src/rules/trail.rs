use super::{Masks, Position, Repetition};
use crate::board::{Bitboard, Side, zobrist};

const FILTER_SIZE: usize = 1 << 12;

/// The keys of the positions that led to the one being searched, oldest first.
#[derive(Clone, Debug)]
pub(crate) struct Trail {
    keys: Vec<u64>,
    /// How many of the keys end in each pattern of bits. Most positions are new, and this says so at once.
    filter: Box<[u16; FILTER_SIZE]>,
}

impl Trail {
    /// A trail that can take `headroom` more keys without allocating.
    pub(super) fn new(keys: impl ExactSizeIterator<Item = u64>, headroom: usize) -> Self {
        let mut trail =
            Self { keys: Vec::with_capacity(keys.len() + headroom), filter: Box::new([0; FILTER_SIZE]) };
        keys.for_each(|key| trail.push(key));
        trail
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, key: u64) {
        self.keys.push(key);
        self.filter[key as usize % FILTER_SIZE] += 1;
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) {
        if let Some(key) = self.keys.pop() {
            self.filter[key as usize % FILTER_SIZE] -= 1;
        }
    }

    /// False only if these pieces have not stood so before, whoever was to move.
    #[inline(always)]
    pub(crate) fn may_hold<B: Bitboard>(&self, position: &Position<B>) -> bool {
        self.filter[position.key() as usize % FILTER_SIZE] != 0
    }

    /// How many plies ago the position occurred, latest first.
    #[inline(always)]
    pub(crate) fn occurrences<B: Bitboard>(&self, position: &Position<B>) -> impl Iterator<Item = usize> {
        let key = position.key();
        self.recent(position)
            .zip(1..)
            .filter_map(move |(earlier, plies_ago)| (earlier == key).then_some(plies_ago))
    }

    /// For a position that closes a cycle of so many plies: how far into that cycle is the first one that also
    /// occurred before it.
    pub(crate) fn first_repeated<B: Bitboard>(&self, cycle: usize, position: &Position<B>) -> Option<usize> {
        let repeatable = &self.keys[self.keys.len().saturating_sub(position.quiet_plies() as usize)..];
        let (before, cycle) = repeatable.split_at(repeatable.len() - cycle);
        cycle.iter().position(|key| before.contains(key))
    }

    /// Whether the move that led to the position was one that `rep:ban` forbids.
    #[inline(always)]
    pub(crate) fn bans<B: Bitboard>(&self, masks: &Masks<B>, position: &Position<B>) -> bool {
        let (key, twin) = (position.key(), position.key() ^ zobrist::DEFENDERS_TO_MOVE);
        masks.repetition == Repetition::Ban
            && position.side_to_move() == Side::Attackers
            && self.may_hold(position)
            && self.recent(position).any(|earlier| earlier == key || earlier == twin)
    }

    #[inline(always)]
    fn recent<B: Bitboard>(&self, position: &Position<B>) -> impl Iterator<Item = u64> {
        self.keys.iter().rev().take(position.quiet_plies() as usize).copied()
    }
}
