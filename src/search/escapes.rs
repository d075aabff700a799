//! The king's threat to win with his next move, and what can stop it.

use crate::board::{Bitboard, Side, Slide};
use crate::rules::{Masks, Position, Timeline};

/// A move by which the king would win if it were his turn.
#[inline(always)]
pub(super) fn escape<B: Bitboard>(masks: &Masks<B>, position: &Position<B>) -> Option<Slide> {
    let mut escapes = position.escape_lanes(masks).slides::<B>(position.king());
    if masks.safe_entry { escapes.next() } else { escape_past_traps(masks, position, escapes) }
}

#[inline(never)]
fn escape_past_traps<B: Bitboard>(
    masks: &Masks<B>,
    position: &Position<B>,
    mut escapes: impl Iterator<Item = Slide>,
) -> Option<Slide> {
    let on_move = if position.side_to_move() == Side::Defenders { *position } else { position.pass() };
    escapes.find(|&slide| on_move.play(masks, slide).has_king())
}

/// Whether the attackers, short of taking the king, can stop an escape only by blocking it.
///
/// They have other ways if they can trap the winning square, encircle it, or repeat a position in which the
/// king has passed up an escape.
pub(super) fn only_blocks_stop_an_escape<B: Bitboard>(timeline: &Timeline<B>) -> bool {
    let masks = timeline.masks();
    let could_escape = |position: &Position<B>| {
        position.side_to_move() == Side::Defenders && escape(masks, position).is_some()
    };
    masks.safe_entry
        && !(masks.encirclement_wins && masks.goals.intersects(!masks.edges))
        && !timeline.repeatable().iter().chain([timeline.position()]).any(could_escape)
}
