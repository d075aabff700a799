//! Slides on four boards at once. A scalar shift across words is slow on many processors; in a vector, the
//! same word of each board shifts in a single step.
//!
//! The shifts are quick only as constants, so everything here is `#[inline(always)]`. That rules out
//! `#[target_feature]`, whose place the AVX2 requirement of [`Boards::new`] takes.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::must_cast;

use super::Way;

/// Four boards, word by word from the lowest. One exists only on a processor with AVX2.
#[derive(Clone, Copy)]
struct Boards<const WORDS: usize>([__m256i; WORDS]);

impl<const WORDS: usize> Boards<WORDS> {
    /// # Safety
    /// The processor must have AVX2.
    #[inline(always)]
    unsafe fn new([a, b, c, d]: [[u64; WORDS]; 4]) -> Self {
        let mut words = [must_cast([0u64; 4]); WORDS];
        for index in 0..WORDS {
            words[index] = must_cast([a[index], b[index], c[index], d[index]]);
        }
        Self(words)
    }

    /// The boards shifted by `bits`, towards the high bits if it is positive, and cut down to `open`.
    #[inline(always)]
    fn shift_within(self, bits: i32, mut open: Self) -> Self {
        let (whole_words, bits) = (bits.div_euclid(64) as isize, bits.rem_euclid(64));
        let word = |index: usize, back: isize| {
            self.0.get(index.wrapping_add_signed(-back)).copied().unwrap_or(must_cast([0u64; 4]))
        };
        for index in 0..WORDS {
            // SAFETY: `self` exists, so the processor has AVX2.
            unsafe {
                let high = _mm256_sll_epi64(word(index, whole_words), _mm_cvtsi32_si128(bits));
                let low = _mm256_srl_epi64(word(index, whole_words + 1), _mm_cvtsi32_si128(64 - bits));
                open.0[index] = _mm256_and_si256(_mm256_or_si256(high, low), open.0[index]);
            }
        }
        open
    }

    #[inline(always)]
    fn union(mut self, other: Self) -> Self {
        for index in 0..WORDS {
            // SAFETY: `self` exists, so the processor has AVX2.
            self.0[index] = unsafe { _mm256_or_si256(self.0[index], other.0[index]) };
        }
        self
    }

    /// Up to ten steps along the way on a board of two words, and up to eighteen on a larger one.
    #[inline(always)]
    fn slide(self, Way { bits, open }: Way<WORDS>) -> Self {
        // SAFETY: `self` exists, so the processor has AVX2.
        let open = unsafe { Self::new([open; 4]) };
        let pairs = open.shift_within(bits, open);
        let fours = pairs.shift_within(2 * bits, pairs);
        // The first two steps are taken side by side, as a score waits for this chain of shifts.
        let mut reached = self.shift_within(bits, open).union(self.shift_within(2 * bits, pairs));
        reached = reached.union(reached.shift_within(2 * bits, pairs));
        reached = reached.union(reached.shift_within(2 * bits, pairs));
        reached = reached.union(reached.shift_within(4 * bits, fours));
        if WORDS > 2 {
            reached = reached.union(reached.shift_within(8 * bits, fours.shift_within(4 * bits, fours)));
        }
        reached
    }
}

/// The kernel of [`InstructionSet::slide_boards`](super::InstructionSet::slide_boards).
///
/// # Safety
/// The processor must have AVX2.
#[inline(always)]
pub(super) unsafe fn slide_boards<const WORDS: usize>(
    mut boards: [[u64; WORDS]; 4],
    ways: [Way<WORDS>; 4],
) -> [[u64; WORDS]; 4] {
    // SAFETY: the caller vouches for AVX2.
    let seeds = unsafe { Boards::new(boards) };
    let reached = seeds
        .slide(ways[0])
        .union(seeds.slide(ways[1]))
        .union(seeds.slide(ways[2]))
        .union(seeds.slide(ways[3]));
    for (index, words) in reached.0.into_iter().enumerate() {
        [boards[0][index], boards[1][index], boards[2][index], boards[3][index]] = must_cast(words);
    }
    boards
}
