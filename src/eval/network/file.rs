//! A network's file: a header that describes it, and its stored rows. `docs/training.md` has the format.

use std::io::BufRead;
use std::path::Path;

use bytemuck::{cast_slice, cast_slice_mut};
use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::{Form, Layout, MAX_WIDTH, Network, OUTPUT_ONE, Sharing};
use crate::cpu::{UNIT_ONE, Units};
use crate::eval::Calibration;
use crate::frames::{self, FileFormat, FrameError, Frames, push_frame};
use crate::notation::RulesError;
use crate::rules::{Rules, Switches};

pub(super) const FORMAT: FileFormat = FileFormat { kind: "network", version: 2 };
/// A weight that does not fit a byte: its index, and its value.
const LARGE_WEIGHT_BYTES: usize = 6;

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
    /// It was supplied as a built-in network, and is none.
    #[error("it is not one of the built-in networks")]
    NotBuiltIn,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Header {
    pub rules: String,
    pub architecture: Architecture,
    calibration: Calibration,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    other_calibrations: Vec<(Switches, Calibration)>,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Architecture {
    king_zones: usize,
    inputs: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    sharing: Option<String>,
    pub width: usize,
    activation: String,
    unit_one: i16,
    output_one: i16,
}

impl Architecture {
    fn of(layout: &Layout, width: usize, form: Form) -> Self {
        let (inputs, sharing): (&[_], _) = match form {
            Form::Plain => (&["turn", "soldiers", "sight"], None),
            Form::Full => (&["turn", "soldiers", "sight", "gauges", "switches"], Some("full")),
            Form::Lean => (&["turn", "soldiers", "sight", "gauges", "switches"], Some("lean")),
        };
        Self {
            king_zones: layout.zones().len(),
            inputs: inputs
                .iter()
                .copied()
                .chain(layout.has_officers().then_some("officers"))
                .map(String::from)
                .collect(),
            sharing: sharing.map(String::from),
            width,
            activation: "squared clipped ReLU".into(),
            unit_one: UNIT_ONE,
            output_one: OUTPUT_ONE,
        }
    }

    pub(super) fn form(&self, layout: &Layout) -> Option<Form> {
        [Form::Plain, Form::Full, Form::Lean]
            .into_iter()
            .find(|&form| *self == Self::of(layout, self.width, form))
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
        let (Header { rules, architecture, calibration, other_calibrations }, frames) = FORMAT.open(input)?;
        let rules: Rules = rules.parse().map_err(NetworkError::Rules)?;
        let (layout, width) = (Layout::new(rules.spec()), architecture.width);
        if !Self::is_valid_width(width) {
            return Err(NetworkError::Width(width));
        }
        let form = architecture.form(&layout).ok_or(NetworkError::Architecture)?;
        if !calibration.is_valid() || other_calibrations.iter().any(|(_, other)| !other.is_valid()) {
            return Err(NetworkError::Calibration);
        }
        let mut stored = vec![Units::ZERO; Sharing::new(&layout, form).rows * width / Units::COUNT];
        let read_weights = if frames.version == 1 { read_words } else { read_bytes };
        read_weights(frames, cast_slice_mut(&mut stored))?;
        Ok(Self { calibration, other_calibrations, ..Self::new(&rules, width, form, stored) })
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = FORMAT.begin(&Header {
            rules: self.rules.to_string(),
            architecture: Architecture::of(&self.layout, self.width, self.form),
            calibration: self.calibration,
            other_calibrations: self.other_calibrations.clone(),
        });
        let (mut small, mut large) = (Vec::new(), Vec::new());
        for (index, &weight) in (0_u32..).zip(self.weights()) {
            small.push(i8::try_from(weight).unwrap_or_else(|_| {
                large.extend(index.to_le_bytes().into_iter().chain(weight.to_le_bytes()));
                0
            }));
        }
        push_frame(&mut bytes, cast_slice(&small));
        push_frame(&mut bytes, &large);
        bytes
    }

    /// Tells networks apart, whatever their calibration.
    pub(crate) fn fingerprint(&self) -> u32 {
        crc32fast::hash(&self.weights().iter().flat_map(|weight| weight.to_le_bytes()).collect::<Vec<_>>())
    }

    fn weights(&self) -> &[i16] {
        cast_slice(&self.stored)
    }
}

/// Version 1 has two bytes for each weight.
fn read_words(frames: Frames<impl BufRead>, weights: &mut [i16]) -> Result<(), FrameError> {
    let bytes = frames.last(size_of_val(weights))?;
    for (weight, &bytes) in weights.iter_mut().zip(bytes.as_chunks().0) {
        *weight = i16::from_le_bytes(bytes);
    }
    Ok(())
}

/// A byte for each weight, and then a list of the few that are larger.
fn read_bytes(mut frames: Frames<impl BufRead>, weights: &mut [i16]) -> Result<(), FrameError> {
    let damage = FrameError::Damaged(frames.position());
    let small = frames.expect(weights.len())?;
    let large = frames.expect(weights.len() * LARGE_WEIGHT_BYTES)?;
    frames.finish()?;
    let (large, rest) = large.as_chunks::<LARGE_WEIGHT_BYTES>();
    if small.len() < weights.len() || !rest.is_empty() {
        return Err(damage);
    }
    for (weight, &byte) in weights.iter_mut().zip(&small) {
        *weight = byte.cast_signed().into();
    }
    for &[index @ .., low, high] in large {
        let Some(weight) = weights.get_mut(u32::from_le_bytes(index) as usize) else { return Err(damage) };
        *weight = i16::from_le_bytes([low, high]);
    }
    Ok(())
}
