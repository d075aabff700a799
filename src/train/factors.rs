//! What training adjusts. Each row of the model is the sum of three factors: one of its own, one that all zones
//! share, and one shared by all inputs that stand alike to the king. A rare zone thus learns from the others.

use bytemuck::{cast_slice, cast_slice_mut};
use rand::RngExt;

use super::Random;
use super::model::{Floats, Model};
use crate::board::{Side, Square};
use crate::cpu::{CpuLevel, InstructionSet, WithInstructionSet};
use crate::eval::network::{Input, Layout, MAX_OUTPUT_WEIGHT, OUTPUT_ONE};
use crate::rules::FastMap;

const MOMENTUM: f32 = 0.9;
const VARIANCE_MEMORY: f32 = 0.995;
/// Keeps the step small for a weight that hardly any sample uses.
const SLOPE_FLOOR: f32 = 0.01;
/// How hard a factor is pulled to zero. A zone's own factors have the least data, and the hardest pull.
const OWN_DECAY: f32 = 10.0;
const SHARED_DECAY: f32 = 0.01;
const FIRST_SPREAD: f32 = 0.05;

/// An input as the king sees it.
#[derive(PartialEq, Eq, Hash)]
enum Relative {
    Output,
    Turn(Side),
    Soldier(Side, [i16; 2]),
    Sight(u8, Option<Side>),
}

impl Relative {
    fn of(input: Input, king: Square) -> Self {
        let offset = |place: u8, own: u8| i16::from(place) - i16::from(own);
        match input {
            Input::Output(_) => Self::Output,
            Input::Turn(side) => Self::Turn(side),
            Input::Soldier(side, at) => {
                Self::Soldier(side, [offset(at.file(), king.file()), offset(at.rank(), king.rank())])
            }
            Input::Sight { is_along_file, place, soldier } => {
                Self::Sight(place.abs_diff(if is_along_file { king.rank() } else { king.file() }), soldier)
            }
        }
    }
}

/// A stretch of a factor, with Adam's running means of its slope and its squared slope.
type Weights = [Floats; 3];

pub(super) struct Factors {
    row_length: usize,
    /// For each row of the model, its shared and its relative factor, and whether it is an output.
    rows: Vec<([usize; 2], bool)>,
    /// The rows' own factors, then the others.
    weights: Vec<Weights>,
    /// The gradient of those others.
    shared_slopes: Vec<Floats>,
}

impl Factors {
    fn zeroed(layout: &Layout, row_length: usize) -> Self {
        let (mut relatives, mut rows) = (FastMap::default(), Vec::new());
        for &king in layout.zones() {
            for (shared, input) in layout.inputs().enumerate() {
                let next = layout.rows_in_zone() + relatives.len();
                let relative = *relatives.entry(Relative::of(input, king)).or_insert(next);
                rows.push(([shared, relative], matches!(input, Input::Output(_))));
            }
        }
        let shared_slopes = vec![Floats::ZERO; (layout.rows_in_zone() + relatives.len()) * row_length];
        let weights = vec![[Floats::ZERO; 3]; rows.len() * row_length + shared_slopes.len()];
        Self { row_length, rows, weights, shared_slopes }
    }

    pub(super) fn random(layout: &Layout, row_length: usize, random: &mut Random) -> Self {
        let mut factors = Self::zeroed(layout, row_length);
        for [weights, ..] in &mut factors.weights[factors.rows.len() * row_length..] {
            weights.0.fill_with(|| random.random_range(-FIRST_SPREAD..FIRST_SPREAD));
        }
        factors
    }

