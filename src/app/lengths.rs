//! How long the engine's games against itself may last.

use crate::rules::Rules;

/// A game that has this many plies is going nowhere.
pub(super) const DEAD_PLIES: u32 = 400;
const USUAL_SIZE: u8 = 11;

/// A number of plies for the usual board, or for a larger one more, by its area.
pub(super) fn for_board(rules: &Rules, plies: u32) -> u32 {
    let area = |size: u8| u32::from(size.max(USUAL_SIZE)).pow(2);
    plies * area(rules.size()) / area(USUAL_SIZE)
}
