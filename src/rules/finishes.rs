//! Which few moves could end the game on the spot.

use super::{Masks, Position};
use crate::board::{Bitboard, Side};

impl<B: Bitboard> Position<B> {
    /// The empty squares on which a move might win at once, by any rule but an escape or a repetition.
    ///
    /// A move fills one square and takes a few pieces. To close a ring or a fort, or to leave the enemy no move, it
    /// must do away with every way out, so a single way rules out all the moves that do not touch it.
    #[inline(always)]
    pub(crate) fn finishing_squares(&self, masks: &Masks<B>) -> B {
        let (side, empty) = (self.side_to_move(), masks.board & !self.occupied());
        let (enemies, king) = (self.pieces(!side), B::bit(self.king()));
        let steps = enemies.neighbours() & masks.open_to_all & empty;
        if steps.is_empty() {
            return empty;
        }
        // The squares of those ways, and the enemy pieces at their ends.
        let (step, open) = (B::bit(steps.first()), masks.board & !self.soldiers(side));
        let mut ways = step | step.neighbours() & enemies | self.all_landings(masks, side);
        if side == Side::Attackers {
            ways |= king;
            if masks.encirclement_wins {
                let exit =
                    grow_until(enemies, open, masks.edges).map(|room| B::bit((room & masks.edges).first()));
                ways |= exit.and_then(|exit| grow_until(exit, open, enemies)).unwrap_or(empty);
            }
        } else if !masks.fort_squares.is_empty() {
            ways |= masks.rays.sight(self.king(), empty) & empty & masks.fort_squares;
            if masks.fort_squares.intersects(king) {
                ways |= grow_until(king, open, enemies).unwrap_or(empty);
            }
        }
        let may_take = (ways & enemies).neighbours() | masks.shieldwall_triggers;
        (ways | may_take & self.eventful_squares(masks, side)) & empty
    }
}

/// The squares within as many steps over `open` as it takes to meet `goal`, if that can be done.
#[inline(always)]
fn grow_until<B: Bitboard>(mut squares: B, open: B, goal: B) -> Option<B> {
    while !squares.intersects(goal) {
        let grown = squares | squares.neighbours() & open;
        if grown == squares {
            return None;
        }
        squares = grown;
    }
    Some(squares)
}
