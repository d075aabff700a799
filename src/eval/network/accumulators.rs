//! The hidden layer's sums over the soldiers, for each ply of a line.

use arrayvec::ArrayVec;

use super::{Network, OUTPUT_ONE, View};
use crate::board::{Bitboard, Cell, Side, Slide};
use crate::cpu::{InstructionSet, Sums, UNIT_ONE, Units};
use crate::eval::SCORE_SCALE;
use crate::rules::Position;

/// The output that is worth one point of score.
const OUTPUT_PER_POINT: i32 = (UNIT_ONE as i32).pow(2) * OUTPUT_ONE as i32 / SCORE_SCALE;

pub(crate) struct Accumulators<'a> {
    network: &'a Network,
    /// A row for each ply.
    sums: &'a mut [Units],
}

impl<'a> Accumulators<'a> {
    pub(crate) fn new<B: Bitboard>(
        set: impl InstructionSet,
        network: &'a Network,
        root: &Position<B>,
        sums: &'a mut Vec<Units>,
        max_ply: usize,
    ) -> Self {
        sums.resize((max_ply + 1) * network.row_length, Units::ZERO);
        let mut accumulators = Self { network, sums };
        accumulators.refresh(set, root, 0);
        accumulators
    }

    #[inline(always)]
    pub(crate) fn follow_move<B: Bitboard>(
        &mut self,
        set: impl InstructionSet,
        position: &Position<B>,
        ply: usize,
        slide: Slide,
        child: &Position<B>,
    ) {
        if slide.from::<B>() == position.king() {
            return self.refresh(set, child, ply + 1);
        }
        let (network, side) = (self.network, position.side_to_move());
        let view = network.layout.view(position.king());
        let (from, to) =
            (network.soldier(view, side, slide.from::<B>()), network.soldier(view, side, slide.to::<B>()));
        let (parent, sums) = self.sums[ply * network.row_length..].split_at_mut(network.row_length);
        let sums = &mut sums[..network.row_length];
        for part in 0..network.row_length {
            sums[part] = set.add(set.subtract(parent[part], from[part]), to[part]);
        }
        if child.quiet_plies() == 0 {
            // A position without a king is never evaluated, so it does not matter that he counts as a soldier.
            for cell in position.captured(slide, child).cells() {
                let victim = network.soldier(view, if cell == slide.to::<B>() { side } else { !side }, cell);
                for part in 0..network.row_length {
                    sums[part] = set.subtract(sums[part], victim[part]);
                }
            }
        }
    }

    #[inline(always)]
    pub(crate) fn follow_pass(&mut self, ply: usize) {
        let length = self.network.row_length;
        self.sums.copy_within(ply * length..(ply + 1) * length, (ply + 1) * length);
    }

    /// The score for the defenders.
    #[inline(always)]
    pub(crate) fn evaluate<B: Bitboard>(
        &self,
        set: impl InstructionSet,
        position: &Position<B>,
        ply: usize,
    ) -> i32 {
        let (network, layout) = (self.network, &self.network.layout);
        let view = layout.view(position.king());
        let [east, west, north, south, turn] = layout.context_rows(view, position);
        let row = |row| network.row(view, row);
        let (east, west, north, south, turn) = (row(east), row(west), row(north), row(south), row(turn));
        let weights = row(layout.output_row(position.side_to_move()));
        let soldiers = &self.sums[ply * network.row_length..][..network.row_length];
        let mut output = Sums::ZERO;
        for part in 0..network.row_length {
            let sight = set.add(set.add(east[part], west[part]), set.add(north[part], south[part]));
            output = set.weigh(output, set.add(set.add(soldiers[part], turn[part]), sight), weights[part]);
        }
        output.total() / OUTPUT_PER_POINT
    }

    /// Sums afresh, as a move of the king demands: it changes every soldier's row.
    #[inline(always)]
    fn refresh<B: Bitboard>(&mut self, set: impl InstructionSet, position: &Position<B>, ply: usize) {
        set.enter(
            #[inline(always)]
            || {
                let (network, length) = (self.network, self.network.row_length);
                let view = network.layout.view(position.king());
                let mut rows = ArrayVec::<u16, { Cell::LIMIT }>::new();
                network.layout.soldier_rows(
                    view,
                    position,
                    #[inline(always)]
                    |row| rows.push(row as u16),
                );
                let zone = network.zone(view);
                for (part, sum) in self.sums[ply * length..][..length].iter_mut().enumerate() {
                    let mut total = Units::ZERO;
                    for &row in &rows {
                        total = set.add(total, zone[usize::from(row) * length + part]);
                    }
                    *sum = total;
                }
            },
        );
    }
}

impl Network {
    #[inline(always)]
    fn zone(&self, view: View) -> &[Units] {
        &self.weights[usize::from(view.zone) * self.layout.rows_in_zone() * self.row_length..]
    }

    #[inline(always)]
    fn row(&self, view: View, row: usize) -> &[Units] {
        &self.zone(view)[row * self.row_length..][..self.row_length]
    }

    #[inline(always)]
    fn soldier(&self, view: View, side: Side, cell: Cell) -> &[Units] {
        self.row(view, self.layout.soldier_row(view, side, cell))
    }
}
