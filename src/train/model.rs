//! The network in floating point, and the gradient of its loss.

use std::ops::Range;

use bytemuck::{Pod, Zeroable, cast_slice};
use rayon::prelude::*;

use super::corpus::{Goal, Sample, Samples};
use crate::cpu::{CpuLevel, InstructionSet, UNIT_ONE, Units, WithInstructionSet};
use crate::eval::network::{Input, Layout, MAX_OUTPUT_WEIGHT, MAX_WIDTH, Network, OUTPUT_ONE};
use crate::rules::Rules;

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

    pub(super) fn of(network: &Network) -> Self {
        let mut model = Self::zeroed(network.layout(), network.width());
        let scales = scales(network.layout(), model.row_length);
        for ((floats, units), (one, _)) in model.weights.iter_mut().zip(network.weights()).zip(scales) {
            floats.0 = units.0.map(|weight| f32::from(weight) / one);
        }
        model
    }

    pub(super) fn to_network(&self, rules: &Rules) -> Network {
        let round = |(floats, (one, most)): (&Floats, (f32, f32))| {
            Units(floats.0.map(|weight| (weight * one).round().clamp(-most, most) as i16))
        };
        let scales = scales(&Layout::new(rules.spec()), self.row_length);
        Network::new(rules, &self.weights.iter().zip(scales).map(round).collect::<Vec<_>>())
    }

    /// The summed loss of the samples in `batch`, which are in order of zone. Its gradient is added to `gradient`.
    pub(super) fn learn(&self, samples: &Samples, batch: Range<usize>, gradient: &mut Self) -> f64 {
        let batch = &samples.list[batch];
        let zones =
            self.weights.par_chunks(self.zone_length).zip(gradient.weights.par_chunks_mut(self.zone_length));
        // Zones share no row, so any number of threads gives the same result.
        let learn_zone = |(zone, (weights, gradient))| {
            let start = batch.partition_point(|sample| usize::from(sample.zone) < zone);
            let end = batch.partition_point(|sample| usize::from(sample.zone) <= zone);
            let job = Zone { weights, row_length: self.row_length };
            CpuLevel::active().dispatch::<true, _>(Learn(job, samples, &batch[start..end], gradient))
        };
        zones.enumerate().map(learn_zone).collect::<Vec<f64>>().iter().sum()
    }

    /// The logarithm of the defenders' odds.
    pub(super) fn log_odds(&self, samples: &Samples, sample: &Sample) -> f32 {
        let weights = &self.weights[usize::from(sample.zone) * self.zone_length..];
        let mut hidden = [Floats::ZERO; MAX_WIDTH / Units::COUNT];
        Zone { weights, row_length: self.row_length }.forward(sample, samples.rows_of(sample), &mut hidden)
    }

    pub(super) fn mean_loss(&self, samples: &Samples) -> f64 {
        let losses = samples.list.iter().map(|sample| sample.goal.loss(self.log_odds(samples, sample)));
        losses.map(f64::from).sum::<f64>() / samples.list.len().max(1) as f64
    }
}

/// For each [`Units`] of a network, the weight that stands for 1 and the largest weight.
fn scales(layout: &Layout, row_length: usize) -> impl Iterator<Item = (f32, f32)> + use<> {
    let scale = |input| match input {
        Input::Output(_) => (OUTPUT_ONE.into(), MAX_OUTPUT_WEIGHT.into()),
        _ => (UNIT_ONE.into(), i16::MAX.into()),
    };
    let zone: Vec<_> =
        layout.inputs().flat_map(|input| std::iter::repeat_n(scale(input), row_length)).collect();
    zone.into_iter().cycle()
}

impl Goal {
    /// For a share, the cross-entropy.
    #[inline(always)]
    fn loss(self, log_odds: f32) -> f32 {
        match self {
            Self::Share(share) => log_odds.max(0.0) + (-log_odds.abs()).exp().ln_1p() - share * log_odds,
            Self::Push(push) => -push * log_odds,
        }
    }

    #[inline(always)]
    fn slope(self, log_odds: f32) -> f32 {
        match self {
            Self::Share(share) => 1.0 / (1.0 + (-log_odds).exp()) - share,
            Self::Push(push) => -push,
        }
    }
}

#[derive(Clone, Copy)]
struct Zone<'a> {
    weights: &'a [Floats],
    row_length: usize,
}

impl Zone<'_> {
    /// The output. It leaves the hidden units in `hidden`, clipped but not squared.
    #[inline(always)]
    fn forward(self, sample: &Sample, rows: &[u16], hidden: &mut [Floats]) -> f32 {
        let mut output = Floats::ZERO;
        for (part, hidden) in hidden[..self.row_length].iter_mut().enumerate() {
            let mut sum = Floats::ZERO;
            for &row in rows {
                sum = sum.add(self.weights[self.at(row, part)]);
            }
            *hidden = sum.zip(sum, |unit, _| unit.clamp(0.0, 1.0));
            let weights = self.weights[self.at(sample.output_row, part)];
            output = output.add(hidden.zip(weights, |unit, weight| unit * unit * weight));
        }
        cast_slice::<_, [f32; 4]>(&output.0)
            .iter()
            .map(|four| (four[0] + four[1]) + (four[2] + four[3]))
            .sum()
    }

    /// `error` is the slope of the loss against the output.
    #[inline(always)]
    fn backward(self, sample: &Sample, rows: &[u16], hidden: &[Floats], error: f32, gradient: &mut [Floats]) {
        for (part, &hidden) in hidden[..self.row_length].iter().enumerate() {
            let output = self.at(sample.output_row, part);
            gradient[output] = gradient[output].zip(hidden, |slope, unit| slope + error * unit * unit);
            let slopes = hidden.zip(self.weights[output], |unit, weight| {
                2.0 * error * weight * if unit < 1.0 { unit } else { 0.0 }
            });
            for &row in rows {
                let slot = &mut gradient[self.at(row, part)];
                *slot = slot.add(slopes);
            }
        }
    }

    #[inline(always)]
    fn at(self, row: u16, part: usize) -> usize {
        usize::from(row) * self.row_length + part
    }
}

struct Learn<'a>(Zone<'a>, &'a Samples, &'a [Sample], &'a mut [Floats]);

impl WithInstructionSet for Learn<'_> {
    type Output = f64;

    fn run<I: InstructionSet>(self, set: I) -> f64 {
        let Self(zone, samples, batch, gradient) = self;
        set.enter(
            #[inline(always)]
            || {
                let (mut hidden, mut total) = ([Floats::ZERO; MAX_WIDTH / Units::COUNT], 0.0);
                for sample in batch {
                    let rows = samples.rows_of(sample);
                    let log_odds = zone.forward(sample, rows, &mut hidden);
                    zone.backward(sample, rows, &hidden, sample.goal.slope(log_odds), gradient);
                    total += f64::from(sample.goal.loss(log_odds));
                }
                total
            },
        )
    }
}
