//! The hand-written evaluation: a weighted sum of terms that are counted from the rule set's masks.

mod features;
mod formula;
mod terms;
#[cfg(test)]
mod tests;
mod weights;

pub(crate) use formula::{Formula, Placement};
pub(crate) use terms::Term;
#[cfg(feature = "tune")]
pub(crate) use terms::WEIGHT_COUNT;
