//! Slides on four boards at once. In a vector, the same word of each board shifts in a single step. A shift across
//! words would take three, so each word is filled by itself, and what leaves it enters the next only once.
//!
//! The shifts are quick only as constants, so everything here is `#[inline(always)]`. That rules out
//! `#[target_feature]`, whose place the AVX2 requirement of [`slide_boards`] takes.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::ops::{Add, BitAnd, BitOr, BitXor};

use bytemuck::must_cast;

use super::Ways;

/// Enough doublings to cross the largest board.
const ROUNDS: usize = 5;

/// The same word of four boards. One exists only on a processor with AVX2, as [`slide_boards`] is the one way in.
#[derive(Clone, Copy)]
struct Words(__m256i);

macro_rules! operators {
    ($($operator:ident::$method:ident = $intrinsic:ident),+) => {$(
        impl $operator for Words {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: `self` exists, so the processor has AVX2.
                Self(unsafe { $intrinsic(self.0, other.0) })
            }
        }
    )+};
}

operators!(
    Add::add = _mm256_add_epi64,
    BitAnd::bitand = _mm256_and_si256,
    BitOr::bitor = _mm256_or_si256,
    BitXor::bitxor = _mm256_xor_si256
);

impl Words {
    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self(must_cast([word; 4]))
    }

    /// Towards the high bits if `bits` is positive.
    #[inline(always)]
    fn shift(self, bits: i32) -> Self {
        // SAFETY: `self` exists, so the processor has AVX2.
        unsafe {
            let count = _mm_cvtsi32_si128(bits.abs());
            Self(if bits > 0 { _mm256_sll_epi64(self.0, count) } else { _mm256_srl_epi64(self.0, count) })
        }
    }

    /// Turns two words of each of four boards into four boards' words, or back.
    #[inline(always)]
    fn transposed([Self(first), Self(second)]: [Self; 2]) -> [Self; 2] {
        // SAFETY: they exist, so the processor has AVX2.
        unsafe { [Self(_mm256_unpacklo_epi64(first, second)), Self(_mm256_unpackhi_epi64(first, second))] }
    }

    /// The top bit of each word that has any.
    #[inline(always)]
    fn top_if_any(self) -> Self {
        // SAFETY: `self` exists, so the processor has AVX2.
        Self(unsafe {
            _mm256_andnot_si256(_mm256_cmpeq_epi64(self.0, Self::splat(0).0), Self::splat(1 << 63).0)
        })
    }

    /// Those of these squares that are `open`, and all that up to `most` steps of `bits` reach from them.
    #[inline(always)]
    fn fill(self, bits: i32, most: i32, mut open: Self) -> Self {
        let (mut reached, mut steps, mut left) = (self & open, 1, most);
        // A fixed count of rounds is unrolled, which makes each shift a constant.
        for _ in 0..ROUNDS {
            if left > 0 {
                reached = reached | reached.shift(steps * bits) & open;
            }
            left -= steps;
            if left > steps {
                open = open & open.shift(steps * bits);
                steps *= 2;
            }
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
    ways: Ways<WORDS>,
) -> [[u64; WORDS]; 4] {
    const { assert!(WORDS.is_multiple_of(2)) };
    // The boards are turned in registers, since a wide load of what was stored in halves would stall.
    let mut seeds = [Words::splat(0); WORDS];
    for pair in 0..WORDS / 2 {
        let part = |board: usize| must_cast(boards[board].as_chunks::<2>().0[pair]);
        // SAFETY: the caller vouches for AVX2.
        let parts = unsafe { [_mm256_set_m128i(part(2), part(0)), _mm256_set_m128i(part(3), part(1))] };
        seeds.as_chunks_mut().0[pair] = Words::transposed([Words(parts[0]), Words(parts[1])]);
    }
    let reached = slides(seeds, ways);
    for pair in 0..WORDS / 2 {
        for (board, Words(parts)) in Words::transposed(reached.as_chunks().0[pair]).into_iter().enumerate() {
            // SAFETY: the caller vouches for AVX2.
            let (low, high) =
                unsafe { (_mm256_castsi256_si128(parts), _mm256_extracti128_si256::<1>(parts)) };
            boards[board].as_chunks_mut::<2>().0[pair] = must_cast(low);
            boards[board + 2].as_chunks_mut::<2>().0[pair] = must_cast(high);
        }
    }
    boards
}

#[inline(always)]
fn slides<const WORDS: usize>(seeds: [Words; WORDS], ways: Ways<WORDS>) -> [Words; WORDS] {
    let (Ways { stride, east, west, upright }, mut reached) = (ways, seeds);
    let ranks_in_word = 63 / stride;
    let [mut from_west, mut from_south, mut from_east, mut from_north] = [Words::splat(0); 4];
    for index in 0..WORDS {
        let (seeds, east, upright) = (seeds[index], Words::splat(east[index]), Words::splat(upright[index]));
        let entered = (seeds.shift(1) | from_west) & east;
        // A carry runs through each stretch of open squares at once.
        let eastward = ((east + entered) ^ east | entered) & east;
        let northward = (seeds.shift(stride) | from_south).fill(stride, ranks_in_word, upright);
        (from_west, from_south) = ((seeds | eastward).shift(-63), (seeds | northward).shift(stride - 64));
        reached[index] = eastward | northward;
    }
    for index in (0..WORDS).rev() {
        let (seeds, west, upright) = (seeds[index], Words::splat(west[index]), Words::splat(upright[index]));
        let westward = (seeds.shift(-1) | from_east).fill(-1, stride - 2, west);
        let southward = (seeds.shift(-stride) | from_north).fill(-stride, ranks_in_word, upright);
        // Only a piece in the lowest stretch leaves the word, so the next word need not wait for this long fill.
        from_east = (seeds & ((west + Words::splat(1)) ^ west)).top_if_any();
        from_north = (seeds | southward).shift(64 - stride);
        reached[index] = reached[index] | westward | southward;
    }
    reached
}
