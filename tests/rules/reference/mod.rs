//! The rules a second time, on a plain array. It shares no code with the engine and takes no short cuts.

mod board;
mod captures;
mod referee;
mod variant;

pub use board::{ATTACKER, Board, COMMANDER, DEFENDER, DIRECTIONS, EMPTY, KING, KNIGHT, Point};
pub use referee::Referee;
pub use variant::Variant;
