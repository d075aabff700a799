use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use bytemuck::{Pod, must_cast};

use super::{Cell, Slide, Square, Strips};
use crate::cpu::{CpuTier, InstructionSet, Ways, WithInstructionSet};

/// A way along a rank or a file. North is towards the higher ranks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    East,
    West,
    North,
    South,
}

impl Direction {
    pub(crate) const ALL: [Self; 4] = [Self::East, Self::West, Self::North, Self::South];

    #[inline(always)]
    pub(crate) fn reverse(self) -> Self {
        match self {
            Self::East => Self::West,
            Self::West => Self::East,
            Self::North => Self::South,
            Self::South => Self::North,
        }
    }
}

/// A set of squares on a grid of `STRIDE` by `STRIDE`. A smaller board fills the grid's lower left corner.
///
/// Steps and `!` may set bits outside the board; callers mask them off with a set that lies inside it.
pub(crate) trait Bitboard:
    Copy
    + Debug
    + Eq
    + Hash
    + Send
    + Sync
    + 'static
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + BitAndAssign
    + BitOrAssign
    + BitXorAssign
{
    const STRIDE: u32;
    /// The first of the lanes that run along a file.
    const HALF: u32 = Self::Strips::HALF;
    const LANES: u32 = 2 * Self::HALF;
    const EMPTY: Self;
    const FIRST_FILE: Self;
    const LAST_FILE: Self;
    const NO_OFFICERS: Self::Officers;
    /// Whether a game on this bitboard may have officers, jumps and chains. Code for them is compiled into no other.
    const IS_SPECIAL: bool = size_of::<Self::Officers>() > 0;

    type Strips: Strips;
    /// A position's room for the officers' squares: an array of one set, or of none.
    type Officers: Copy + Debug + Send + Sync + AsRef<[Self]> + AsMut<[Self]>;

    fn bit(cell: Cell) -> Self;
    fn contains(self, cell: Cell) -> bool;
    /// [`contains`](Self::contains) for many cells, in a loop that has other work for the vector units.
    fn lookup(self) -> impl Fn(Cell) -> bool;
    fn len(self) -> u32;
    /// The lowest cell of a set that is not empty.
    fn first(self) -> Cell;
    /// The highest cell of a set that is not empty.
    fn last(self) -> Cell;
    /// The set's words, lowest first.
    fn words(self) -> impl IntoIterator<Item = u64>;
    fn shift_up(self, bits: u32) -> Self;
    fn shift_down(self, bits: u32) -> Self;
    fn wrapping_add(self, other: Self) -> Self;

    /// The [`slides`](Self::slides) of four sets over the same squares.
    fn slides_of_each(set: impl InstructionSet, seeds: [Self; 4], open: Self) -> [Self; 4];

    fn target(slide: Slide) -> Cell;

    /// Runs a work with the best instructions that are worth a copy of the code at this width.
    fn dispatch<Work: WithInstructionSet>(tier: CpuTier, work: Work) -> Work::Output;

    #[inline(never)]
    fn from_squares(squares: impl IntoIterator<Item = Square>) -> Self {
        squares.into_iter().fold(Self::EMPTY, |set, square| set | Self::bit(Cell::of::<Self>(square)))
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    #[inline(always)]
    fn intersects(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    fn cells(mut self) -> impl Iterator<Item = Cell> {
        std::iter::from_fn(
            #[inline(always)]
            move || {
                if self.is_empty() {
                    return None;
                }
                let cell = self.first();
                self ^= Self::bit(cell);
                Some(cell)
            },
        )
    }

    /// Quicker than [`cells`](Self::cells) over many cells, since it works on one word at a time.
    #[inline(always)]
    fn for_each_cell(self, mut visit: impl FnMut(Cell)) {
        for (first, mut word) in (0..).step_by(64).zip(self.words()) {
            while word != 0 {
                visit(Cell(first + word.trailing_zeros() as u16));
                word &= word - 1;
            }
        }
    }

    /// Every square moved `steps` along, wrapping from one rank into the next.
    #[inline(always)]
    fn shifted(self, direction: Direction, steps: u32) -> Self {
        match direction {
            Direction::East => self.shift_up(steps),
            Direction::West => self.shift_down(steps),
            Direction::North => self.shift_up(steps * Self::STRIDE),
            Direction::South => self.shift_down(steps * Self::STRIDE),
        }
    }

    /// Without the file that a step in this direction reaches only by wrapping.
    #[inline(always)]
    fn without_wrap(self, direction: Direction) -> Self {
        match direction {
            Direction::East => self & !Self::FIRST_FILE,
            Direction::West => self & !Self::LAST_FILE,
            Direction::North | Direction::South => self,
        }
    }

    #[inline(always)]
    fn step(self, direction: Direction) -> Self {
        self.shifted(direction, 1).without_wrap(direction)
    }

    /// The squares orthogonally next to any of these.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn neighbours(self) -> Self {
        self.step(Direction::East)
            | self.step(Direction::West)
            | self.step(Direction::North)
            | self.step(Direction::South)
    }

    /// These squares and their `open` neighbours. Masking `open`, and not each step, keeps a series of these short.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn spread(self, open: Self) -> Self {
        let east = self.shifted(Direction::East, 1) & open.without_wrap(Direction::East);
        let west = self.shifted(Direction::West, 1) & open.without_wrap(Direction::West);
        (self | east | west) | (self.shifted(Direction::North, 1) | self.shifted(Direction::South, 1)) & open
    }

    /// The squares that pieces here reach by sliding one way over `open` squares.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn slide(self, direction: Direction, open: Self) -> Self {
        let mut open = open.without_wrap(direction);
        let mut reached = self.shifted(direction, 1) & open;
        if direction == Direction::East {
            // A carry runs through each stretch of open squares at once. A stretch may hold several seeds.
            return ((open.wrapping_add(reached) ^ open) | reached) & open;
        }
        // Kogge-Stone: each round doubles the distance covered, but the last, which adds the two squares left.
        let mut pairs = open;
        let mut steps = 1;
        while steps < Self::STRIDE - 3 {
            reached |= reached.shifted(direction, steps) & open;
            open &= open.shifted(direction, steps);
            if steps == 1 {
                pairs = open;
            }
            steps *= 2;
        }
        reached |= reached.shifted(direction, 2) & pairs;
        reached
    }

    /// The squares that pieces here reach by one slide over `open` squares.
    #[inline(always)]
    fn slides(self, open: Self) -> Self {
        self.slide(Direction::East, open)
            | self.slide(Direction::West, open)
            | self.slide(Direction::North, open)
            | self.slide(Direction::South, open)
    }

    /// These squares and all that steps over `open` squares join to them, or `None` as soon as that meets `alarm`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn flood_unless(mut self, open: Self, alarm: Self) -> Option<Self> {
        loop {
            let grown = self.spread(open);
            let grown = grown | grown.slide(Direction::East, open);
            if grown.intersects(alarm) {
                return None;
            }
            if grown == self {
                return Some(self);
            }
            self = grown;
        }
    }
}

