//! The transposition table. An entry is its data and its key XOR that data, so a write torn by another
//! thread reads as a miss and no lock is needed.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::parameters::AGE_COST;
use super::score;
use crate::board::Slide;
use crate::cpu;

const BUCKET_ENTRIES: usize = 4;

/// What a stored score says of the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    /// Nothing: only the move is worth keeping.
    None,
    Lower,
    Upper,
    Exact,
}

impl Bound {
    /// Whether a score with this bound shows which side of `beta` the true one lies.
    #[inline(always)]
    pub(super) fn settles(self, score: i32, beta: i32) -> bool {
        let needed = if score >= beta { Self::Lower } else { Self::Upper };
        self as u8 & needed as u8 != 0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TableEntry {
    pub slide: Slide,
    pub score: i16,
    pub depth: u8,
    pub bound: Bound,
}

impl TableEntry {
    #[inline(always)]
    fn pack(self, generation: u8) -> u64 {
        u64::from(self.slide.0)
            | u64::from(self.score as u16) << 16
            | u64::from(self.depth) << 32
            | (self.bound as u64) << 40
            | u64::from(generation) << 48
    }

    #[inline(always)]
    fn unpack(data: u64) -> Self {
        let bound = [Bound::None, Bound::Lower, Bound::Upper, Bound::Exact][(data >> 40) as usize % 4];
        Self { slide: Slide(data as u16), score: (data >> 16) as i16, depth: (data >> 32) as u8, bound }
    }

    #[inline(always)]
    fn generation(data: u64) -> u8 {
        (data >> 48) as u8
    }
}

#[derive(Default)]
struct Slot {
    check: AtomicU64,
    data: AtomicU64,
}

/// One cache line.
#[derive(Default)]
#[repr(align(64))]
struct Bucket([Slot; BUCKET_ENTRIES]);

pub(crate) struct Table {
    buckets: Vec<Bucket>,
    generation: u8,
    /// Whether a win that an earlier search proved may run into a repetition that the game has since set up.
    doubts_old_proofs: bool,
}

impl Table {
    /// `None` if the machine cannot give that much.
    pub(crate) fn new(megabytes: usize) -> Option<Self> {
        cpu::can_allocate(megabytes.checked_mul(1 << 20)?).then(|| Self::allocate(megabytes))?
    }

    fn allocate(megabytes: usize) -> Option<Self> {
        let buckets = megabytes.checked_mul((1 << 20) / size_of::<Bucket>())?;
        Some(Self { buckets: cpu::zeroed_table(buckets)?, ..Self::minimal() })
    }

    /// A single bucket.
    pub(crate) fn minimal() -> Self {
        Self { buckets: vec![Bucket::default()], generation: 0, doubts_old_proofs: false }
    }

    /// Empties the table and gives it this size. False, with the table as it was, if the machine cannot.
    #[must_use]
    pub(crate) fn resize(&mut self, megabytes: usize) -> bool {
        let old_size = self.megabytes();
        if !cpu::can_grow(old_size << 20, megabytes.saturating_mul(1 << 20)) {
            return false;
        }
        // The old table goes first, so that the two are never in memory together.
        *self = Self::minimal();
        let table = Self::allocate(megabytes);
        let is_resized = table.is_some();
        *self = table.or_else(|| Self::allocate(old_size)).unwrap_or_else(Self::minimal);
        is_resized
    }

    pub(crate) fn megabytes(&self) -> usize {
        (self.buckets.len() * size_of::<Bucket>()) >> 20
    }

    pub(crate) fn clear(&mut self) {
        self.buckets.fill_with(Bucket::default);
        self.generation = 0;
    }

    pub(super) fn begin_search(&mut self, is_repetition_near: bool) {
        self.doubts_old_proofs = is_repetition_near;
        self.generation = self.generation.wrapping_add(1);
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        cpu::prefetch(self.bucket(key));
    }

    #[inline(always)]
    pub(super) fn probe(&self, key: u64) -> Option<TableEntry> {
        for slot in &self.bucket(key).0 {
            let data = slot.data.load(Relaxed);
            if slot.check.load(Relaxed) ^ data == key {
                let entry = TableEntry::unpack(data);
                let is_doubted = self.doubts_old_proofs
                    && score::is_proven(entry.score.into())
                    && TableEntry::generation(data) != self.generation;
                return Some(if is_doubted { TableEntry { bound: Bound::None, ..entry } } else { entry });
            }
        }
        None
    }

    #[inline(always)]
    pub(super) fn store(&self, key: u64, mut entry: TableEntry) {
        let slots = &self.bucket(key).0;
        let (mut victim, mut least_worth) = (&slots[0], i32::MAX);
        for slot in slots {
            let data = slot.data.load(Relaxed);
            let (old, age) =
                (TableEntry::unpack(data), self.generation.wrapping_sub(TableEntry::generation(data)));
            let worth = i32::from(old.depth) - AGE_COST * i32::from(age);
            if slot.check.load(Relaxed) ^ data == key {
                if entry.bound != Bound::Exact && worth > i32::from(entry.depth) + AGE_COST {
                    return;
                }
                if entry.slide == Slide::NONE {
                    entry.slide = old.slide;
                }
                victim = slot;
                break;
            }
            if worth < least_worth {
                (victim, least_worth) = (slot, worth);
            }
        }
        let data = entry.pack(self.generation);
        victim.data.store(data, Relaxed);
        victim.check.store(key ^ data, Relaxed);
    }

    /// The thousandths of the table that the current search has written, from a sample.
    pub(super) fn fullness(&self) -> u32 {
        let sample =
            self.buckets.iter().flat_map(|bucket| &bucket.0).take(1000).map(|slot| slot.data.load(Relaxed));
        sample.filter(|&data| data != 0 && TableEntry::generation(data) == self.generation).count() as u32
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        // The high half of a product spreads keys over any size of table, without a division.
        &self.buckets[((u128::from(key) * self.buckets.len() as u128) >> 64) as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(depth: u8) -> TableEntry {
        TableEntry { slide: Slide(0x7abc), score: -31_000, depth, bound: Bound::Upper }
    }

    #[test]
    fn an_entry_comes_back_whole_until_the_table_is_cleared() {
        let mut table = Table::new(1).unwrap();
        table.store(77, entry(200));
        assert_eq!((table.probe(77), table.probe(78)), (Some(entry(200)), None));
        table.clear();
        assert_eq!(table.probe(77), None);
    }

    #[test]
    fn a_full_bucket_gives_up_its_shallowest_entry() {
        let table = Table::new(1).unwrap();
        for (key, depth) in [(1, 9), (2, 3), (3, 7), (4, 8), (5, 1)] {
            table.store(key, entry(depth));
        }
        assert_eq!([1, 2, 3, 4, 5].map(|key| table.probe(key).is_some()), [true, false, true, true, true]);
    }

    #[test]
    fn racing_writers_never_yield_a_mixed_entry() {
        let table = Table::minimal();
        std::thread::scope(|scope| {
            for writer in 0..4u64 {
                let table = &table;
                scope.spawn(move || {
                    for round in 0..200_000 {
                        let key = ((round + writer) % 9 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
                        assert!(table.probe(key).is_none_or(|found| found.score == key as i16));
                        table.store(key, TableEntry { score: key as i16, ..entry(round as u8) });
                    }
                });
            }
        });
    }
}
