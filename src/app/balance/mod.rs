//! Whether a rule set is fair, from the engine's games against itself. `docs/balance.md` is the manual.
//!
//! A [`Study`] plays a [`Series`] for each [`Subject`] at each strength. Every figure is computed from its games.

mod figures;
mod openings;
mod page;
mod series;
mod study;

pub(crate) use figures::{Figures, Share, Trend};
use series::Series;
pub(crate) use study::{Study, StudyPlan, Subject};
