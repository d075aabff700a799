//! The model's output for a sample, and the slopes of its loss.

use rayon::prelude::*;

use super::model::{Floats, Model};
use super::samples::{Sample, Samples};
use crate::cpu::{CpuTier, InstructionSet, Units, WithInstructionSet};
use crate::eval::network::{COMMON_ROWS, GAUGE_ROWS, Layout, MAX_WIDTH, Readings, Tense};

/// How much it matters that a forecast is near the score, beside that score being right.
pub(super) const FORECAST_SHARE: f32 = 0.5;
/// A batch is always worked in this many parts, so that any number of threads adds the same floats.
const PARTS: usize = 4;
/// So many [`Floats`] of a row stay in registers.
const STRETCH: usize = 4;

type Hidden = [Floats; MAX_WIDTH / Units::COUNT];

pub(super) struct Gradient {
    pub slopes: Model,
    /// The parts of a batch have zones of their own, but all use the common rows.
    common_by_part: [Vec<Floats>; PARTS],
}

impl Gradient {
    pub(super) fn zeroed(layout: &Layout, width: usize) -> Self {
        let slopes = Model::zeroed(layout, width);
        Self {
            common_by_part: std::array::from_fn(|_| vec![Floats::ZERO; COMMON_ROWS * slopes.row_length]),
            slopes,
        }
    }

    /// Adds the slopes of a [batch](Samples::batch), and gives its summed loss.
    pub(super) fn add(&mut self, model: &Model, batch: &Samples) -> f64 {
        let (mut zones, common) = self.slopes.weights.split_at_mut(model.common_start());
        let (mut samples, mut first_zone, mut parts) = (&batch.list[..], 0, Vec::new());
        for (index, common) in self.common_by_part.iter_mut().enumerate() {
            let Some(last) = samples.get(samples.len().saturating_sub(1) / (PARTS - index)) else { break };
            let (own, later) = samples.split_at(samples.partition_point(|sample| sample.zone <= last.zone));
            let end = usize::from(last.zone) + 1;
            let own_zones =
                zones.split_off_mut(..(end - first_zone) * model.zone_length).expect("each zone has rows");
            parts.push(Part { model, batch, samples: own, first_zone, zones: own_zones, common });
            (samples, first_zone) = (later, end);
        }
        let losses: Vec<f64> =
            parts.into_par_iter().map(|part| CpuTier::active().dispatch::<true, _>(part)).collect();
        for part in &mut self.common_by_part[..losses.len()] {
            for (sum, slopes) in common.iter_mut().zip(part) {
                *sum = sum.add(std::mem::replace(slopes, Floats::ZERO));
            }
        }
        losses.iter().sum()
    }
}

impl Model {
    /// The logarithm of the defenders' odds, with one set of readings.
    pub(super) fn log_odds(
        &self,
        samples: &Samples,
        sample: &Sample,
        readings: Readings,
        tense: Tense,
    ) -> f32 {
        let mut hidden: Hidden = [Floats::ZERO; _];
        let hidden = &mut hidden[..self.row_length];
        self.begin(sample, samples.rows_of(sample), hidden);
        self.finish(sample, readings, tense, hidden)
    }

    pub(super) fn mean_loss(&self, samples: &Samples) -> f64 {
        let log_odds =
            |sample: &Sample| self.log_odds(samples, sample, sample.gauged.present, Tense::Present);
        let losses = samples.list.iter().map(|sample| cross_entropy(sample.target, log_odds(sample)));
        losses.map(f64::from).sum::<f64>() / samples.list.len().max(1) as f64
    }

    /// Adds the rows that both tenses have.
    #[inline(always)]
    fn begin(&self, sample: &Sample, rows: &[u16], hidden: &mut [Floats]) {
        add_rows(hidden, self.zone(sample.zone), rows);
        for switch in sample.switches.on() {
            add_rows(hidden, &self.weights[self.common_start()..], &[(GAUGE_ROWS + switch) as u16]);
        }
    }

    /// The output, from the sums of those rows. It leaves those as the hidden units, clipped but not squared.
    #[inline(always)]
    fn finish(&self, sample: &Sample, readings: Readings, tense: Tense, hidden: &mut [Floats]) -> f32 {
        add_rows(hidden, &self.weights[self.common_start()..], &readings.rows(tense));
        let mut output = Floats::ZERO;
        for (units, &weights) in hidden.iter_mut().zip(self.output_weights(sample)) {
            *units = units.zip(*units, |unit, _| unit.clamp(0.0, 1.0));
            output = output.add(units.zip(weights, |unit, weight| unit * unit * weight));
        }
        output.total()
    }

    #[inline(always)]
    fn output_weights(&self, sample: &Sample) -> &[Floats] {
        &self.zone(sample.zone)[usize::from(sample.output_row) * self.row_length..][..self.row_length]
    }
}

#[inline(always)]
fn cross_entropy(target: f32, log_odds: f32) -> f32 {
    log_odds.max(0.0) + (-log_odds.abs()).exp().ln_1p() - target * log_odds
}

