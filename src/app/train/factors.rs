//! What training adjusts. Each row of the model is a sum of factors. A zone's are those of its [`Sharing`], and a
//! gauge's row shares one with its neighbouring notches, and one that grows with the notch.

use std::ops::Range;

use arrayvec::ArrayVec;
use bytemuck::{cast_slice, cast_slice_mut};
use rand::RngExt;

use super::Random;
use super::model::{Floats, Model};
use crate::cpu::{CpuTier, InstructionSet, Units, WithInstructionSet};
use crate::eval::network::{
    Form, GAUGE_ROWS, Input, Layout, MAX_OUTPUT_WEIGHT, NOTCHES, OUTPUT_ONE, Sharing, excess_of_row,
};
use crate::rules::Switches;

/// The largest first weight of a new hidden unit.
const FIRST_SPREAD: f32 = 0.05;
const MOMENTUM: f32 = 0.9;
const VARIANCE_MEMORY: f32 = 0.995;
/// Keeps the step small for a weight that hardly any sample uses.
const SLOPE_FLOOR: f32 = 0.01;
/// How hard a shared factor is pulled to zero.
const SHARED_DECAY: f32 = 0.01;
/// The same for the common rows' own factors, as a share of the pull on a zone's, which have the least data.
const COMMON_DECAY: f32 = 0.2;
/// How many notches of a gauge share a factor, and how many make the growing factor count once more.
const NEIGHBOURS: usize = 4;
const NOTCHES_IN_SLOPE: f32 = 8.0;

/// A stretch of a factor, with Adam's running means of its slope and its squared slope.
type Stretch = [Floats; 3];

/// How a row of the model is made.
struct Blend {
    own: Option<usize>,
    /// Each of the other factors, and how much of it.
    shared: ArrayVec<(usize, f32), 2>,
    is_output: bool,
}

/// How one step is taken.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    pub rate: f32,
    /// How hard a zone's own factors are pulled to zero.
    pub decay: f32,
}

pub(super) struct Factors {
    pub form: Form,
    pub sharing: Sharing,
    pub row_length: usize,
    blends: Vec<Blend>,
    /// One for each stored row, and then those that the gauges share.
    weights: Vec<Stretch>,
    zones_shared: Range<usize>,
    gauges_shared: Range<usize>,
    /// The gradient of the factors from the first shared one on.
    slopes: Vec<Floats>,
}

impl Factors {
    /// For a network that scores every position as even. Its hidden units are random, and alike in all zones.
    pub(super) fn new(layout: &Layout, form: Form, width: usize, random: &mut Random) -> Self {
        let (sharing, row_length) = (Sharing::new(layout, form), width / Units::COUNT);
        let Sharing { first_shared, first_common, rows: first_step, .. } = sharing;
        let first_slope = first_step + GAUGE_ROWS / NEIGHBOURS;
        let end = first_slope + GAUGE_ROWS / NOTCHES;
        let zones = sharing.summands.iter().map(|summands| Blend {
            own: summands.own,
            shared: summands.shared.into_iter().flatten().map(|row| (row, 1.0)).collect(),
            is_output: matches!(summands.input, Input::Output(_)),
        });
        let common = (0..GAUGE_ROWS + Switches::COUNT).map(|row| {
            let slope = (first_slope + row / NOTCHES, excess_of_row(row) / NOTCHES_IN_SLOPE);
            let shared =
                [slope, (first_step + row / NEIGHBOURS, 1.0)].into_iter().filter(|_| row < GAUGE_ROWS);
            Blend { own: Some(first_common + row), shared: shared.collect(), is_output: false }
        });
        let mut factors = Self {
            form,
            row_length,
            blends: zones.chain(common).collect(),
            sharing,
            weights: vec![[Floats::ZERO; 3]; end * row_length],
            zones_shared: first_shared * row_length..first_common * row_length,
            gauges_shared: first_step * row_length..end * row_length,
            slopes: vec![Floats::ZERO; (end - first_shared) * row_length],
        };
        for (row, _) in
            (first_shared..).zip(layout.inputs()).filter(|(_, input)| !matches!(input, Input::Output(_)))
        {
            for floats in factors.row_mut(row) {
                floats.0.fill_with(|| random.random_range(-FIRST_SPREAD..FIRST_SPREAD));
            }
        }
        factors
    }

    /// The factor for a stored row.
    pub(super) fn row(&self, row: usize) -> impl Iterator<Item = Floats> {
        self.weights[row * self.row_length..][..self.row_length].iter().map(|weights| weights[0])
    }

    pub(super) fn row_mut(&mut self, row: usize) -> impl Iterator<Item = &mut Floats> {
        self.weights[row * self.row_length..][..self.row_length].iter_mut().map(|weights| &mut weights[0])
    }

