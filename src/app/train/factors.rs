//! What training adjusts. Each row of the model is the sum of three factors: one of its own, one that all zones
//! share, and one shared by all inputs that stand alike to the king. A rare zone thus learns from the others.
//! A gauge's row shares a factor with its neighbouring levels, and one that grows with the level.

use std::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut};
use rand::RngExt;

use super::Random;
use super::model::{FIRST_SPREAD, Floats, Model};
use crate::board::{Side, Square};
use crate::cpu::{CpuLevel, InstructionSet, WithInstructionSet};
use crate::eval::network::{GAUGE_ROWS, Input, LEVELS, Layout, MAX_OUTPUT_WEIGHT, OUTPUT_ONE, excess_of_row};
use crate::rules::FastMap;

const MOMENTUM: f32 = 0.9;
const VARIANCE_MEMORY: f32 = 0.995;
/// Keeps the step small for a weight that hardly any sample uses.
const SLOPE_FLOOR: f32 = 0.01;
/// How hard a shared factor is pulled to zero.
const SHARED_DECAY: f32 = 0.01;
/// The same for a gauge's own factors, as a share of the pull on a zone's, which have the least data.
const GAUGE_DECAY: f32 = 0.2;
/// How many levels of a gauge share a factor, and how many make the growing factor count once more.
const NEIGHBOURS: usize = 4;
const LEVELS_IN_SLOPE: f32 = 8.0;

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

/// How a row of the model is made.
#[derive(Clone, Copy)]
struct Recipe {
    own: usize,
    /// Each of the other factors, and how much of it.
    shared: [(usize, f32); 2],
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
    row_length: usize,
    recipes: Vec<Recipe>,
    /// The zones' own factors, their shared ones, and then the same for the gauges.
    weights: Vec<Weights>,
    zones_shared: Range<usize>,
    gauges_shared: Range<usize>,
    /// The gradient of the factors from the first shared one on.
    slopes: Vec<Floats>,
}

impl Factors {
    fn zeroed(layout: &Layout, row_length: usize) -> Self {
        let (mut relatives, mut recipes) = (FastMap::default(), Vec::new());
        let first_shared = layout.rows() - GAUGE_ROWS;
        let first_relative = first_shared + layout.rows_in_zone();
        for &king in layout.zones() {
            for (shared, input) in (first_shared..).zip(layout.inputs()) {
                let next = first_relative + relatives.len();
                let relative = *relatives.entry(Relative::of(input, king)).or_insert(next);
                let is_output = matches!(input, Input::Output(_));
                recipes.push(Recipe {
                    own: recipes.len(),
                    shared: [(shared, 1.0), (relative, 1.0)],
                    is_output,
                });
            }
        }
        let first_gauge = first_relative + relatives.len();
        let first_step = first_gauge + GAUGE_ROWS;
        let first_slope = first_step + GAUGE_ROWS / NEIGHBOURS;
        recipes.extend((0..GAUGE_ROWS).map(|row| {
            let slope = (first_slope + row / LEVELS, excess_of_row(row) / LEVELS_IN_SLOPE);
            Recipe {
                own: first_gauge + row,
                shared: [slope, (first_step + row / NEIGHBOURS, 1.0)],
                is_output: false,
            }
        }));
        let end = first_slope + GAUGE_ROWS / LEVELS;
        Self {
            row_length,
            recipes,
            weights: vec![[Floats::ZERO; 3]; end * row_length],
            zones_shared: first_shared * row_length..first_gauge * row_length,
            gauges_shared: first_step * row_length..end * row_length,
            slopes: vec![Floats::ZERO; (end - first_shared) * row_length],
        }
    }

    pub(super) fn random(layout: &Layout, row_length: usize, random: &mut Random) -> Self {
        let mut factors = Self::zeroed(layout, row_length);
        for [weights, ..] in &mut factors.weights[factors.zones_shared.clone()] {
            weights.0.fill_with(|| random.random_range(-FIRST_SPREAD..FIRST_SPREAD));
        }
        factors
    }