    /// Factors whose sums are this model, with as much as they can hold in the shared ones.
    pub(super) fn of(layout: &Layout, model: &Model) -> Self {
        const ROUNDS: usize = 20;
        let (mut factors, length) = (Self::zeroed(layout, model.row_length), model.row_length);
        let (own, shared) = factors.weights.split_at_mut(model.weights.len());
        own.iter_mut().zip(&model.weights).for_each(|(own, &weights)| own[0] = weights);
        for kind in (0..2).cycle().take(ROUNDS) {
            let factor_of = |index: usize| factors.rows[index / length].0[kind] * length + index % length;
            let mut sums = vec![(Floats::ZERO, 0.0); shared.len()];
            for (index, own) in own.iter().enumerate() {
                let (sum, count) = &mut sums[factor_of(index)];
                (*sum, *count) = (sum.add(own[0]), *count + 1.0);
            }
            for (index, own) in own.iter_mut().enumerate() {
                let (sum, count) = sums[factor_of(index)];
                own[0] = own[0].zip(sum, |weight, sum| weight - sum / count);
            }
            for (shared, (sum, count)) in shared.iter_mut().zip(sums).filter(|entry| entry.1.1 > 0.0) {
                shared[0] = shared[0].zip(sum, |weight, sum| weight + sum / count);
            }
        }
        factors
    }

    /// All that a checkpoint must keep.
    pub(super) fn state(&self) -> &[f32] {
        cast_slice(&self.weights)
    }

    pub(super) fn state_mut(&mut self) -> &mut [f32] {
        cast_slice_mut(&mut self.weights)
    }

    /// Makes the model the sums of the factors.
    #[inline(always)]
    pub(super) fn write_to(&self, model: &mut Model) {
        let length = self.row_length;
        let (own, shared) = self.weights.split_at(model.weights.len());
        let rows = model.weights.chunks_exact_mut(length).zip(own.chunks_exact(length));
        for ((row, own), &([first, second], is_output)) in rows.zip(&self.rows) {
            let most =
                if is_output { f32::from(MAX_OUTPUT_WEIGHT) / f32::from(OUTPUT_ONE) } else { f32::MAX };
            for part in 0..length {
                let sum = shared[first * length + part][0].add(shared[second * length + part][0]);
                row[part] = sum.zip(own[part][0], |shared, own| (shared + own).clamp(-most, most));
            }
        }
    }

    /// Takes one step of Adam down the gradient, which it leaves zeroed, and updates the model.
    pub(super) fn descend(&mut self, gradient: &mut Model, rate: f32, model: &mut Model) {
        CpuLevel::active().dispatch::<true, _>(Descent { factors: self, gradient, rate, model });
    }
}

struct Descent<'a> {
    factors: &'a mut Factors,
    gradient: &'a mut Model,
    rate: f32,
    model: &'a mut Model,
}

impl WithInstructionSet for Descent<'_> {
    type Output = ();

    fn run<I: InstructionSet>(self, set: I) {
        let Self { factors, gradient, rate, model } = self;
        set.enter(
            #[inline(always)]
            || {
                let length = factors.row_length;
                let (own, shared) = factors.weights.split_at_mut(gradient.weights.len());
                let rows = own.chunks_exact_mut(length).zip(gradient.weights.chunks_exact_mut(length));
                for ((own, slopes), (sharers, _)) in rows.zip(&factors.rows) {
                    for part in 0..length {
                        for factor in sharers {
                            let sum = &mut factors.shared_slopes[factor * length + part];
                            *sum = sum.add(slopes[part]);
                        }
                        step(&mut own[part], &mut slopes[part], rate, OWN_DECAY);
                    }
                }
                for (weights, slopes) in shared.iter_mut().zip(&mut factors.shared_slopes) {
                    step(weights, slopes, rate, SHARED_DECAY);
                }
                factors.write_to(model);
            },
        );
    }
}

#[inline(always)]
fn step([weights, means, squares]: &mut Weights, slopes: &mut Floats, rate: f32, decay: f32) {
    // Far too small to matter, it keeps the means of an unused weight from sinking into slow subnormal numbers.
    const TINY: f32 = 1e-15;
    *means = means.zip(*slopes, |mean, slope| mean + (1.0 - MOMENTUM) * (slope + TINY - mean));
    *squares = squares
        .zip(*slopes, |square, slope| square + (1.0 - VARIANCE_MEMORY) * (slope * slope + TINY - square));
    let pushes = means.zip(*squares, |mean, square| mean / (square.sqrt() + SLOPE_FLOOR));
    *weights = weights.zip(pushes, |weight, push| weight - rate * (push + decay * weight));
    *slopes = Floats::ZERO;
}
