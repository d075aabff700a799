//! A network's arithmetic, on one cache line of hidden units at a time. Sums wrap, so that every kernel gives
//! the same result for any weights.

use bytemuck::{Pod, Zeroable};

/// The value at which a hidden unit saturates.
pub(crate) const UNIT_ONE: i16 = 255;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Units(pub [i16; Units::COUNT]);

impl Units {
    pub(crate) const COUNT: usize = 32;
    pub(crate) const ZERO: Self = Self([0; Self::COUNT]);
}

/// Partial sums of the output. A kernel may spread them over its elements as it likes.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Sums([i32; 16]);

impl Sums {
    pub(crate) const ZERO: Self = Self([0; 16]);

    /// Left to itself, the compiler for WebAssembly takes out all sixteen and adds them one by one.
    #[inline(always)]
    pub(crate) fn total(self) -> i32 {
        let [a, b, c, d]: [wide::i32x4; 4] = bytemuck::must_cast(self);
        ((a + c) + (b + d)).to_array().into_iter().fold(0, i32::wrapping_add)
    }
}

/// The definitions that the vector kernels must match.
#[cfg_attr(
    any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"),
    allow(dead_code)
)]
pub(super) mod scalar {
    use super::{Sums, UNIT_ONE, Units};

    #[inline(always)]
    pub(in crate::cpu) fn add(left: Units, right: Units) -> Units {
        Units(std::array::from_fn(|unit| left.0[unit].wrapping_add(right.0[unit])))
    }

    #[inline(always)]
    pub(in crate::cpu) fn subtract(left: Units, right: Units) -> Units {
        Units(std::array::from_fn(|unit| left.0[unit].wrapping_sub(right.0[unit])))
    }

    /// Multiplying by the weight before squaring keeps the first product in 16 bits.
    #[inline(always)]
    pub(in crate::cpu) fn weigh(mut sums: Sums, units: Units, weights: Units) -> Sums {
        for (index, (unit, weight)) in units.0.into_iter().zip(weights.0).enumerate() {
            let (unit, sum) = (unit.clamp(0, UNIT_ONE), &mut sums.0[index / 2]);
            *sum = sum.wrapping_add(i32::from(unit.wrapping_mul(weight)) * i32::from(unit));
        }
        sums
    }
}

/// Defines the kernels for a vector type, of which a cache line holds `$count`.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
macro_rules! kernels {
    ($feature:literal, [$words:ty, $longs:ty; $count:literal], $add:ident, $subtract:ident) => {
        use bytemuck::must_cast;

        use super::{Sums, UNIT_ONE, Units};

        #[inline]
        #[target_feature(enable = $feature)]
        pub(in crate::cpu) fn add(left: Units, right: Units) -> Units {
            let (mut left, right): ([$words; $count], [$words; $count]) = (must_cast(left), must_cast(right));
            for part in 0..$count {
                left[part] = $add(left[part], right[part]);
            }
            must_cast(left)
        }

        #[inline]
        #[target_feature(enable = $feature)]
        pub(in crate::cpu) fn subtract(left: Units, right: Units) -> Units {
            let (mut left, right): ([$words; $count], [$words; $count]) = (must_cast(left), must_cast(right));
            for part in 0..$count {
                left[part] = $subtract(left[part], right[part]);
            }
            must_cast(left)
        }

        #[inline]
        #[target_feature(enable = $feature)]
        pub(in crate::cpu) fn weigh(sums: Sums, units: Units, weights: Units) -> Sums {
            let (units, weights): ([$words; $count], [$words; $count]) =
                (must_cast(units), must_cast(weights));
            let mut sums: [$longs; $count] = must_cast(sums);
            for part in 0..$count {
                sums[part] = weigh_vector(sums[part], units[part], weights[part]);
            }
            must_cast(sums)
        }
    };
}

#[cfg(target_arch = "x86_64")]
pub(super) mod avx512 {
    use std::arch::x86_64::*;

    kernels!("avx512f,avx512bw", [__m512i, __m512i; 1], _mm512_add_epi16, _mm512_sub_epi16);

    #[inline]
    #[target_feature(enable = "avx512f,avx512bw")]
    fn weigh_vector(sums: __m512i, units: __m512i, weights: __m512i) -> __m512i {
        let units =
            _mm512_min_epi16(_mm512_max_epi16(units, _mm512_setzero_si512()), _mm512_set1_epi16(UNIT_ONE));
        _mm512_add_epi32(sums, _mm512_madd_epi16(_mm512_mullo_epi16(units, weights), units))
    }
}