/// [`Bitboard::slides_of_each`] for a type that is `WORDS` words.
#[inline(always)]
pub(super) fn slides_of_each<B: Bitboard + Pod, const WORDS: usize>(
    set: impl InstructionSet,
    seeds: [B; 4],
    open: B,
) -> [B; 4] {
    let ways = Ways {
        stride: B::STRIDE as i32,
        east: must_cast(open.without_wrap(Direction::East)),
        west: must_cast(open.without_wrap(Direction::West)),
        upright: must_cast(open),
    };
    match set.slide_boards::<WORDS>(must_cast(seeds), ways) {
        Some(reached) => must_cast(reached),
        None => [seeds[0].slides(open), seeds[1].slides(open), seeds[2].slides(open), seeds[3].slides(open)],
    }
}

/// Implements `&`, `|`, `^` and their assigning forms from a function that applies an operator to two sets.
macro_rules! bit_operators {
    ($generics:tt, $set:ty, |$left:ident, $right:ident, $operator:ident| $apply:expr) => {
        bit_operators!($generics, $set, BitAnd::bitand, BitAndAssign::bitand_assign, $left, $right, $operator, $apply);
        bit_operators!($generics, $set, BitOr::bitor, BitOrAssign::bitor_assign, $left, $right, $operator, $apply);
        bit_operators!($generics, $set, BitXor::bitxor, BitXorAssign::bitxor_assign, $left, $right, $operator, $apply);
    };
    (
        [$($generics:tt)*], $set:ty, $pure:ident::$method:ident, $assigning:ident::$assign:ident,
        $left:ident, $right:ident, $operator:ident, $apply:expr
    ) => {
        impl<$($generics)*> std::ops::$pure for $set {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $right: Self) -> Self {
                let ($left, $operator) = (self, std::ops::$pure::$method);
                $apply
            }
        }

        impl<$($generics)*> std::ops::$assigning for $set {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = std::ops::$pure::$method(*self, other);
            }
        }
    };
}
pub(super) use bit_operators;

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::board::{Medium, Narrow, Wide};

    fn slides_match_single_steps<B: Bitboard>() {
        let mut rng = StdRng::seed_from_u64(1);
        let mut random_set =
            |share| B::from_squares(Square::all(B::STRIDE as u8).filter(|_| rng.random_bool(share)));
        for round in 0..300 {
            let (pieces, open) = (random_set(0.05), random_set(if round % 3 == 0 { 1.0 } else { 0.85 }));
            for direction in Direction::ALL {
                let mut expected = B::EMPTY;
                for _ in 0..B::STRIDE {
                    expected |= (pieces | expected).step(direction) & open;
                }
                assert_eq!(pieces.slide(direction, open), expected, "{direction:?}");
            }
        }
    }

    #[test]
    fn a_slide_is_a_run_of_steps() {
        slides_match_single_steps::<Narrow>();
        slides_match_single_steps::<Medium>();
        slides_match_single_steps::<Wide>();
    }

    struct SlidesOfEach<B>([B; 4], B);

    impl<B: Bitboard> WithInstructionSet for SlidesOfEach<B> {
        type Output = [B; 4];

        fn run<I: InstructionSet>(self, set: I) -> [B; 4] {
            B::slides_of_each(set, self.0, self.1)
        }
    }

    fn four_sets_slide_as_each_does_alone<B: Bitboard>() {
        let mut rng = StdRng::seed_from_u64(2);
        let mut random_set =
            |share| B::from_squares(Square::all(B::STRIDE as u8).filter(|_| rng.random_bool(share)));
        for square in Square::all(B::STRIDE as u8) {
            for share in [1.0, 0.9, 0.6] {
                let seeds = [B::from_squares([square]), random_set(0.01), random_set(0.05), random_set(0.2)];
                let open = random_set(share);
                for tier in CpuTier::ALL {
                    let reached = B::dispatch(tier, SlidesOfEach(seeds, open));
                    assert_eq!(reached, seeds.map(|seeds| seeds.slides(open)), "{square} on {tier}");
                }
            }
        }
    }

    #[test]
    fn every_tier_slides_four_sets_across_the_words() {
        four_sets_slide_as_each_does_alone::<Narrow>();
        four_sets_slide_as_each_does_alone::<Medium>();
        four_sets_slide_as_each_does_alone::<Wide>();
    }

    fn neighbours_are_one_square_away<B: Bitboard>() {
        let squares = || Square::all(B::STRIDE as u8);
        for centre in squares() {
            let is_next =
                |s: &Square| s.file().abs_diff(centre.file()) + s.rank().abs_diff(centre.rank()) == 1;
            let found = B::from_squares([centre]).neighbours() & B::from_squares(squares());
            let found: Vec<_> = found.cells().map(Cell::square::<B>).collect();
            assert_eq!(found, squares().filter(is_next).collect::<Vec<_>>());
        }
    }

    #[test]
    fn steps_do_not_wrap() {
        neighbours_are_one_square_away::<Narrow>();
        neighbours_are_one_square_away::<Medium>();
        neighbours_are_one_square_away::<Wide>();
    }
}
