use std::fmt;

/// What a square is under some rules. [`Rules::explanation`](crate::Rules::explanation) says what each kind does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SquareKind {
    /// An ordinary square.
    Plain,
    /// The king's seat, which is usually the centre.
    Throne,
    /// A corner that the rules make special.
    Corner,
    /// Part of a camp of the attackers.
    AttackerCamp,
    /// Part of a camp of the defenders.
    DefenderCamp,
}

impl SquareKind {
    /// All but `Plain`, in the order in which they claim a square that is listed twice.
    pub(crate) const SPECIAL: [Self; 4] =
        [Self::Throne, Self::Corner, Self::AttackerCamp, Self::DefenderCamp];
    pub(crate) const COUNT: usize = 1 + Self::SPECIAL.len();

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Throne => "throne",
            Self::Corner => "corner",
            Self::AttackerCamp => "attackers-camp",
            Self::DefenderCamp => "defenders-camp",
        }
    }
}

/// `plain`, `throne`, `corner`, `attackers-camp` or `defenders-camp`.
impl fmt::Display for SquareKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
