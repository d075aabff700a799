//! An efficiently updatable network: rows of weights that the position selects are summed into one hidden
//! layer, whose units are clipped, squared and weighed. `docs/evaluation.md` describes it.

mod accumulators;
mod embedded;
mod file;
#[cfg(any(test, fuzzing))]
pub(crate) mod fuzz;
mod gauges;
mod layout;
mod memo;
mod output;
mod sharing;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub(super) use accumulators::{Accumulators, Room};
pub use file::NetworkError;
pub(crate) use gauges::{Gauges, NOTCHES, Readings, Tense, excess_of_row};
pub(crate) use layout::{COMMON_ROWS, GAUGE_ROWS, Input, Layout, View};
pub(super) use output::points;
pub(crate) use sharing::{Form, Sharing};

use self::gauges::{PAIR_ROWS, parts_of_pair_row};
use super::Calibration;
use crate::cpu::{Baseline, InstructionSet, Units};
use crate::rules::{Rules, Switches};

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
    form: Form,
    /// Whether it has learned what the switches do, and so suits any rules for its board.
    is_varied: bool,
    /// The rows of its [`Sharing`].
    stored: Arc<Vec<Units>>,
    /// Their sums, in the rows of its [`Layout`], for each 128 hidden units. The last plane is filled up with zeros.
    /// The rows for pairs of gauges come just before the common ones.
    planes: Arc<[Box<[Row]>]>,
    calibration: Calibration,
    /// Those of a varied network under other rules.
    other_calibrations: Vec<(Switches, Calibration)>,
}

impl Network {
    /// `stored` has the rows of this form's [`Sharing`], each of this valid width.
    pub(crate) fn new(rules: &Rules, width: usize, form: Form, stored: Vec<Units>) -> Self {
        let (layout, length) = (Layout::new(rules.spec()), width / Units::COUNT);
        let sharing = Sharing::new(&layout, form);
        let plane = |first: usize| {
            let row = |row: usize| -> Row {
                let units = &stored[row * length..][first..length];
                std::array::from_fn(|part| units.get(part).copied().unwrap_or(Units::ZERO))
            };
            let zones = sharing.summands.iter().map(|summands| sum(summands.rows().map(row)));
            let pairs = (0..if form == Form::Plain { 0 } else { PAIR_ROWS })
                .map(|pair| sum(parts_of_pair_row(pair).map(|part| row(sharing.first_common + part))));
            zones.chain(pairs).chain((sharing.first_common..sharing.rows).map(row)).collect()
        };
        let mut switches = stored[sharing.first_common * length..].iter().skip(GAUGE_ROWS * length);
        Self {
            rules: rules.clone(),
            layout,
            width,
            form,
            is_varied: switches.any(|&units| units != Units::ZERO),
            planes: (0..length).step_by(ROW_LENGTH).map(plane).collect(),
            stored: stored.into(),
            calibration: Calibration::default(),
            other_calibrations: Vec::new(),
        }
    }

    /// The calibration that was measured under the rules most like these.
    pub(crate) fn calibration(&self, rules: &Rules) -> Calibration {
        let own = (self.rules.switches(), self.calibration);
        let all = [&own].into_iter().chain(&self.other_calibrations);
        all.min_by_key(|(switches, _)| (*switches ^ rules.switches()).on().count()).unwrap_or(&own).1
    }

    /// A varied network keeps a calibration for each rule set, and any other has only one.
    pub(crate) fn calibrate(&mut self, rules: &Rules, calibration: Calibration) {
        if self.is_varied && rules.switches() != self.rules.switches() {
            self.other_calibrations.retain(|(switches, _)| *switches != rules.switches());
            self.other_calibrations.push((rules.switches(), calibration));
        } else {
            self.calibration = calibration;
        }
    }

    /// The rules that it was trained under.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(crate) fn uncalibrated(&self) -> Self {
        Self { calibration: Calibration::default(), other_calibrations: Vec::new(), ..self.clone() }
    }

    /// Whether it was trained for these rules, which are for its board.
    pub fn suits(&self, rules: &Rules) -> bool {
        self.is_varied || self.rules.spec().plays_like(rules.spec())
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

    pub(crate) fn is_varied(&self) -> bool {
        self.is_varied
    }

    pub(crate) fn form(&self) -> Form {
        self.form
    }

    pub(crate) fn layout(&self) -> &Layout {
        &self.layout
    }

    pub(crate) fn stored(&self) -> &[Units] {
        &self.stored
    }
}

impl std::fmt::Debug for Network {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Network").field("rules", &self.rules.name_or_string()).finish_non_exhaustive()
    }
}

fn sum(rows: impl IntoIterator<Item = Row>) -> Row {
    let mut sum = [Units::ZERO; _];
    rows.into_iter().for_each(|row| add(Baseline, &mut sum, &row));
    sum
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
