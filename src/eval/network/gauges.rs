//! The inputs that measure the whole board. The soldiers' rows say where pieces stand, but not what is joined to
//! what, or who can get where.

use crate::board::{Bitboard, Side};
use crate::cpu::InstructionSet;
use crate::rules::{Masks, Mobility, Position};

pub(crate) const GAUGES: usize = 16;
/// Each notch of each gauge has a row of weights.
pub(crate) const NOTCHES: usize = 32;

/// How far a flood is followed. A fixed number of steps needs no branch, and shows a narrow gap as a small leak.
const FLOOD_STEPS: usize = 3;
const PLIES_IN_NOTCH: u32 = 10;
/// A gauge's scale is in these parts of a notch.
const WHOLE: u32 = 256;

/// The gauges by how soon the processor has counted them. Summed in this order, few rows wait for the siege's flood.
const SOONEST_FIRST: [[usize; 2]; PAIRS] =
    [[0, 1], [15, 8], [10, 9], [11, 12], [13, 14], [5, 6], [7, 4], [3, 2]];
/// A score takes the gauges two at a time, from rows that were summed when the network was read.
const PAIRS: usize = GAUGES / 2;
pub(super) const PAIR_ROWS: usize = PAIRS * NOTCHES * NOTCHES;

/// The notch of each gauge in a position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Readings(pub [u8; GAUGES]);

/// Whose readings go with the pieces. Each has rows of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Tense {
    /// The position's own, for its score.
    Present,
    /// Those from before the last move, for that move's forecast.
    Past,
}

impl Readings {
    /// Counted from the first of all gauges' rows.
    #[inline(always)]
    pub(crate) fn rows(self, tense: Tense) -> [u16; GAUGES] {
        let mut rows = [0; GAUGES];
        for (row, &gauge) in rows.iter_mut().zip(SOONEST_FIRST.as_flattened()) {
            *row =
                ((tense as usize * GAUGES + gauge) * NOTCHES + usize::from(self.0[gauge]) % NOTCHES) as u16;
        }
        rows
    }

    /// Counted from the first of the pairs' rows.
    #[inline(always)]
    pub(super) fn pair_rows(self) -> [usize; PAIRS] {
        let (mut rows, notch) = ([0; PAIRS], |gauge: usize| usize::from(self.0[gauge]) % NOTCHES);
        for (pair, [first, second]) in SOONEST_FIRST.into_iter().enumerate() {
            rows[pair] = (pair * NOTCHES + notch(first)) * NOTCHES + notch(second);
        }
        rows
    }
}

/// The two rows of the present tense whose sum is this row of a pair.
pub(super) fn parts_of_pair_row(row: usize) -> [usize; 2] {
    let [first, second] = SOONEST_FIRST[row / NOTCHES / NOTCHES];
    [first * NOTCHES + row / NOTCHES % NOTCHES, second * NOTCHES + row % NOTCHES]
}

/// How far the notch of one of the gauges' rows is above a usual one for its gauge. A network learns sooner from a
/// number that centres on zero, and the move limit must teach nothing under rules that have none.
pub(crate) fn excess_of_row(row: usize) -> f32 {
    const USUAL: [u8; GAUGES] = [20, 9, 24, 20, 2, 8, 4, 0, 16, 8, 22, 9, 9, 6, 2, 0];
    (row % NOTCHES) as f32 - f32::from(USUAL[row / NOTCHES % GAUGES])
}

/// How near the move limit is: the one reading that the pieces and the turn do not decide. It stays at zero under rules
/// without a limit.
#[inline(always)]
pub(super) fn limit_notch<B: Bitboard>(masks: &Masks<B>, position: &Position<B>) -> u32 {
    (NOTCHES as u32 - 1).saturating_sub(masks.move_limit.saturating_sub(position.ply()) / PLIES_IN_NOTCH)
}

/// Reads the gauges under one rule set.
#[derive(Clone, Copy)]
pub(crate) struct Gauges<'a, B: Bitboard> {
    masks: &'a Masks<B>,
    /// What one square adds to a gauge that counts over the board, along its edge, and of the pieces.
    area_scale: u32,
    edge_scale: u32,
    piece_scale: u32,
}

impl<'a, B: Bitboard> Gauges<'a, B> {
    pub(crate) fn new(masks: &'a Masks<B>) -> Self {
        let (area, edge) = (masks.board.len(), masks.edges.len());
        let scale = |most: u32| (WHOLE * NOTCHES as u32 / most).min(WHOLE);
        Self { masks, area_scale: scale(area * 2 / 3), edge_scale: scale(edge), piece_scale: scale(area / 4) }
    }

    /// As one copy of the code for all callers.
    #[inline(always)]
    pub(crate) fn read(&self, set: impl InstructionSet, position: &Position<B>) -> Readings {
        set.enter(
            #[inline(always)]
            || self.count(set, position),
        )
    }

    #[inline(always)]
    fn count(&self, set: impl InstructionSet, position: &Position<B>) -> Readings {
        let masks = self.masks;
        let Mobility { reach, range, launches, soldier_range, attacker_range } =
            position.mobility(set, masks);
        let (attackers, soldiers) = (position.pieces(Side::Attackers), position.soldiers(Side::Defenders));
        // The defenders' room ends at the attackers' cordon, and the king's court at the walls of his fort.
        let (mut room, mut court) =
            (position.pieces(Side::Defenders) | soldier_range | range, B::bit(position.king()));
        for _ in 0..FLOOD_STEPS {
            room = room.spread(masks.board & !attackers);
            court = court.spread(masks.board & !soldiers);
        }
        let contested = attackers | attacker_range;
        // A capture means much more to the side that is to move.
        let turn = position.side_to_move() as u32 * NOTCHES as u32 / 2;
        let captures = |side, range: B| turn + (position.sandwich_squares(masks, side) & range).len().min(7);
        let scaled = |squares: B, scale: u32| squares.len() * scale / WHOLE;
        let notches = [
            scaled(attackers, self.piece_scale),
            scaled(soldiers, self.piece_scale),
            scaled(room, self.area_scale * 3 / 4),
            scaled(room & masks.edges, self.edge_scale),
            (room & masks.goals).len(),
            scaled(range, self.area_scale),
            scaled(range & masks.edges, self.edge_scale),
            (range & launches).len(),
            scaled(soldier_range, self.area_scale),
            scaled(soldier_range & masks.edges, self.edge_scale),
            scaled(attacker_range, self.area_scale),
            captures(Side::Attackers, attacker_range),
            captures(Side::Defenders, soldier_range | reach),
            (court & contested).len(),
            (court & !contested).len(),
            limit_notch(masks, position),
        ];
        let mut readings = Readings::default();
        for (reading, notch) in readings.0.iter_mut().zip(notches) {
            *reading = notch.min(NOTCHES as u32 - 1) as u8;
        }
        readings
    }
}
