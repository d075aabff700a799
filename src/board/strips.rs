//! A set of squares as one word for each strip: each rank and each file. That is how a single piece sees the
//! board, and it lets one vector operation slide along every strip at once.

use std::fmt::Debug;

use super::{Cell, Lanes, MAX_SIZE};

pub(crate) trait Strips: Copy + Debug + Send + Sync {
    const EMPTY: Self;
    /// The first of the lanes that run along a file.
    const HALF: u32;

    fn toggle(&mut self, cell: Cell);

    /// The lanes of the square on this file and rank that are in the set.
    fn lanes_at(&self, file: u8, rank: u8) -> Lanes;

    /// How many slides lead from `movers` over the `crosses` that are not in this set, to `stops`.
    fn count_slides(&self, movers: &Self, crosses: &Self, stops: &Self) -> u32;

    #[inline(always)]
    fn of(cells: impl Iterator<Item = Cell>) -> Self {
        let mut strips = Self::EMPTY;
        for cell in cells {
            strips.toggle(cell);
        }
        strips
    }
}

/// The body of [`Strips::count_slides`], for strips of `$length` squares in an array of any word.
macro_rules! count_slides {
    ($word:ty, $length:expr, $occupied:expr, $movers:expr, $crosses:expr, $stops:expr) => {{
        let mut count: $word = 0;
        for strip in 0..$occupied.len() {
            let (movers, mut open) = ($movers[strip], $crosses[strip] & !$occupied[strip]);
            let forward = (open.wrapping_add(movers << 1 & open) ^ open) & open;
            let mut backward = movers >> 1 & open;
            let mut steps = 1;
            while steps < $length - 1 {
                backward |= backward >> steps & open;
                open &= open >> steps;
                steps *= 2;
            }
            count = count
                .wrapping_add((forward & $stops[strip]).count_ones() as $word)
                .wrapping_add((backward & $stops[strip]).count_ones() as $word);
        }
        u32::from(count)
    }};
}

const SHORT_HALF: usize = 16;

/// For a grid of up to 15 by 15: the ranks, then from the middle the files. They are one cache line, which one vector
/// operation updates.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(crate) struct ShortStrips<const STRIDE: usize>([u16; 2 * SHORT_HALF]);

impl<const STRIDE: usize> ShortStrips<STRIDE> {
    const BY_CELL: &[Self; 256] = &{
        let mut strips = [Self::EMPTY; _];
        let mut cell = 0;
        while cell < STRIDE * STRIDE {
            let (file, rank) = (cell % STRIDE, cell / STRIDE);
            strips[cell].0[rank] = 1 << file;
            strips[cell].0[SHORT_HALF + file] = 1 << rank;
            cell += 1;
        }
        strips
    };
}

impl<const STRIDE: usize> Strips for ShortStrips<STRIDE> {
    const EMPTY: Self = Self([0; _]);
    const HALF: u32 = SHORT_HALF as u32;

    #[inline(always)]
    fn toggle(&mut self, cell: Cell) {
        let bits = &Self::BY_CELL[cell.index() % Self::BY_CELL.len()];
        for strip in 0..2 * SHORT_HALF {
            self.0[strip] ^= bits.0[strip];
        }
    }

    #[inline(always)]
    fn lanes_at(&self, file: u8, rank: u8) -> Lanes {
        let along_rank = self.0[usize::from(rank) % SHORT_HALF];
        let along_file = self.0[SHORT_HALF + usize::from(file) % SHORT_HALF];
        Lanes(u64::from(along_rank) | u64::from(along_file) << Self::HALF)
    }

    #[inline(always)]
    fn count_slides(&self, movers: &Self, crosses: &Self, stops: &Self) -> u32 {
        count_slides!(u16, STRIDE, self.0, movers.0, crosses.0, stops.0)
    }
}

const LONG_STRIDE: usize = MAX_SIZE as usize;

/// For the largest grid: the ranks, then the files, padded to whole vectors.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LongStrips([u32; (2 * LONG_STRIDE).next_multiple_of(8)]);

impl Strips for LongStrips {
    const EMPTY: Self = Self([0; _]);
    const HALF: u32 = 32;

    #[inline(always)]
    fn toggle(&mut self, cell: Cell) {
        let (file, rank) = (cell.index() % LONG_STRIDE, cell.index() / LONG_STRIDE);
        self.0[rank] ^= 1 << file;
        self.0[LONG_STRIDE + file] ^= 1 << rank;
    }

    #[inline(always)]
    fn lanes_at(&self, file: u8, rank: u8) -> Lanes {
        let (along_rank, along_file) = (self.0[usize::from(rank)], self.0[LONG_STRIDE + usize::from(file)]);
        Lanes(u64::from(along_rank) | u64::from(along_file) << Self::HALF)
    }

    #[inline(always)]
    fn count_slides(&self, movers: &Self, crosses: &Self, stops: &Self) -> u32 {
        count_slides!(u32, LONG_STRIDE, self.0, movers.0, crosses.0, stops.0)
    }
}
