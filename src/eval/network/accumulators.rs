//! The hidden layer's sums over the soldiers, for each ply of a line.

use arrayvec::ArrayVec;

use super::{Layout, MAX_PLANES, Network, OUTPUT_ONE, Row, View};
use crate::board::{Bitboard, Side, Slide};
use crate::cpu::{InstructionSet, Sums, UNIT_ONE, Units};
use crate::eval::SCORE_SCALE;
use crate::rules::Position;

/// The output that is worth one point of score.
const OUTPUT_PER_POINT: i32 = (UNIT_ONE as i32).pow(2) * OUTPUT_ONE as i32 / SCORE_SCALE;

pub(crate) struct Accumulators<'a, B> {
    layout: &'a Layout,
    planes: ArrayVec<Plane<'a>, MAX_PLANES>,
    /// For each square, each side's soldiers when the king last moved there.
    soldiers_by_king: Box<[[B; 2]]>,
}

struct Plane<'a> {
    weights: &'a [Row],
    by_ply: &'a mut [Row],
    /// The sums of [`Accumulators::soldiers_by_king`].
    by_king: &'a mut [Row],
}

impl<'a, B: Bitboard> Accumulators<'a, B> {
    pub(crate) fn new(
        set: impl InstructionSet,
        network: &'a Network,
        root: &Position<B>,
        sums: &'a mut Vec<Row>,
        max_ply: usize,
    ) -> Self {
        let cells = B::STRIDE.pow(2) as usize;
        let length = cells + max_ply + 1;
        sums.resize(network.planes.len() * length, [Units::ZERO; _]);
        let planes = network.planes.iter().zip(sums.chunks_mut(length)).map(|(weights, sums)| {
            let (by_king, by_ply) = sums.split_at_mut(cells);
            by_king.fill([Units::ZERO; _]);
            Plane { weights, by_ply, by_king }
        });
        let soldiers_by_king = vec![[B::EMPTY; 2]; cells].into();
        let mut accumulators = Self { layout: &network.layout, planes: planes.collect(), soldiers_by_king };
        accumulators.refresh(set, root, 0);
        accumulators
    }

    /// A position without a king is never evaluated, so its sums do not matter.
    #[inline(always)]
    pub(crate) fn follow_move(
        &mut self,
        set: impl InstructionSet,
        position: &Position<B>,
        ply: usize,
        slide: Slide,
        child: &Position<B>,
    ) {
        if child.king() != position.king() {
            return self.refresh(set, child, ply + 1);
        }
        let (layout, side) = (self.layout, position.side_to_move());
        let view = layout.view(position.king());
        let (from, to) = (slide.from::<B>(), child.last_target());
        let (left, reached) = (layout.soldier_row(view, side, from), layout.soldier_row(view, side, to));
        for plane in &mut self.planes {
            let zone = view.zone_in(plane.weights);
            let [parent, sums] = plane.by_ply[ply..].first_chunk_mut().expect("each ply has a row");
            let (left, reached) = (&zone[left], &zone[reached]);
            for part in 0..sums.len() {
                sums[part] = set.add(set.subtract(parent[part], left[part]), reached[part]);
            }
            if child.quiet_plies() == 0 {
                for cell in position.captured(slide, child).cells() {
                    let victim = layout.soldier_row(view, if cell == to { side } else { !side }, cell);
                    subtract(set, sums, &zone[victim]);
                }
            }
        }
    }

    #[inline(always)]
    pub(crate) fn follow_pass(&mut self, ply: usize) {
        for plane in &mut self.planes {
            plane.by_ply[ply + 1] = plane.by_ply[ply];
        }
    }

    /// The score for the defenders.
    #[inline(always)]
    pub(crate) fn evaluate(&self, set: impl InstructionSet, position: &Position<B>, ply: usize) -> i32 {
        let view = self.layout.view(position.king());
        let [east, west, north, south, turn] = self.layout.context_rows(view, position);
        let output_row = self.layout.output_row(position.side_to_move());
        let mut output = Sums::ZERO;
        for plane in &self.planes {
            let zone = view.zone_in(plane.weights);
            let (east, west, north, south) = (&zone[east], &zone[west], &zone[north], &zone[south]);
            let (soldiers, turn, weights) = (&plane.by_ply[ply], &zone[turn], &zone[output_row]);
            for part in 0..weights.len() {
                let sight = set.add(set.add(east[part], west[part]), set.add(north[part], south[part]));
                let hidden = set.add(set.add(soldiers[part], turn[part]), sight);
                output = set.weigh(output, hidden, weights[part]);
            }
        }
        output.total() / OUTPUT_PER_POINT
    }

    /// A move of the king changes every soldier's row. But he has mostly been on that square a moment before,
    /// with few soldiers elsewhere.
    #[inline(always)]
    fn refresh(&mut self, set: impl InstructionSet, position: &Position<B>, ply: usize) {
        set.enter(
            #[inline(always)]
            || {
                let king = position.king();
                let Some(known) = self.soldiers_by_king.get_mut(king.index()) else { return };
                let now = [position.soldiers(Side::Attackers), position.soldiers(Side::Defenders)];
                let (before, view) = (std::mem::replace(known, now), self.layout.view(king));
                for plane in &mut self.planes {
                    let zone = view.zone_in(plane.weights);
                    let mut sums = plane.by_king[king.index()];
                    for side in Side::ALL {
                        let (before, now) = (before[side as usize], now[side as usize]);
                        for cell in (now & !before).cells() {
                            add(set, &mut sums, &zone[self.layout.soldier_row(view, side, cell)]);
                        }
                        for cell in (before & !now).cells() {
                            subtract(set, &mut sums, &zone[self.layout.soldier_row(view, side, cell)]);
                        }
                    }
                    (plane.by_king[king.index()], plane.by_ply[ply]) = (sums, sums);
                }
            },
        );
    }
}

impl View {
    #[inline(always)]
    fn zone_in(self, plane: &[Row]) -> &[Row] {
        &plane[self.first_row as usize..]
    }
}

#[inline(always)]
fn add(set: impl InstructionSet, sums: &mut Row, row: &Row) {
    for part in 0..sums.len() {
        sums[part] = set.add(sums[part], row[part]);
    }
}

#[inline(always)]
fn subtract(set: impl InstructionSet, sums: &mut Row, row: &Row) {
    for part in 0..sums.len() {
        sums[part] = set.subtract(sums[part], row[part]);
    }
}
