use super::terms::WEIGHT_COUNT;

/// The defenders' gain from each weight, with the attackers and with the defenders to move.
pub(super) type Weights = [[i16; 2]; WEIGHT_COUNT];

pub(super) static CORNER_ESCAPE: Weights = include!("corner_escape.rs");
pub(super) static EDGE_ESCAPE: Weights = include!("edge_escape.rs");
