//! From the sums over the soldiers to a score: of one position, or of each that a soldier's move would make.

use super::accumulators::{Accumulators, Plane};
use super::gauges::{PAIR_ROWS, Readings, Tense, limit_notch};
use super::layout::{COMMON_ROWS, CONTEXT_ROWS};
use super::memo::Note;
use super::{OUTPUT_ONE, Row, add, subtract};
use crate::board::{Bitboard, Slide};
use crate::cpu::{InstructionSet, Sums, UNIT_ONE};
use crate::eval::SCORE_SCALE;
use crate::rules::Position;

/// The output that is worth one point of score.
const OUTPUT_PER_POINT: i32 = (UNIT_ONE as i32).pow(2) * OUTPUT_ONE as i32 / SCORE_SCALE;

/// An output as a score for the defenders.
#[inline(always)]
pub(crate) fn points(output: i32) -> i32 {
    output / OUTPUT_PER_POINT
}

impl<B: Bitboard> Accumulators<'_, B> {
    /// The score for the defenders.
    #[inline(always)]
    pub(crate) fn evaluate(&mut self, set: impl InstructionSet, position: &Position<B>, ply: usize) -> i32 {
        let (key, note) = self.memo.place_of(position.key() ^ u64::from(limit_notch(self.masks, position)));
        if note.key == key {
            self.readings[ply] = note.readings;
            return note.score;
        }
        let view = self.layout.view(position.king());
        let context = self.layout.context_rows(view, position);
        let mut readings = None;
        if let Some(gauges) = &self.gauges {
            self.readings[ply] = *readings.insert(gauges.read(set, position));
        }
        let mut output = Sums::ZERO;
        for plane in &self.planes {
            let zone = view.zone_in(plane.weights);
            let mut sums =
                with_context(set, plane.with_gauges(set, ply, readings, Tense::Present), zone, context);
            self.layout.officer_rows(
                view,
                position,
                #[inline(always)]
                |row| add(set, &mut sums, &zone[row]),
            );
            output = weigh(set, output, &sums, &zone[self.layout.output_row(position.side_to_move())]);
        }
        *note = Note { key, score: points(output.total()), readings: self.readings[ply] };
        note.score
    }

    /// The output after each of some soldiers' moves from the position that was last evaluated at `ply`.
    /// No move is taken to capture, and the gauges are not read again.
    #[inline(always)]
    pub(crate) fn forecast(
        &self,
        set: impl InstructionSet,
        position: &Position<B>,
        ply: usize,
        slides: &[Slide],
        outputs: &mut [i32],
    ) {
        let (layout, side) = (self.layout, position.side_to_move());
        let view = layout.view(position.king());
        let context = layout.context_rows(view, &position.pass());
        let readings = self.gauges.map(|_| self.readings[ply]);
        let is_seen = self.masks.rays.sight(position.king(), !position.occupied()).lookup();
        for (index, plane) in self.planes.iter().enumerate() {
            let zone = view.zone_in(plane.weights);
            let weights = &zone[layout.output_row(!side)];
            let mut blind = plane.with_gauges(set, ply, readings, Tense::Past);
            layout.officer_rows(
                view,
                position,
                #[inline(always)]
                |row| add(set, &mut blind, &zone[row]),
            );
            let unmoved = with_context(set, blind, zone, context);
            for (&slide, output) in slides.iter().zip(&mut *outputs) {
                let (from, to) = (slide.from::<B>(), slide.to::<B>());
                let mut sums = unmoved;
                if is_seen(from) | is_seen(to) {
                    sums = with_context(
                        set,
                        blind,
                        zone,
                        layout.context_rows(view, &position.play_quietly(slide)),
                    );
                }
                subtract(set, &mut sums, &zone[layout.soldier_row(view, side, from)]);
                add(set, &mut sums, &zone[layout.soldier_row(view, side, to)]);
                if layout.officers(position).contains(from) {
                    subtract(set, &mut sums, &zone[layout.officer_row(view, side, from)]);
                    add(set, &mut sums, &zone[layout.officer_row(view, side, to)]);
                }
                let earlier = if index == 0 { 0 } else { *output };
                *output = earlier.wrapping_add(weigh(set, Sums::ZERO, &sums, weights).total());
            }
        }
    }
}

impl Plane<'_> {
    #[inline(always)]
    fn with_gauges(
        &self,
        set: impl InstructionSet,
        ply: usize,
        readings: Option<Readings>,
        tense: Tense,
    ) -> Row {
        let mut sums = self.by_ply[ply];
        let Some((readings, rows)) = readings.zip(self.weights.last_chunk::<{ PAIR_ROWS + COMMON_ROWS }>())
        else {
            return sums;
        };
        // Forecasts are made too seldom to be worth the memory of pairs.
        match tense {
            Tense::Present => {
                for row in readings.pair_rows() {
                    add(set, &mut sums, &rows[row % PAIR_ROWS]);
                }
            }
            Tense::Past => {
                for row in readings.rows(tense) {
                    add(set, &mut sums, &rows[PAIR_ROWS + usize::from(row)]);
                }
            }
        }
        sums
    }
}

#[inline(always)]
fn with_context(set: impl InstructionSet, mut sums: Row, zone: &[Row], rows: [usize; CONTEXT_ROWS]) -> Row {
    for row in rows {
        add(set, &mut sums, &zone[row]);
    }
    sums
}

#[inline(always)]
fn weigh(set: impl InstructionSet, mut output: Sums, sums: &Row, weights: &Row) -> Sums {
    for part in 0..sums.len() {
        output = set.weigh(output, sums[part], weights[part]);
    }
    output
}
