use std::fmt;
use std::str::FromStr;

use thiserror::Error;

use crate::notation::Excerpt;

/// How well an [`Engine`](crate::Engine) plays. It is read and written as `easy`, `medium`, `hard` or `max`.
///
/// Below `Max` the engine counts nodes, not time, on one thread, so it is as strong on any machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Level {
    /// For a child or a first game: it overlooks most moves, and makes no plans.
    Easy,
    /// It sees short tactics, among the half of its moves that it notices.
    Medium,
    /// It looks several moves ahead, and chooses among nearly equal ones.
    Hard,
    /// Full strength, with no chance in it.
    #[default]
    Max,
}

impl Level {
    pub(crate) const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Max];

    /// Every level, weakest first.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter()
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Max => "max",
        })
    }
}

/// Text that is not a level.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("{0} is not a level: choose easy, medium, hard or max")]
pub struct ParseLevelError(Excerpt);

impl FromStr for Level {
    type Err = ParseLevelError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_named = |level: &Self| level.to_string().eq_ignore_ascii_case(text.trim());
        Self::ALL.into_iter().find(is_named).ok_or_else(|| ParseLevelError(Excerpt::of(text)))
    }
}
