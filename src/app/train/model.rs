//! The network in floating point.

use bytemuck::{Pod, Zeroable};

use crate::cpu::Units;
use crate::eval::network::{COMMON_ROWS, Layout};

/// What [`Units`] is before rounding. Each unit keeps its own sum, so every instruction set gives the same floats.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Floats(pub [f32; Units::COUNT]);

impl Floats {
    pub(super) const ZERO: Self = Self([0.0; Units::COUNT]);

    #[inline(always)]
    pub(super) fn zip(mut self, other: Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        for unit in 0..Units::COUNT {
            self.0[unit] = combine(self.0[unit], other.0[unit]);
        }
        self
    }

    #[inline(always)]
    pub(super) fn add(self, other: Self) -> Self {
        self.zip(other, |left, right| left + right)
    }

    /// Halving keeps the order of the additions fixed, and still lets them be vectors.
    #[inline(always)]
    pub(super) fn total(mut self) -> f32 {
        for half in [16, 8, 4, 2, 1] {
            for unit in 0..half {
                self.0[unit] += self.0[unit + half];
            }
        }
        self.0[0]
    }
}

/// Weights, or their gradient, in the rows of a [`Layout`].
#[derive(Clone)]
pub(super) struct Model {
    pub row_length: usize,
    pub zone_length: usize,
    pub weights: Vec<Floats>,
}

impl Model {
    pub(super) fn zeroed(layout: &Layout, width: usize) -> Self {
        let row_length = width / Units::COUNT;
        let weights = vec![Floats::ZERO; layout.rows() * row_length];
        Self { row_length, zone_length: layout.rows_in_zone() * row_length, weights }
    }

    #[inline(always)]
    pub(super) fn zone(&self, zone: u16) -> &[Floats] {
        &self.weights[usize::from(zone) * self.zone_length..]
    }

    #[inline(always)]
    pub(super) fn common_start(&self) -> usize {
        self.weights.len() - COMMON_ROWS * self.row_length
    }
}
