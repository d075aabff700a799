//! A network's file: a header that describes it, and one frame of little-endian `i16` weights, row by row.

use std::io::BufRead;
use std::path::Path;

use bytemuck::cast_slice_mut;
use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::{GAUGE_ROWS, Layout, MAX_WIDTH, Network, OUTPUT_ONE};
use crate::cpu::{UNIT_ONE, Units};
use crate::eval::Calibration;
use crate::frames::{self, Format, FrameError, push_frame};
use crate::notation::RulesError;
use crate::rules::Rules;

pub(super) const FORMAT: Format = Format { kind: "network", version: 2 };
/// Version 1 never has this input, and is otherwise the same.
const GAUGES_INPUT: &str = "gauges";

/// Why a network cannot be used. Each message is a clause about "it".
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum NetworkError {
    /// The file cannot be read, or is not a whole network file.
    #[error(transparent)]
    File(#[from] FrameError),
    /// The rules in its header cannot be read.
    #[error("its rules are not valid: {0}")]
    Rules(RulesError),
    /// It has this unusable number of hidden units.
    #[error("it has {0} hidden units, and this release takes a multiple of 32 up to {MAX_WIDTH}")]
    Width(usize),
    /// It was made by a later release, or by another program.
    #[error("it has an architecture that this release does not know")]
    Architecture,
    /// The scale of its scores is out of range.
    #[error("its calibration is out of range")]
    Calibration,
    /// It is for another board than the rules'.
    #[error("it is for a board of {own}x{own}, and these rules are for {wanted}x{wanted}")]
    OtherBoard {
        /// The side of its own board.
        own: u8,
        /// The side of the rules' board.
        wanted: u8,
    },
    /// It was supplied as a built-in network, and its rules have none.
    #[error("it is not one of the built-in networks")]
    NotBuiltIn,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Header {
    pub rules: String,
    pub architecture: Architecture,
    calibration: Calibration,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Architecture {
    king_zones: usize,
    inputs: Vec<String>,
    pub width: usize,
    activation: String,
    unit_one: i16,
    output_one: i16,
}

impl Architecture {
    fn of(layout: &Layout, width: usize, has_gauges: bool) -> Self {
        let inputs = ["turn", "soldiers", "sight"].into_iter().chain(has_gauges.then_some(GAUGES_INPUT));
        Self {
            king_zones: layout.zones().len(),
            inputs: inputs.map(String::from).collect(),
            width,
            activation: "squared clipped ReLU".into(),
            unit_one: UNIT_ONE,
            output_one: OUTPUT_ONE,
        }
    }

    fn has_gauges(&self) -> bool {
        self.inputs.iter().any(|input| input == GAUGES_INPUT)
    }

    pub(super) fn rows(&self, layout: &Layout) -> usize {
        layout.rows() - if self.has_gauges() { 0 } else { GAUGE_ROWS }
    }
}

impl Network {
    /// Reads the contents of a network's file.
    ///
    /// # Errors
    /// If they are damaged, or are not a network that this release can use.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        Self::read(bytes)
    }

    /// Reads a network's file.
    ///
    /// # Errors
    /// If it cannot be read, or as for [`from_bytes`](Self::from_bytes).
    pub fn open(path: &Path) -> Result<Self, NetworkError> {
        Self::read(frames::open(path).map_err(FrameError::Io)?)
    }

    pub(crate) fn read(input: impl BufRead) -> Result<Self, NetworkError> {
        let (Header { rules, architecture, calibration }, frames) = FORMAT.open(input)?;
        let rules: Rules = rules.parse().map_err(NetworkError::Rules)?;
        let (layout, width) = (Layout::new(rules.spec()), architecture.width);
        if !Self::is_valid_width(width) {
            return Err(NetworkError::Width(width));
        }
        if architecture != Architecture::of(&layout, width, architecture.has_gauges()) {
            return Err(NetworkError::Architecture);
        }
        if !calibration.is_valid() {
            return Err(NetworkError::Calibration);
        }
        let bytes = frames.last(architecture.rows(&layout) * width * size_of::<i16>())?;
        let mut weights = vec![Units::ZERO; bytes.len() / size_of::<Units>()];
        for (weight, &bytes) in cast_slice_mut(&mut weights).iter_mut().zip(bytes.as_chunks().0) {
            *weight = i16::from_le_bytes(bytes);
        }
        Ok(Self { calibration, ..Self::new(&rules, width, &weights) })
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let architecture = Architecture::of(&self.layout, self.width(), self.has_gauges());
        let mut bytes = FORMAT.begin(&Header {
            rules: self.rules.to_string(),
            architecture,
            calibration: self.calibration,
        });
        push_frame(&mut bytes, &self.weight_bytes());
        bytes
    }

    /// Tells networks apart, whatever their calibration.
    pub(crate) fn fingerprint(&self) -> u32 {
        crc32fast::hash(&self.weight_bytes())
    }

    fn weight_bytes(&self) -> Vec<u8> {
        self.weights().flat_map(|units| units.0).flat_map(i16::to_le_bytes).collect()
    }
}
