//! An efficiently updatable network: rows of weights that the position selects are summed into one hidden
//! layer, whose units are clipped, squared and weighed. `docs/evaluation.md` describes it.

mod accumulators;
mod embedded;
mod file;
#[cfg(any(test, fuzzing))]
pub(crate) mod fuzz;
mod layout;
mod symmetry;
#[cfg(test)]
mod tests;

pub(super) use accumulators::Accumulators;
pub(crate) use file::NetworkError;
pub(crate) use layout::{Input, Layout, View};

use super::Calibration;
use crate::cpu::Units;
use crate::rules::Rules;

/// The output weight that stands for 1.
pub(crate) const OUTPUT_ONE: i16 = 64;
/// The largest output weight whose product with a unit fits 16 bits.
pub(crate) const MAX_OUTPUT_WEIGHT: i16 = 127;
pub(crate) const MAX_WIDTH: usize = 512;

pub(crate) struct Network {
    /// The rules that it was trained under.
    rules: Rules,
    layout: Layout,
    /// How many [`Units`] a row has.
    row_length: usize,
    weights: Box<[Units]>,
    pub calibration: Calibration,
}

impl Network {
    /// `weights` has the rows of the rules' [`Layout`], each of the same valid width.
    pub(crate) fn new(rules: &Rules, weights: Box<[Units]>) -> Self {
        let layout = Layout::new(rules.spec());
        Self {
            rules: rules.clone(),
            row_length: weights.len() / layout.rows(),
            layout,
            weights,
            calibration: Calibration::default(),
        }
    }

    pub(crate) fn uncalibrated(&self) -> Self {
        Self::new(&self.rules, self.weights.clone())
    }

    pub(crate) fn is_valid_width(width: usize) -> bool {
        (1..=MAX_WIDTH).contains(&width) && width.is_multiple_of(Units::COUNT)
    }

    /// A network can play under any rules for its own board.
    pub(crate) fn check_board(&self, rules: &Rules) -> Result<(), NetworkError> {
        let (own, wanted) = (self.rules.size(), rules.size());
        if own == wanted { Ok(()) } else { Err(NetworkError::OtherBoard { own, wanted }) }
    }

    /// The number of hidden units.
    pub(crate) fn width(&self) -> usize {
        self.row_length * Units::COUNT
    }

    pub(crate) fn layout(&self) -> &Layout {
        &self.layout
    }

    pub(crate) fn weights(&self) -> &[Units] {
        &self.weights
    }
}
