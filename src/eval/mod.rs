//! What a position is worth without a search, by a network or by a hand-written formula.

mod calibration;
mod evaluator;
mod handwritten;
pub(crate) mod network;

pub(crate) use calibration::{Calibration, SCORE_SCALE, expected_share};
pub(crate) use evaluator::{Evaluator, MAX_EVALUATION, Workspace};
#[cfg(feature = "tune")]
pub(crate) use handwritten::WEIGHT_COUNT;
pub(crate) use handwritten::{Formula, Term};
pub use network::{Network, NetworkError};
