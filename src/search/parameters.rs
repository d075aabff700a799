//! The search's tunable numbers. Margins are in evaluation units.

pub(super) const ASPIRATION_MIN_DEPTH: u32 = 4;
pub(super) const ASPIRATION_WINDOW: i32 = 30;

pub(super) const REVERSE_FUTILITY_MAX_DEPTH: i32 = 6;
/// How far above beta, for each ply, a position must stand to be left unsearched.
pub(super) const REVERSE_FUTILITY_MARGIN: i32 = 55;

pub(super) const NULL_MOVE_MIN_DEPTH: i32 = 3;
/// With fewer pieces than this, having to move may be what loses.
pub(super) const NULL_MOVE_MIN_PIECES: u32 = 4;

pub(super) const FUTILITY_MAX_DEPTH: i32 = 3;
/// The most that a quiet move is expected to gain, for each ply.
pub(super) const FUTILITY_MARGIN: i32 = 80;

/// Without a table move, a node this deep is searched a ply shallower.
pub(super) const UNGUIDED_MIN_DEPTH: i32 = 4;

/// The most that a capture is expected to gain.
pub(super) const CAPTURE_MARGIN: i32 = 300;
/// How many plies past the horizon quiescence still starts king runs, and captures.
pub(super) const KING_RUN_PLIES: i32 = 4;
pub(super) const CAPTURE_PLIES: i32 = 4;

const QUOTA_BASE: i32 = 16;
const QUOTA_GROWTH: i32 = 4;

pub(super) const HISTORY_PRUNING_MAX_DEPTH: i32 = 4;
/// How far below zero, for each ply, a quiet move's history may be and the move still be tried.
pub(super) const HISTORY_PRUNING_MARGIN: i32 = 1200;

/// The loss of evaluation past which a reduced move is reduced by another ply.
pub(super) const HINDSIGHT_MARGIN: i32 = 60;

/// Reductions are summed in these parts of a ply.
const REDUCTION_PARTS: i32 = 4096;
const REDUCTION_BASE: i32 = 2400;
/// The history score that is worth a ply of reduction.
const HISTORY_PER_PLY: i32 = 6000;

/// Threats extend a line until it is this many times the iteration's depth.
pub(super) const EXTENSION_LIMIT: usize = 2;

/// Near the move limit the same pieces are worth less, so the plies left become part of the table's key.
pub(super) const MOVE_LIMIT_HORIZON: u32 = 24;

/// How many runs and captures quiescence tries. Crowded boards offer dozens at every ply.
#[inline(always)]
pub(super) fn quiescence_width(past_horizon: i32) -> usize {
    (12 >> past_horizon).max(2)
}

#[inline(always)]
pub(super) fn null_move_reduction(depth: i32) -> i32 {
    3 + depth / 4
}

/// How many quiet moves a node tries before it gives up on them.
#[inline(always)]
pub(super) fn quiet_move_quota(depth: i32, is_improving: bool) -> usize {
    ((QUOTA_BASE + QUOTA_GROWTH * depth * depth) >> u32::from(!is_improving)) as usize
}

#[inline(always)]
pub(super) fn history_bonus(depth: i32) -> i32 {
    (160 * depth).min(1200)
}

/// The plies by which a node's `rank`th move is reduced: it grows with the logarithms of the depth and the rank.
#[inline(always)]
pub(super) fn late_move_reduction(depth: i32, rank: usize, history: i32) -> i32 {
    let log = |value: usize| i32::from(LOGARITHMS[value.min(LOGARITHMS.len() - 1)]);
    let parts =
        log(depth as usize) * log(rank) + REDUCTION_BASE - history * REDUCTION_PARTS / HISTORY_PER_PLY;
    parts.div_euclid(REDUCTION_PARTS)
}

/// 32 times the binary logarithm, in integers so that every platform searches the same tree.
const LOGARITHMS: [u8; 128] = {
    let mut table = [0; 128];
    let mut value = 1;
    while value < table.len() {
        table[value] = 2 * (value as u128).pow(16).ilog2() as u8;
        value += 1;
    }
    table
};