    /// Moves as much as they can hold from the own factors to the shared ones, and leaves the sums as they were.
    pub(super) fn pool(&mut self) {
        const ROUNDS: usize = 20;
        let Self { blends, weights, zones_shared, row_length: length, .. } = self;
        for kind in (0..2).cycle().take(ROUNDS) {
            // Least squares, for one of each row's shared factors at a time.
            let pairs = blends.iter().filter_map(|blend| blend.own.zip(blend.shared.get(kind).copied()));
            let places = pairs.flat_map(|(own, (shared, times))| {
                let length = *length;
                (0..length).map(move |part| (own * length + part, shared * length + part, times))
            });
            let mut sums = vec![(Floats::ZERO, f32::MIN_POSITIVE); weights.len() - zones_shared.start];
            for (own, shared, times) in places.clone() {
                let (sum, norm) = &mut sums[shared - zones_shared.start];
                *sum = sum.zip(weights[own][0], |sum, weight| sum + times * weight);
                *norm += times * times;
            }
            for (own, shared, times) in places {
                let (sum, norm) = sums[shared - zones_shared.start];
                weights[own][0] = weights[own][0].zip(sum, |weight, sum| weight - times * sum / norm);
            }
            for (shared, (sum, norm)) in weights[zones_shared.start..].iter_mut().zip(sums) {
                shared[0] = shared[0].zip(sum, |weight, sum| weight + sum / norm);
            }
        }
    }

    /// All that a checkpoint must keep.
    pub(super) fn state(&self) -> &[f32] {
        cast_slice(&self.weights)
    }

    /// The same, or only the zones' part of it.
    pub(super) fn state_mut(&mut self, has_common: bool) -> &mut [f32] {
        let end = if has_common { self.weights.len() } else { self.zones_shared.end };
        cast_slice_mut(&mut self.weights[..end])
    }

    /// Makes the model the sums of the factors.
    #[inline(always)]
    pub(super) fn write_to(&self, model: &mut Model) {
        let length = self.row_length;
        for (row, blend) in model.weights.chunks_exact_mut(length).zip(&self.blends) {
            let most =
                if blend.is_output { f32::from(MAX_OUTPUT_WEIGHT) / f32::from(OUTPUT_ONE) } else { f32::MAX };
            for (part, floats) in row.iter_mut().enumerate() {
                let mut sum = blend.own.map_or(Floats::ZERO, |own| self.weights[own * length + part][0]);
                for &(factor, times) in &blend.shared {
                    sum =
                        sum.zip(self.weights[factor * length + part][0], |sum, weight| sum + times * weight);
                }
                *floats = sum.zip(sum, |weight, _| weight.clamp(-most, most));
            }
        }
    }

    /// Takes one step of Adam down the gradient, which it leaves zeroed, and updates the model.
    pub(super) fn descend(&mut self, gradient: &mut Model, pace: Pace, model: &mut Model) {
        CpuTier::active().dispatch::<true, _>(Descent { factors: self, gradient, pace, model });
    }
}

struct Descent<'a> {
    factors: &'a mut Factors,
    gradient: &'a mut Model,
    pace: Pace,
    model: &'a mut Model,
}

impl WithInstructionSet for Descent<'_> {
    type Output = ();

    fn run<I: InstructionSet>(self, set: I) {
        let Self { factors, gradient, pace: Pace { rate, decay }, model } = self;
        set.enter(
            #[inline(always)]
            || {
                let (length, first_shared) = (factors.row_length, factors.zones_shared.start);
                for (row, blend) in gradient.weights.chunks_exact_mut(length).zip(&factors.blends) {
                    for (part, slopes) in row.iter_mut().enumerate() {
                        for &(factor, times) in &blend.shared {
                            let sum = &mut factors.slopes[factor * length + part - first_shared];
                            *sum = sum.zip(*slopes, |sum, slope| sum + times * slope);
                        }
                        match blend.own.map(|own| own * length + part) {
                            Some(own) if own < first_shared => {
                                step(&mut factors.weights[own], slopes, rate, decay)
                            }
                            Some(own) => step(&mut factors.weights[own], slopes, rate, COMMON_DECAY * decay),
                            None => *slopes = Floats::ZERO,
                        }
                    }
                }
                for shared in [factors.zones_shared.clone(), factors.gauges_shared.clone()] {
                    for index in shared {
                        step(
                            &mut factors.weights[index],
                            &mut factors.slopes[index - first_shared],
                            rate,
                            SHARED_DECAY,
                        );
                    }
                }
                factors.write_to(model);
            },
        );
    }
}

#[inline(always)]
fn step([weights, means, squares]: &mut Stretch, slopes: &mut Floats, rate: f32, decay: f32) {
    // Far too small to matter, it keeps the means of an unused weight from sinking into slow subnormal numbers.
    const TINY: f32 = 1e-15;
    *means = means.zip(*slopes, |mean, slope| mean + (1.0 - MOMENTUM) * (slope + TINY - mean));
    *squares = squares
        .zip(*slopes, |square, slope| square + (1.0 - VARIANCE_MEMORY) * (slope * slope + TINY - square));
    let pushes = means.zip(*squares, |mean, square| mean / (square.sqrt() + SLOPE_FLOOR));
    *weights = weights.zip(pushes, |weight, push| weight - rate * (push + decay * weight));
    *slopes = Floats::ZERO;
}