    /// Factors whose sums are this model, with as much as they can hold in the shared ones.
    pub(super) fn of(layout: &Layout, model: &Model) -> Self {
        const ROUNDS: usize = 20;
        let (mut factors, length) = (Self::zeroed(layout, model.row_length), model.row_length);
        let Self { recipes, weights, zones_shared, .. } = &mut factors;
        let places = || recipes.iter().flat_map(|recipe| (0..length).map(move |part| (recipe, part)));
        for ((recipe, part), &floats) in places().zip(&model.weights) {
            weights[recipe.own * length + part][0] = floats;
        }
        for kind in (0..2).cycle().take(ROUNDS) {
            // Least squares, for one of each row's shared factors at a time.
            let mut sums = vec![(Floats::ZERO, f32::MIN_POSITIVE); weights.len()];
            for (&Recipe { own, shared, .. }, part) in places() {
                let ((sum, norm), times) = (&mut sums[shared[kind].0 * length + part], shared[kind].1);
                *sum = sum.zip(weights[own * length + part][0], |sum, weight| sum + times * weight);
                *norm += times * times;
            }
            for (&Recipe { own, shared, .. }, part) in places() {
                let ((sum, norm), times) = (sums[shared[kind].0 * length + part], shared[kind].1);
                let own = &mut weights[own * length + part][0];
                *own = own.zip(sum, |weight, sum| weight - times * sum / norm);
            }
            for (shared, (sum, norm)) in weights.iter_mut().zip(sums).skip(zones_shared.start) {
                shared[0] = shared[0].zip(sum, |weight, sum| weight + sum / norm);
            }
        }
        factors
    }

    /// All that a checkpoint must keep.
    pub(super) fn state(&self) -> &[f32] {
        cast_slice(&self.weights)
    }

    /// The same, or only the zones' part of it.
    pub(super) fn state_mut(&mut self, has_gauges: bool) -> &mut [f32] {
        let end = if has_gauges { self.weights.len() } else { self.zones_shared.end };
        cast_slice_mut(&mut self.weights[..end])
    }

    /// Makes the model the sums of the factors.
    #[inline(always)]
    pub(super) fn write_to(&self, model: &mut Model) {
        let length = self.row_length;
        for (row, recipe) in model.weights.chunks_exact_mut(length).zip(&self.recipes) {
            let most = if recipe.is_output {
                f32::from(MAX_OUTPUT_WEIGHT) / f32::from(OUTPUT_ONE)
            } else {
                f32::MAX
            };
            for (part, floats) in row.iter_mut().enumerate() {
                let mut sum = self.weights[recipe.own * length + part][0];
                for (factor, times) in recipe.shared {
                    sum =
                        sum.zip(self.weights[factor * length + part][0], |sum, weight| sum + times * weight);
                }
                *floats = sum.zip(sum, |weight, _| weight.clamp(-most, most));
            }
        }
    }

    /// Takes one step of Adam down the gradient, which it leaves zeroed, and updates the model.
    pub(super) fn descend(&mut self, gradient: &mut Model, pace: Pace, model: &mut Model) {
        CpuLevel::active().dispatch::<true, _>(Descent { factors: self, gradient, pace, model });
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
                for (row, recipe) in gradient.weights.chunks_exact_mut(length).zip(&factors.recipes) {
                    let own = recipe.own * length;
                    let decay = if own < first_shared { decay } else { GAUGE_DECAY * decay };
                    for (part, slopes) in row.iter_mut().enumerate() {
                        for (factor, times) in recipe.shared {
                            let sum = &mut factors.slopes[factor * length + part - first_shared];
                            *sum = sum.zip(*slopes, |sum, slope| sum + times * slope);
                        }
                        step(&mut factors.weights[own + part], slopes, rate, decay);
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
