//! Positions as the model learns from them.

use std::ops::Range;

use crate::board::Bitboard;
use crate::eval::network::{Layout, Readings, View};
use crate::rules::{Position, Switches};

/// What the gauges read in a position.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gauged {
    pub present: Readings,
    /// Before the last move, if that was one that the search would forecast.
    pub past: Option<Readings>,
}

/// A position as the rows that it selects.
#[derive(Clone, Debug)]
pub(super) struct Sample {
    pub zone: u16,
    pub output_row: u16,
    /// Where the rows of its zone are in [`Samples::rows`].
    rows: Range<u32>,
    /// Those in which its rules differ from the network's own.
    pub switches: Switches,
    pub gauged: Gauged,
    /// The defenders' share of the point, which the network is to predict.
    pub target: f32,
}

#[derive(Default)]
pub(super) struct Samples {
    pub list: Vec<Sample>,
    rows: Vec<u16>,
}

impl Samples {
    #[inline(always)]
    pub(super) fn add<B: Bitboard>(
        &mut self,
        (layout, view, switches): (&Layout, View, Switches),
        position: &Position<B>,
        gauged: Gauged,
        target: f32,
    ) {
        let first = self.rows.len() as u32;
        layout.soldier_rows(view, position, |row| self.rows.push(row as u16));
        layout.officer_rows(view, position, |row| self.rows.push(row as u16));
        self.rows.extend(layout.context_rows(view, position).map(|row| row as u16));
        let output_row = layout.output_row(position.side_to_move()) as u16;
        self.list.push(Sample {
            zone: view.zone,
            output_row,
            rows: first..self.rows.len() as u32,
            switches,
            gauged,
            target,
        });
    }

    /// A batch of these, in the order that a model learns from.
    pub(super) fn batch<'a>(parts: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut samples: Vec<_> = parts
            .into_iter()
            .flat_map(|part| part.list.iter().map(move |sample| (sample.zone, part, sample)))
            .collect();
        samples.sort_by_key(|&(zone, ..)| zone);
        let mut batch = Self::default();
        for (_, part, sample) in samples {
            let first = batch.rows.len() as u32;
            batch.rows.extend(part.rows_of(sample));
            batch.list.push(Sample { rows: first..batch.rows.len() as u32, ..*sample });
        }
        batch
    }

    #[inline(always)]
    pub(super) fn rows_of(&self, sample: &Sample) -> &[u16] {
        &self.rows[sample.rows.start as usize..sample.rows.end as usize]
    }
}
