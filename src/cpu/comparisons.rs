//! The comparisons that move ordering is built on. Compilers do not vectorise them well by themselves.

use super::Units;

/// As many keys as are compared at a time.
pub(crate) type Keys = [u32; 16];

/// The least of `ceiling - key`, in wrapping arithmetic.
#[inline(always)]
pub(super) fn least_gap(keys: &[Keys], ceiling: u32) -> u32 {
    keys.as_flattened().iter().fold(u32::MAX, |least, &key| least.min(ceiling.wrapping_sub(key)))
}

/// A bit for each score that is above `floor`.
#[inline(always)]
pub(super) fn above(scores: Units, floor: i16) -> u32 {
    let floor = wide::i16x16::splat(floor);
    let [low, high]: [wide::i16x16; 2] = bytemuck::must_cast(scores);
    low.simd_gt(floor).to_bitmask() | high.simd_gt(floor).to_bitmask() << 16
}

#[cfg(target_arch = "x86_64")]
pub(super) mod x86 {
    use std::arch::x86_64::*;

    use bytemuck::must_cast;

    use super::{Keys, Units};

    #[inline]
    #[target_feature(enable = "avx2")]
    pub(in crate::cpu) fn least_gap(keys: &[Keys], ceiling: u32) -> u32 {
        let (mut least, ceiling) = (_mm256_set1_epi32(-1), _mm256_set1_epi32(ceiling as i32));
        for &block in keys {
            let [low, high]: [__m256i; 2] = must_cast(block);
            let gaps = _mm256_min_epu32(_mm256_sub_epi32(ceiling, low), _mm256_sub_epi32(ceiling, high));
            least = _mm256_min_epu32(least, gaps);
        }
        let least = _mm_min_epu32(_mm256_castsi256_si128(least), _mm256_extracti128_si256::<1>(least));
        let least = _mm_min_epu32(least, _mm_shuffle_epi32::<0b01_00_11_10>(least));
        _mm_cvtsi128_si32(_mm_min_epu32(least, _mm_shuffle_epi32::<0b10_11_00_01>(least))) as u32
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub(in crate::cpu) fn above_avx2(scores: Units, floor: i16) -> u32 {
        let ([low, high], floor): ([__m256i; 2], _) = (must_cast(scores), _mm256_set1_epi16(floor));
        let packed = _mm256_packs_epi16(_mm256_cmpgt_epi16(low, floor), _mm256_cmpgt_epi16(high, floor));
        // Packing interleaves the halves of its two arguments.
        _mm256_movemask_epi8(_mm256_permute4x64_epi64::<0b11_01_10_00>(packed)) as u32
    }

    #[inline]
    #[target_feature(enable = "avx512f,avx512bw")]
    pub(in crate::cpu) fn above_avx512(scores: Units, floor: i16) -> u32 {
        _mm512_cmpgt_epi16_mask(must_cast(scores), _mm512_set1_epi16(floor))
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::cpu::{CpuTier, InstructionSet, WithInstructionSet};

    struct Above(Units, i16);

    impl WithInstructionSet for Above {
        type Output = u32;

        fn run<I: InstructionSet>(self, set: I) -> u32 {
            set.above(self.0, self.1)
        }
    }

    struct LeastGap<'a>(&'a [Keys], u32);

    impl WithInstructionSet for LeastGap<'_> {
        type Output = u32;

        fn run<I: InstructionSet>(self, set: I) -> u32 {
            set.least_gap(self.0, self.1)
        }
    }

    #[test]
    fn every_tier_finds_the_same_gap() {
        let mut rng = StdRng::seed_from_u64(2);
        for round in 0..500 {
            let (keys, ceiling): (Vec<Keys>, _) =
                ((0..round % 5).map(|_| rng.random()).collect(), rng.random());
            for tier in CpuTier::ALL {
                assert_eq!(
                    tier.dispatch::<true, _>(LeastGap(&keys, ceiling)),
                    least_gap(&keys, ceiling),
                    "{tier}"
                );
            }
        }
    }

    #[test]
    fn every_tier_marks_the_scores_above_the_floor() {
        let mut rng = StdRng::seed_from_u64(1);
        for round in 0..2000 {
            let scores = Units(rng.random());
            let floor = scores.0[round % Units::COUNT];
            let expected: u32 =
                (0..).zip(scores.0).map(|(index, score)| u32::from(score > floor) << index).sum();
            for tier in CpuTier::ALL {
                assert_eq!(tier.dispatch::<true, _>(Above(scores, floor)), expected, "{tier}");
            }
        }
    }
}
