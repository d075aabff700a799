use crate::board::Square;
use crate::rules::Spec;

/// One of the eight ways to lay a square board on itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Symmetry(u8);

impl Symmetry {
    pub(super) const COUNT: usize = 8;
    pub(super) const ALL: [Self; Self::COUNT] =
        [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    /// Those that leave the special squares as they are. The first moves nothing.
    pub(super) fn all_of(spec: &Spec) -> Vec<Self> {
        let keeps_zones = |symmetry: &Self| {
            Square::all(spec.size)
                .all(|square| spec.kind_of(square) == spec.kind_of(symmetry.apply(spec.size, square)))
        };
        Self::ALL.into_iter().filter(keeps_zones).collect()
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }

    pub(super) fn swaps_axes(self) -> bool {
        self.0 & 4 != 0
    }

    pub(super) fn apply(self, size: u8, square: Square) -> Square {
        let mirror = |bit: u8, line: u8| if self.0 & bit == 0 { line } else { size - 1 - line };
        let (file, rank) = (mirror(1, square.file()), mirror(2, square.rank()));
        if self.swaps_axes() { Square::at(rank, file) } else { Square::at(file, rank) }
    }
}
