//! An efficiently updatable network: rows of weights that the position selects are summed into one hidden
//! layer, whose units are clipped, squared and weighed. `docs/evaluation.md` describes it.

mod accumulators;
mod embedded;
mod file;
#[cfg(any(test, fuzzing))]
pub(crate) mod fuzz;
mod gauges;
mod layout;
mod output;
mod symmetry;
#[cfg(test)]
mod tests;

pub(super) use accumulators::{Accumulators, Room};
pub use file::NetworkError;
pub(crate) use gauges::{Gauges, LEVELS, Readings, Tense, excess_of_row};
pub(crate) use layout::{GAUGE_ROWS, Input, Layout, View};
pub(super) use output::points;

use super::Calibration;
use crate::cpu::{InstructionSet, Units};
use crate::rules::Rules;

/// The output weight that stands for 1.
pub(crate) const OUTPUT_ONE: i16 = 64;
/// The largest output weight whose product with a unit fits 16 bits.
pub(crate) const MAX_OUTPUT_WEIGHT: i16 = 127;
pub(crate) const MAX_WIDTH: usize = 512;

/// A row of weights for a plane of the hidden layer. A fixed length lets the compiler unroll every loop.
pub(super) type Row = [Units; ROW_LENGTH];
const ROW_LENGTH: usize = 4;
const MAX_PLANES: usize = MAX_WIDTH / (ROW_LENGTH * Units::COUNT);

/// A neural network that scores positions, as `hnefi train` makes them.
///
/// ```no_run
/// let network = hnefi::Network::from_bytes(&std::fs::read("best.net")?)?;
/// let game = hnefi::Game::new(network.rules());
/// let mut engine = hnefi::Engine::new();
/// engine.set_evaluation(network.into());
/// println!("{:?}", engine.evaluate(&game));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Network {
    /// The rules that it was trained under.
    pub(crate) rules: Rules,
    layout: Layout,
    /// The number of hidden units.
    width: usize,
    /// The rows for each 128 hidden units. The last plane is filled up with zeros.
    planes: Vec<Box<[Row]>>,
    pub(crate) calibration: Calibration,
}

impl Network {
    /// `weights` has the rows of the rules' [`Layout`], each of this valid width. Those of the gauges may be absent.
    pub(crate) fn new(rules: &Rules, width: usize, weights: &[Units]) -> Self {
        let (layout, length) = (Layout::new(rules.spec()), width / Units::COUNT);
        let plane = |first: usize| {
            let part = |row: &[Units], part: usize| row.get(first + part).copied().unwrap_or(Units::ZERO);
            weights.chunks(length).map(|row| std::array::from_fn(|index| part(row, index))).collect()
        };
        Self {
            rules: rules.clone(),
            width,
            planes: (0..length).step_by(ROW_LENGTH).map(plane).collect(),
            layout,
            calibration: Calibration::default(),
        }
    }

    /// The rules that it was trained under.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(crate) fn uncalibrated(&self) -> Self {
        Self { calibration: Calibration::default(), ..self.clone() }
    }

    pub(crate) fn is_valid_width(width: usize) -> bool {
        (1..=MAX_WIDTH).contains(&width) && width.is_multiple_of(Units::COUNT)
    }

    /// A network can play under any rules for its own board.
    ///
    /// # Errors
    /// If these rules are for a board of another size.
    pub fn check_board(&self, rules: &Rules) -> Result<(), NetworkError> {
        let (own, wanted) = (self.rules.size(), rules.size());
        if own == wanted { Ok(()) } else { Err(NetworkError::OtherBoard { own, wanted }) }
    }

    pub(crate) fn width(&self) -> usize {
        self.width
    }

    fn has_gauges(&self) -> bool {
        self.planes[0].len() == self.layout.rows()
    }

    pub(crate) fn layout(&self) -> &Layout {
        &self.layout
    }

    /// As [`new`](Self::new) takes them.
    pub(crate) fn weights(&self) -> impl Iterator<Item = Units> {
        let row = |row| self.planes.iter().flat_map(move |plane| plane[row]).take(self.width / Units::COUNT);
        (0..self.planes[0].len()).flat_map(row)
    }
}

impl std::fmt::Debug for Network {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Network").field("rules", &self.rules.name_or_string()).finish_non_exhaustive()
    }
}

#[inline(always)]
fn add(set: impl InstructionSet, sums: &mut Row, row: &Row) {
    for part in 0..sums.len() {
        sums[part] = set.add(sums[part], row[part]);
    }
}

#[inline(always)]
fn subtract(set: impl InstructionSet, sums: &mut Row, row: &Row) {
    for part in 0..sums.len() {
        sums[part] = set.subtract(sums[part], row[part]);
    }
}
