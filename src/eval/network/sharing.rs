//! How a network's rows are stored. A zone's row is the sum of three: its own, one that all zones share, and one
//! shared by all inputs that stand alike to the king. So a rare zone learns from the others, and the own rows are
//! small numbers, or are left out.

use super::layout::{COMMON_ROWS, Input, Layout};
use crate::board::{Side, Square};
use crate::rules::FastMap;

/// Which rows a network has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// The zones' own and no others, as in version 1 of the file.
    Plain,
    Full,
    /// A zone has its own rows only for the turn and the output. On a large board the rest would take megabytes.
    Lean,
}

/// The stored rows that add up to one row of a zone.
#[derive(Clone, Copy)]
pub(crate) struct Summands {
    pub input: Input,
    pub own: Option<usize>,
    pub shared: Option<[usize; 2]>,
}

/// The stored rows are the own ones, the shared ones, and then the [common](COMMON_ROWS) ones.
pub(crate) struct Sharing {
    /// For each row of each zone.
    pub summands: Vec<Summands>,
    pub first_shared: usize,
    pub first_common: usize,
    pub rows: usize,
}

impl Sharing {
    pub(crate) fn new(layout: &Layout, form: Form) -> Self {
        let has_own = |input: &Input| match input {
            Input::Output(_) | Input::Turn(_) => true,
            Input::Soldier(..) | Input::Sight { .. } => form != Form::Lean,
            // The few officers would not pay for doubling the file.
            Input::Officer(..) => form == Form::Plain,
        };
        let first_shared = layout.zones().len() * layout.inputs().filter(has_own).count();
        let first_relative = first_shared + layout.rows_in_zone();
        let (mut owns, mut relatives, mut summands) = (0.., FastMap::default(), Vec::new());
        for &king in layout.zones() {
            for (shared, input) in (first_shared..).zip(layout.inputs()) {
                let next = first_relative + relatives.len();
                let shared = (form != Form::Plain)
                    .then(|| [shared, *relatives.entry(Relative::of(input, king)).or_insert(next)]);
                summands.push(Summands {
                    input,
                    own: has_own(&input).then(|| owns.next()).flatten(),
                    shared,
                });
            }
        }
        let (first_common, common) = match form {
            Form::Plain => (first_shared, 0),
            Form::Full | Form::Lean => (first_relative + relatives.len(), COMMON_ROWS),
        };
        Self { summands, first_shared, first_common, rows: first_common + common }
    }
}

impl Summands {
    pub(crate) fn rows(self) -> impl Iterator<Item = usize> {
        self.own.into_iter().chain(self.shared.into_iter().flatten())
    }
}

/// An input as the king sees it.
#[derive(PartialEq, Eq, Hash)]
enum Relative {
    Output,
    Turn(Side),
    Soldier(Side, [i16; 2]),
    Sight(u8, Option<Side>),
    Officer(Side, [i16; 2]),
}

impl Relative {
    fn of(input: Input, king: Square) -> Self {
        let offset = |place: u8, own: u8| i16::from(place) - i16::from(own);
        let offsets = |at: Square| [offset(at.file(), king.file()), offset(at.rank(), king.rank())];
        match input {
            Input::Output(_) => Self::Output,
            Input::Turn(side) => Self::Turn(side),
            Input::Soldier(side, at) => Self::Soldier(side, offsets(at)),
            Input::Officer(side, at) => Self::Officer(side, offsets(at)),
            Input::Sight { is_along_file, place, soldier } => {
                Self::Sight(place.abs_diff(if is_along_file { king.rank() } else { king.file() }), soldier)
            }
        }
    }
}