#[cfg(target_arch = "x86_64")]
pub(super) mod avx2 {
    use std::arch::x86_64::*;

    kernels!("avx2", [__m256i, __m256i; 2], _mm256_add_epi16, _mm256_sub_epi16);

    #[inline]
    #[target_feature(enable = "avx2")]
    fn weigh_vector(sums: __m256i, units: __m256i, weights: __m256i) -> __m256i {
        let units =
            _mm256_min_epi16(_mm256_max_epi16(units, _mm256_setzero_si256()), _mm256_set1_epi16(UNIT_ONE));
        _mm256_add_epi32(sums, _mm256_madd_epi16(_mm256_mullo_epi16(units, weights), units))
    }
}

#[cfg(target_arch = "x86_64")]
pub(super) mod sse2 {
    use std::arch::x86_64::*;

    kernels!("sse2", [__m128i, __m128i; 4], _mm_add_epi16, _mm_sub_epi16);

    #[inline]
    #[target_feature(enable = "sse2")]
    fn weigh_vector(sums: __m128i, units: __m128i, weights: __m128i) -> __m128i {
        let units = _mm_min_epi16(_mm_max_epi16(units, _mm_setzero_si128()), _mm_set1_epi16(UNIT_ONE));
        _mm_add_epi32(sums, _mm_madd_epi16(_mm_mullo_epi16(units, weights), units))
    }
}

#[cfg(target_arch = "aarch64")]
pub(super) mod neon {
    use std::arch::aarch64::*;

    kernels!("neon", [int16x8_t, int32x4_t; 4], vaddq_s16, vsubq_s16);

    #[inline]
    #[target_feature(enable = "neon")]
    fn weigh_vector(sums: int32x4_t, units: int16x8_t, weights: int16x8_t) -> int32x4_t {
        let units = vminq_s16(vmaxq_s16(units, vdupq_n_s16(0)), vdupq_n_s16(UNIT_ONE));
        let weighted = vmulq_s16(units, weights);
        vmlal_high_s16(vmlal_s16(sums, vget_low_s16(weighted), vget_low_s16(units)), weighted, units)
    }
}

#[cfg(target_feature = "simd128")]
pub(super) mod simd128 {
    use std::arch::wasm32::*;

    kernels!("simd128", [v128, v128; 4], i16x8_add, i16x8_sub);

    #[inline]
    #[target_feature(enable = "simd128")]
    fn weigh_vector(sums: v128, units: v128, weights: v128) -> v128 {
        let units = i16x8_min(i16x8_max(units, i16x8_splat(0)), i16x8_splat(UNIT_ONE));
        i32x4_add(sums, i32x4_dot_i16x8(i16x8_mul(units, weights), units))
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::cpu::{CpuTier, InstructionSet, WithInstructionSet};

    struct Kernels([Units; 2]);

    impl WithInstructionSet for Kernels {
        type Output = (Units, Units, i32);

        fn run<I: InstructionSet>(self, set: I) -> Self::Output {
            let [left, right] = self.0;
            let sums = set.weigh(set.weigh(Sums::ZERO, left, right), right, left);
            (set.add(left, right), set.subtract(left, right), sums.total())
        }
    }

    #[test]
    fn every_tier_matches_the_scalar_kernels() {
        let mut rng = StdRng::seed_from_u64(2);
        for round in 0..1000 {
            let [left, right] =
                [(); 2].map(|()| Units(rng.random::<[i16; 32]>().map(|unit| unit >> (round % 9))));
            let sums = scalar::weigh(scalar::weigh(Sums::ZERO, left, right), right, left);
            let expected = (scalar::add(left, right), scalar::subtract(left, right), sums.total());
            for tier in CpuTier::ALL {
                assert_eq!(tier.dispatch::<true, _>(Kernels([left, right])), expected, "{tier}");
            }
        }
    }

    #[test]
    fn a_unit_is_clipped_and_squared() {
        let mut units = Units([-7; 32]);
        (units.0[3], units.0[30]) = (10, 900);
        assert_eq!(scalar::weigh(Sums::ZERO, units, Units([-2; 32])).total(), -2 * (10 * 10 + 255 * 255));
    }
}
