use super::Square;

/// One of the eight ways to lay a square board on itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Symmetry(u8);

impl Symmetry {
    pub(crate) const COUNT: usize = 8;
    /// The first moves nothing.
    pub(crate) const ALL: [Self; Self::COUNT] =
        [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }

    pub(crate) fn swaps_axes(self) -> bool {
        self.0 & 4 != 0
    }

    pub(crate) fn apply(self, size: u8, square: Square) -> Square {
        let mirror = |bit: u8, place: u8| if self.0 & bit == 0 { place } else { size - 1 - place };
        let (file, rank) = (mirror(1, square.file()), mirror(2, square.rank()));
        if self.swaps_axes() { Square::at(rank, file) } else { Square::at(file, rank) }
    }
}