/// The samples of some zones, and where their slopes go.
struct Part<'a> {
    model: &'a Model,
    batch: &'a Samples,
    samples: &'a [Sample],
    first_zone: usize,
    zones: &'a mut [Floats],
    common: &'a mut [Floats],
}

impl Part<'_> {
    /// Gives the loss. The forecast learns from the score, which it does not move.
    #[inline(always)]
    fn learn(&mut self, sample: &Sample, [present, past]: &mut [Hidden; 2]) -> f32 {
        let (model, rows) = (self.model, self.batch.rows_of(sample));
        let (present, past) = (&mut present[..model.row_length], &mut past[..model.row_length]);
        present.fill(Floats::ZERO);
        model.begin(sample, rows, present);
        for (past, present) in past.iter_mut().zip(&*present) {
            *past = *present;
        }
        let share_of = |log_odds: f32| 1.0 / (1.0 + (-log_odds).exp());
        let log_odds = model.finish(sample, sample.gauged.present, Tense::Present, present);
        let share = share_of(log_odds);
        self.go_back(sample, sample.gauged.present, Tense::Present, share - sample.target, present);
        if let Some(readings) = sample.gauged.past {
            let error = share_of(model.finish(sample, readings, Tense::Past, past)) - share;
            self.go_back(sample, readings, Tense::Past, FORECAST_SHARE * error, past);
            for (present, past) in present.iter_mut().zip(&*past) {
                *present = present.add(*past);
            }
        }
        add_to_rows(self.zone(sample), rows, present);
        for switch in sample.switches.on() {
            add_to_rows(self.common, &[(GAUGE_ROWS + switch) as u16], present);
        }
        cross_entropy(sample.target, log_odds)
    }

    /// Turns the hidden units into the slopes of their sums, given that of the output, and adds those of the output's
    /// and the gauges' rows.
    #[inline(always)]
    fn go_back(
        &mut self,
        sample: &Sample,
        readings: Readings,
        tense: Tense,
        error: f32,
        hidden: &mut [Floats],
    ) {
        let (model, first) = (self.model, usize::from(sample.output_row) * hidden.len());
        let outputs = self.zone(sample)[first..].iter_mut().zip(model.output_weights(sample));
        for (units, (slopes, &weights)) in hidden.iter_mut().zip(outputs) {
            *slopes = slopes.zip(*units, |slope, unit| slope + error * unit * unit);
            *units =
                units.zip(weights, |unit, weight| 2.0 * error * weight * if unit < 1.0 { unit } else { 0.0 });
        }
        add_to_rows(self.common, &readings.rows(tense), hidden);
    }

    #[inline(always)]
    fn zone(&mut self, sample: &Sample) -> &mut [Floats] {
        &mut self.zones[(usize::from(sample.zone) - self.first_zone) * self.model.zone_length..]
    }
}

impl WithInstructionSet for Part<'_> {
    type Output = f64;

    fn run<I: InstructionSet>(mut self, set: I) -> f64 {
        set.enter(
            #[inline(always)]
            || {
                let (mut hidden, mut total) = ([[Floats::ZERO; _]; 2], 0.0);
                for sample in self.samples {
                    total += f64::from(self.learn(sample, &mut hidden));
                }
                total
            },
        )
    }
}

/// Adds some rows of a table to `sums`, which is as long as one.
#[inline(always)]
fn add_rows(sums: &mut [Floats], table: &[Floats], rows: &[u16]) {
    #[inline(always)]
    fn add<const N: usize>(sums: &mut [Floats; N], table: &[Floats], rows: &[u16], length: usize) {
        let mut held = *sums;
        for &row in rows {
            let row = &table[usize::from(row) * length..][..N];
            for part in 0..N {
                held[part] = held[part].add(row[part]);
            }
        }
        *sums = held;
    }
    let length = sums.len();
    let (stretches, rest) = sums.as_chunks_mut::<STRETCH>();
    for (index, sums) in stretches.iter_mut().enumerate() {
        add(sums, &table[index * STRETCH..], rows, length);
    }
    for (first, sums) in (length - rest.len()..).zip(rest) {
        add(std::array::from_mut(sums), &table[first..], rows, length);
    }
}

/// Adds `slopes` to each of some rows of a table.
#[inline(always)]
fn add_to_rows(table: &mut [Floats], rows: &[u16], slopes: &[Floats]) {
    #[inline(always)]
    fn add<const N: usize>(table: &mut [Floats], rows: &[u16], slopes: [Floats; N], length: usize) {
        for &row in rows {
            let row = &mut table[usize::from(row) * length..][..N];
            for part in 0..N {
                row[part] = row[part].add(slopes[part]);
            }
        }
    }
    let (length, (stretches, rest)) = (slopes.len(), slopes.as_chunks::<STRETCH>());
    for (index, &slopes) in stretches.iter().enumerate() {
        add(&mut table[index * STRETCH..], rows, slopes, length);
    }
    for (first, &slopes) in (length - rest.len()..).zip(rest) {
        add(&mut table[first..], rows, [slopes], length);
    }
}
