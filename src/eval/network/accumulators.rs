//! The hidden layer's sums over the soldiers, for each ply of a line.

use arrayvec::ArrayVec;

use super::gauges::{Gauges, Readings};
use super::memo::Memo;
use super::{Form, Layout, MAX_PLANES, Network, Row, View, add, subtract};
use crate::board::{Bitboard, Side, Slide};
use crate::cpu::{InstructionSet, Units};
use crate::rules::{Masks, Position, Switches};

/// Memory that one search hands on to the next.
#[derive(Default)]
pub(crate) struct Room {
    sums: Vec<Row>,
    readings: Vec<Readings>,
    memo: Memo,
}

pub(crate) struct Accumulators<'a, B: Bitboard> {
    pub(super) masks: &'a Masks<B>,
    pub(super) layout: &'a Layout,
    pub(super) planes: ArrayVec<Plane<'a>, MAX_PLANES>,
    /// `None` for a network that has no weights for them.
    pub(super) gauges: Option<Gauges<'a, B>>,
    /// Those of the position that was last scored at each ply.
    pub(super) readings: &'a mut [Readings],
    pub(super) memo: &'a mut Memo,
    /// For each square, each side's soldiers when the king last moved there.
    soldiers_by_king: Box<[[B; 2]]>,
}

pub(super) struct Plane<'a> {
    pub weights: &'a [Row],
    pub by_ply: &'a mut [Row],
    /// The sums of [`Accumulators::soldiers_by_king`].
    by_king: &'a mut [Row],
}

impl<'a, B: Bitboard> Accumulators<'a, B> {
    pub(crate) fn new(
        set: impl InstructionSet,
        network: &'a Network,
        (masks, root): (&'a Masks<B>, &Position<B>),
        Room { sums, readings, memo }: &'a mut Room,
        max_ply: usize,
    ) -> Self {
        let cells = B::STRIDE.pow(2) as usize;
        let length = cells + max_ply + 1;
        sums.resize(network.planes.len() * length, [Units::ZERO; _]);
        readings.resize(max_ply + 1, Readings::default());
        memo.begin(max_ply);
        let planes = network.planes.iter().zip(sums.chunks_mut(length)).map(|(weights, sums)| {
            let (by_king, by_ply) = sums.split_at_mut(cells);
            // The switches are added here, once, and so cost a node nothing.
            let mut switched = [Units::ZERO; _];
            for switch in (masks.switches ^ network.rules.switches()).on().filter(|_| network.is_varied) {
                add(set, &mut switched, &weights[weights.len() - Switches::COUNT + switch]);
            }
            by_king.fill(switched);
            Plane { weights, by_ply, by_king }
        });
        let mut accumulators = Self {
            masks,
            layout: &network.layout,
            planes: planes.collect(),
            gauges: (network.form != Form::Plain).then(|| Gauges::new(masks)),
            readings,
            memo,
            soldiers_by_king: vec![[B::EMPTY; 2]; cells].into(),
        };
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
        self.memo.prefetch(child.key());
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

    /// Makes the sums at `ply` those of any position. A move of the king changes every soldier's row. But he has
    /// mostly been on that square a moment before, with few soldiers elsewhere.
    #[inline(always)]
    pub(crate) fn refresh(&mut self, set: impl InstructionSet, position: &Position<B>, ply: usize) {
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
    pub(super) fn zone_in(self, plane: &[Row]) -> &[Row] {
        &plane[self.first_row as usize..]
    }
}
