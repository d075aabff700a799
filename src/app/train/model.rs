//! The network in floating point.

use bytemuck::{Pod, Zeroable};
use rand::RngExt;

use super::Random;
use crate::cpu::{UNIT_ONE, Units};
use crate::eval::network::{GAUGE_ROWS, Input, Layout, MAX_OUTPUT_WEIGHT, Network, OUTPUT_ONE};
use crate::rules::Rules;

/// The largest first weight of a new hidden unit.
pub(super) const FIRST_SPREAD: f32 = 0.05;

/// What [`Units`] is before rounding. Each lane keeps its own sum, so every instruction set gives the same floats.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Floats(pub [f32; Units::COUNT]);

impl Floats {
    pub(super) const ZERO: Self = Self([0.0; Units::COUNT]);

    #[inline(always)]
    pub(super) fn zip(mut self, other: Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        for lane in 0..Units::COUNT {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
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
            for lane in 0..half {
                self.0[lane] += self.0[lane + half];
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

    /// A network, with new hidden units up to `width`. They are alike in all zones, and at first count for nothing.
    pub(super) fn of(network: &Network, width: usize, random: &mut Random) -> Self {
        let (layout, known) = (network.layout(), network.width() / Units::COUNT);
        let (mut model, mut weights) = (Self::zeroed(layout, width), network.weights());
        let mut new_units = vec![Floats::ZERO; model.zone_length];
        for (row, input) in new_units.chunks_mut(model.row_length).zip(layout.inputs()) {
            for floats in row.iter_mut().filter(|_| !matches!(input, Input::Output(_))) {
                floats.0.fill_with(|| random.random_range(-FIRST_SPREAD..FIRST_SPREAD));
            }
        }
        let gauges_start = model.gauges_start();
        model.weights[..gauges_start]
            .chunks_mut(new_units.len())
            .for_each(|zone| zone.copy_from_slice(&new_units));
        for (row, (one, _)) in model.weights.chunks_mut(model.row_length).zip(scales(layout)) {
            for (floats, units) in row[..known].iter_mut().zip(weights.by_ref()) {
                floats.0 = units.0.map(|weight| f32::from(weight) / one);
            }
        }
        model
    }

    pub(super) fn to_network(&self, rules: &Rules) -> Network {
        let mut weights = Vec::with_capacity(self.weights.len());
        for (row, (one, most)) in self.weights.chunks(self.row_length).zip(scales(&Layout::new(rules.spec())))
        {
            // Adding and truncating is a vector operation on any processor, and `round` is not.
            let round = |weight: f32| (weight * one + 0.5_f32.copysign(weight)).clamp(-most, most) as i16;
            weights.extend(row.iter().map(|floats| Units(floats.0.map(round))));
        }
        Network::new(rules, self.row_length * Units::COUNT, &weights)
    }

    #[inline(always)]
    pub(super) fn zone(&self, zone: u16) -> &[Floats] {
        &self.weights[usize::from(zone) * self.zone_length..]
    }

    #[inline(always)]
    pub(super) fn gauges_start(&self) -> usize {
        self.weights.len() - GAUGE_ROWS * self.row_length
    }
}

/// For each row of a network, the weight that stands for 1 and the largest weight.
fn scales(layout: &Layout) -> impl Iterator<Item = (f32, f32)> {
    const INPUT: (f32, f32) = (UNIT_ONE as f32, i16::MAX as f32);
    let scale = |input| match input {
        Input::Output(_) => (OUTPUT_ONE.into(), MAX_OUTPUT_WEIGHT.into()),
        _ => INPUT,
    };
    let zones = layout.zones().iter().flat_map(move |_| layout.inputs().map(scale));
    zones.chain([INPUT; GAUGE_ROWS])
}
