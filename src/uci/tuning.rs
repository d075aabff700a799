//! The options of a `tune` build: one for each of the search's numbers.

use super::error::CommandError;
use super::options::Setting;
use crate::notation::Excerpt;
use crate::search::{TUNABLES, Tunable};

pub(super) fn announcements() -> impl Iterator<Item = String> {
    TUNABLES.iter().map(|Tunable { name, default, range, .. }| {
        format!("{name} type spin default {default} min {} max {}", range.start(), range.end())
    })
}

/// `None` if no number has this name.
pub(super) fn setting(name: &str, value: &str) -> Option<Result<Setting<'static>, CommandError>> {
    let tunable = TUNABLES.iter().find(|tunable| tunable.name.eq_ignore_ascii_case(name))?;
    let number = value.parse().ok().filter(|number| tunable.range.contains(number));
    Some(
        number
            .map(|number| Setting::Tunable(tunable, number))
            .ok_or(CommandError::Tunable(tunable, Excerpt::of(value))),
    )
}
