use std::ops::Not;

use bytemuck::{Pod, Zeroable};

use super::bitboard::{bit_operators, slides_of_each};
use super::lines::count_slides;
use super::{Bitboard, Cell, Lanes, Lines, Slide};
use crate::cpu::{CpuLevel, InstructionSet, WithInstructionSet};

const WORDS: usize = 6;
const STRIDE: usize = 19;

/// The bitboard of boards from 13x13 to 19x19, lowest word first.
#[derive(Clone, Copy, Debug, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Wide([u64; WORDS]);

impl Wide {
    const fn file(file: usize) -> Self {
        let mut words = [0; WORDS];
        let mut cell = file;
        while cell < STRIDE * STRIDE {
            words[cell / 64] |= 1 << (cell % 64);
            cell += STRIDE;
        }
        Self(words)
    }

    /// A plain loop, since `array::from_fn` is not always inlined into the dispatched code.
    #[inline(always)]
    fn from_words(mut word: impl FnMut(usize) -> u64) -> Self {
        let mut words = [0; WORDS];
        for (index, slot) in words.iter_mut().enumerate() {
            *slot = word(index);
        }
        Self(words)
    }

    /// Zero past either end.
    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        self.0.get(index).copied().unwrap_or(0)
    }
}

static BITS: [Wide; Cell::LIMIT] = {
    let mut bits = [Wide::EMPTY; Cell::LIMIT];
    let mut cell = 0;
    while cell < 64 * WORDS {
        bits[cell].0[cell / 64] = 1 << (cell % 64);
        cell += 1;
    }
    bits
};

bit_operators!(Wide, |left, right, operator| Self::from_words(|index| operator(
    left.0[index],
    right.0[index]
)));

impl Not for Wide {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::from_words(|index| !self.0[index])
    }
}

/// The derived comparison calls `memcmp`.
impl PartialEq for Wide {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        (*self ^ *other).0.iter().fold(0, |any, word| any | word) == 0
    }
}

impl std::hash::Hash for Wide {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl Bitboard for Wide {
    const STRIDE: u32 = STRIDE as u32;
    const HALF: u32 = 32;
    const EMPTY: Self = Self([0; WORDS]);
    const FIRST_FILE: Self = Self::file(0);
    const LAST_FILE: Self = Self::file(STRIDE - 1);

    type Lines = WideLines;

    #[inline(always)]
    fn bit(cell: Cell) -> Self {
        BITS[cell.index()]
    }

    #[inline(always)]
    fn contains(self, cell: Cell) -> bool {
        self.word(cell.index() / 64) >> (cell.index() % 64) & 1 != 0
    }

    #[inline(always)]
    fn lookup(self) -> impl Fn(Cell) -> bool {
        #[inline(always)]
        move |cell| self.contains(cell)
    }

    #[inline(always)]
    fn len(self) -> u32 {
        self.0.iter().fold(0, |count, word| count + word.count_ones())
    }

    #[inline(always)]
    fn first(self) -> Cell {
        let mut first = 0;
        for index in (0..WORDS).rev() {
            if self.0[index] != 0 {
                first = 64 * index as u32 + self.0[index].trailing_zeros();
            }
        }
        Cell(first as u16)
    }

    #[inline(always)]
    fn last(self) -> Cell {
        let mut last = 0;
        for (first, word) in (0..).step_by(64).zip(self.0) {
            if word != 0 {
                last = first + word.ilog2();
            }
        }
        Cell(last as u16)
    }

    #[inline(always)]
    fn words(self) -> impl IntoIterator<Item = u64> {
        self.0
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        let (words, bits) = (bits as usize / 64, bits % 64);
        Self::from_words(|index| {
            let high = index.wrapping_sub(words);
            self.word(high) << bits | self.word(high.wrapping_sub(1)).unbounded_shr(64 - bits)
        })
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        let (words, bits) = (bits as usize / 64, bits % 64);
        Self::from_words(|index| {
            self.word(index + words) >> bits | self.word(index + words + 1).unbounded_shl(64 - bits)
        })
    }

    #[inline(always)]
    fn wrapping_add(self, other: Self) -> Self {
        let mut carry = 0;
        Self::from_words(|index| {
            let sum = u128::from(self.0[index]) + u128::from(other.0[index]) + carry;
            carry = sum >> 64;
            sum as u64
        })
    }

    #[inline(always)]
    fn target(slide: Slide) -> Cell {
        Cell(slide.target_index(Self::STRIDE, Self::HALF) as u16)
    }

    #[inline(always)]
    fn slides_of_each(set: impl InstructionSet, seeds: [Self; 4], open: Self) -> [Self; 4] {
        slides_of_each::<Self, WORDS>(set, seeds, open)
    }

    fn dispatch<Job: WithInstructionSet>(level: CpuLevel, job: Job) -> Job::Output {
        level.dispatch::<false, _>(job)
    }
}

/// The ranks, then from `STRIDE` the files, padded to whole vectors.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WideLines([u32; (2 * STRIDE).next_multiple_of(8)]);

impl Lines for WideLines {
    const EMPTY: Self = Self([0; _]);

    #[inline(always)]
    fn toggle(&mut self, cell: Cell) {
        let (file, rank) = (cell.file::<Wide>(), cell.rank::<Wide>());
        self.0[rank as usize] ^= 1 << file;
        self.0[STRIDE + file as usize] ^= 1 << rank;
    }

    #[inline(always)]
    fn lanes_at(&self, file: u8, rank: u8) -> Lanes {
        Lanes(
            u64::from(self.0[usize::from(rank)])
                | u64::from(self.0[STRIDE + usize::from(file)]) << Wide::HALF,
        )
    }

    #[inline(always)]
    fn count_slides(&self, movers: &Self, crosses: &Self, stops: &Self) -> u32 {
        count_slides!(u32, STRIDE, self.0, movers.0, crosses.0, stops.0)
    }
}
