//! Analysis of positions and games in bulk. `docs/analysis.md` is the manual.
//!
//! The [`Workers`] make an appraisal of each position. An [`Analysis`] holds those of one game or position,
//! judges each move by the appraisals on either side of it, and is written in any of the formats.

mod annotation;
mod appraisal;
mod json;
mod judgement;
mod page;
mod positions;
mod review;
mod table;
mod wording;
mod workers;

pub(crate) use page::{PAGE_END, page_start};
pub(crate) use review::{Analysis, Origin, Scope};
pub(crate) use workers::{Pending, Workers};

/// Of the JSON, the page, and the comments in an annotated record.
const VERSION: u32 = 1;
