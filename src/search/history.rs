//! How well each quiet move has done lately.
//!
//! A move's score is the sum of four: its own, and three for the square that it goes to. Soldiers are all alike,
//! so what one learns of a square serves the others, and a hundred squares are learned sooner than two
//! thousand moves.

use bytemuck::{cast_slice_mut, must_cast};

use crate::board::{Bitboard, Cell, Piece, Slide};
use crate::cpu::{InstructionSet, Units};

/// The largest of a move's four scores, so that their sum fits 16 bits. Updates shrink as a score nears it.
const MAX_SCORE: i32 = 8000;
/// How much faster a square learns than a move.
const SQUARE_RATE: i32 = 2;
/// The cells that a situation tells apart. On a larger board some count as one.
const CELLS: usize = 128;
const MAPS: usize = 1 + 2 * CELLS;
const PIECES: usize = 3;

/// Half a cache line of scores: a whole rank or file, on boards up to 11x11.
type Stretch = [i16; Units::COUNT / 2];

/// The maps of squares that apply at a node: the general one, the one for where the last move ended, and the
/// one for where the king stands.
#[derive(Clone, Copy, Default)]
pub(super) struct Situation([u16; 3]);

impl Situation {
    #[inline(always)]
    pub(super) fn new(last_target: Cell, king: Cell) -> Self {
        Self([0, 1 + last_target.index() % CELLS, 1 + CELLS + king.index() % CELLS].map(|map| map as u16))
    }
}

/// The scores that a thread keeps between searches. They are laid out for one width of board.
#[derive(Default)]
pub(super) struct Scores(Vec<Units>);

impl Scores {
    pub(super) fn clear(&mut self) {
        self.0.fill(Units::ZERO);
    }
}

pub(super) struct History<'a> {
    /// By piece and origin, the score of each lane.
    moves: &'a mut [Units],
    /// By map and piece, the scores of each rank's squares and then again of each file's. So the squares that a
    /// piece can reach lie in the order of its lanes.
    squares: &'a mut [Stretch],
}

impl<'a> History<'a> {
    pub(super) fn new<B: Bitboard>(scores: &'a mut Scores) -> Self {
        let moves = PIECES * stride::<B>().pow(2) * blocks::<B>();
        scores.0.resize(moves + MAPS * PIECES * stride::<B>() * blocks::<B>(), Units::ZERO);
        let (moves, squares) = scores.0.split_at_mut(moves);
        Self { moves, squares: cast_slice_mut(squares) }
    }

    /// The scores of a block of the lanes of a piece on `from`.
    #[inline(always)]
    pub(super) fn lanes<B: Bitboard>(
        &self,
        set: impl InstructionSet,
        situation: Situation,
        (piece, from): (Piece, Cell),
        block: usize,
    ) -> Units {
        let mut sum = self.moves[first_block::<B>(piece, from) + block];
        for map in situation.0 {
            let [rank, file] = lines::<B>(map, piece, from);
            let stretches = if blocks::<B>() == 1 {
                [rank, file]
            } else {
                [0, 1].map(|half| if block == 0 { rank + half } else { file + half })
            };
            sum = set.add(sum, must_cast([self.squares[stretches[0]], self.squares[stretches[1]]]));
        }
        sum
    }

    #[inline(always)]
    pub(super) fn update<B: Bitboard>(
        &mut self,
        situation: Situation,
        piece: Piece,
        slide: Slide,
        bonus: i32,
    ) {
        let nudged =
            |score: i16, bonus: i32| score + (bonus - i32::from(score) * bonus.abs() / MAX_SCORE) as i16;
        let lanes: &mut [i16] = cast_slice_mut(&mut self.moves[first_block::<B>(piece, slide.from::<B>())..]);
        let own = &mut lanes[slide.lane::<B>() as usize];
        *own = nudged(*own, bonus);
        let (to, squares) = (slide.to::<B>(), self.squares.as_flattened_mut());
        for map in situation.0 {
            let [rank, file] = lines::<B>(map, piece, to);
            let place = |line: usize, along: u32| line * size_of::<Stretch>() / 2 + along as usize;
            let score = nudged(squares[place(rank, to.file::<B>())], SQUARE_RATE * bonus);
            (squares[place(rank, to.file::<B>())], squares[place(file, to.rank::<B>())]) = (score, score);
        }
    }
}

const fn stride<B: Bitboard>() -> usize {
    B::STRIDE as usize
}

/// How many cache lines a piece's lanes take, which is also how many stretches a rank or a file does.
pub(super) const fn blocks<B: Bitboard>() -> usize {
    B::LANES as usize / Units::COUNT
}

#[inline(always)]
fn first_block<B: Bitboard>(piece: Piece, from: Cell) -> usize {
    (piece as usize * stride::<B>().pow(2) + from.index()) * blocks::<B>()
}

/// The first stretch of a cell's rank and of its file.
#[inline(always)]
fn lines<B: Bitboard>(map: u16, piece: Piece, cell: Cell) -> [usize; 2] {
    let first = (usize::from(map) * PIECES + piece as usize) * 2 * stride::<B>();
    let (rank, file) = (cell.rank::<B>() as usize, stride::<B>() + cell.file::<B>() as usize);
    [(first + rank) * blocks::<B>(), (first + file) * blocks::<B>()]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Narrow, Wide};
    use crate::cpu::Baseline;

    fn a_move_teaches_others_to_its_square<B: Bitboard>() {
        let mut scores = Scores::default();
        let mut history = History::new::<B>(&mut scores);
        let slide = |text: &str| Slide::of::<B>(text.parse().unwrap());
        let situation = |text| Situation::new(slide(text).from::<B>(), slide(text).to::<B>());
        let (here, elsewhere) = (situation("a2a3"), situation("b2b3"));
        history.update::<B>(here, Piece::Attacker, slide("c1c9"), 100);
        let score = |history: &History<'_>, situation, piece, text| {
            let (from, lane) = (slide(text).from::<B>(), slide(text).lane::<B>() as usize);
            history.lanes::<B>(Baseline, situation, (piece, from), lane / Units::COUNT).0[lane % Units::COUNT]
        };
        let moves = ["c1c9", "c11c9", "k9c9", "c1c8"];
        assert_eq!(moves.map(|text| score(&history, here, Piece::Attacker, text)), [700, 600, 600, 0]);
        assert_eq!(score(&history, elsewhere, Piece::Attacker, "k9c9"), 200);
        assert_eq!(score(&history, here, Piece::King, "c1c9"), 0);
        (0..1000).for_each(|_| history.update::<B>(here, Piece::Attacker, slide("c1c9"), -1000));
        assert!((-32_000..-31_900).contains(&score(&history, here, Piece::Attacker, "c1c9")));
    }

    #[test]
    fn a_move_teaches_others_to_its_square_on_both_widths() {
        a_move_teaches_others_to_its_square::<Narrow>();
        a_move_teaches_others_to_its_square::<Wide>();
    }
}
