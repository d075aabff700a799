//! How well each quiet move has done lately.
//!
//! A move's score is the sum of four: its own, and three for the square that it goes to. Soldiers are all alike,
//! so what one learns of a square serves the others, and a hundred squares are learned sooner than two
//! thousand moves.

use bytemuck::{cast_slice_mut, must_cast};

use super::parameters::SQUARE_RATE;
use crate::board::{Bitboard, Cell, Role, Slide};
use crate::cpu::{InstructionSet, Units};

/// The largest of a move's four scores, so that their sum fits 16 bits. Updates shrink as a score nears it.
const MAX_SCORE: i32 = 8000;
/// The cells that a situation tells apart. On a larger board some count as one.
const CELLS: usize = 128;
const MAPS: usize = 1 + 2 * CELLS;
const PIECES: usize = 3;

/// Half a cache line of scores: a whole rank or file, on boards up to 11x11.
type Stretch = [i16; STRETCH];
const STRETCH: usize = Units::COUNT / 2;

/// A map's stretches, and whatever follows them up to a length that no `u8` can overrun.
type Map = [Stretch; 256];

/// The maps of squares that apply at a node, beside the general one: the one for where the last move ended, and
/// the one for where the king stands. Each is given by its first stretch.
#[derive(Clone, Copy, Default)]
pub(super) struct Situation([u16; 2]);

impl Situation {
    #[inline(always)]
    pub(super) fn new<B: Bitboard>(last_target: Cell, king: Cell) -> Self {
        let first = |map: usize| (map * map_length::<B>()) as u16;
        Self([first(1 + last_target.index() % CELLS), first(1 + CELLS + king.index() % CELLS)])
    }

    #[inline(always)]
    fn maps(self) -> [usize; 3] {
        [0, self.0[0].into(), self.0[1].into()]
    }
}

/// Where the scores for a piece on a square begin: those of its moves, and in a map those of its rank and file.
#[derive(Clone, Copy, Default)]
pub(super) struct Address {
    moves: u16,
    rank: u8,
    file: u8,
}

impl Address {
    #[inline(always)]
    pub(super) fn new<B: Bitboard>(role: Role, cell: Cell) -> Self {
        let line = |line: u32| ((role as u32 * 2 * B::STRIDE + line) as usize * blocks::<B>()) as u8;
        Self {
            moves: ((role as usize * stride::<B>().pow(2) + cell.index()) * blocks::<B>()) as u16,
            rank: line(cell.rank::<B>()),
            file: line(B::STRIDE + cell.file::<B>()),
        }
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
        let stretches = (MAPS - 1) * map_length::<B>() + size_of::<Map>() / size_of::<Stretch>();
        scores.0.resize(moves + stretches / 2, Units::ZERO);
        let (moves, squares) = scores.0.split_at_mut(moves);
        Self { moves, squares: cast_slice_mut(squares) }
    }

    #[inline(always)]
    pub(super) fn reader(&self, situation: Situation) -> Lookup<'_> {
        let [general, last_target, king] = situation.maps();
        let map = |first: usize| self.squares[first..].first_chunk().expect("the last map is padded");
        Lookup { moves: self.moves, maps: [map(general), map(last_target), map(king)] }
    }

    #[inline(always)]
    pub(super) fn update<B: Bitboard>(&mut self, situation: Situation, role: Role, slide: Slide, bonus: i32) {
        let nudged =
            |score: i16, bonus: i32| score + (bonus - i32::from(score) * bonus.abs() / MAX_SCORE) as i16;
        let first = usize::from(Address::new::<B>(role, slide.from::<B>()).moves) * Units::COUNT;
        let own = &mut cast_slice_mut(self.moves)[first + slide.lane::<B>() as usize];
        *own = nudged(*own, bonus);
        let (to, squares) = (slide.to::<B>(), self.squares.as_flattened_mut());
        let Address { rank, file, .. } = Address::new::<B>(role, to);
        for map in situation.maps() {
            let place = |line: u8, along: u32| (map + usize::from(line)) * STRETCH + along as usize;
            let score = nudged(squares[place(rank, to.file::<B>())], SQUARE_RATE * bonus);
            (squares[place(rank, to.file::<B>())], squares[place(file, to.rank::<B>())]) = (score, score);
        }
    }
}

/// The scores as they apply in one situation.
pub(super) struct Lookup<'a> {
    moves: &'a [Units],
    maps: [&'a Map; 3],
}

impl Lookup<'_> {
    /// The scores of a block of a piece's lanes.
    #[inline(always)]
    pub(super) fn lanes<B: Bitboard>(
        &self,
        set: impl InstructionSet,
        address: Address,
        block: usize,
    ) -> Units {
        let Address { moves, rank, file } = address;
        let [low, high] = match (blocks::<B>(), block) {
            (1, _) => [rank, file],
            (_, 0) => [rank, rank + 1],
            _ => [file, file + 1],
        };
        let mut sum = self.moves[usize::from(moves) + block];
        for map in self.maps {
            sum = set.add(sum, must_cast([map[usize::from(low)], map[usize::from(high)]]));
        }
        sum
    }
}

const fn stride<B: Bitboard>() -> usize {
    B::STRIDE as usize
}

/// How many cache lines a piece's lanes take, which is also how many stretches a rank or a file does.
pub(super) const fn blocks<B: Bitboard>() -> usize {
    B::LANES as usize / Units::COUNT
}

/// In stretches.
const fn map_length<B: Bitboard>() -> usize {
    PIECES * 2 * stride::<B>() * blocks::<B>()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Medium, Narrow, Wide};
    use crate::cpu::Baseline;

    fn a_move_teaches_others_to_its_square<B: Bitboard>() {
        let mut scores = Scores::default();
        let mut history = History::new::<B>(&mut scores);
        let slide = |text: &str| Slide::of::<B>(text.parse().unwrap());
        let situation = |text| Situation::new::<B>(slide(text).from::<B>(), slide(text).to::<B>());
        let (here, elsewhere) = (situation("a2a3"), situation("b2b3"));
        history.update::<B>(here, Role::Attacker, slide("c1c9"), 100);
        let score = |history: &History<'_>, situation, role, text| {
            let (from, lane) = (slide(text).from::<B>(), slide(text).lane::<B>() as usize);
            let address = Address::new::<B>(role, from);
            history.reader(situation).lanes::<B>(Baseline, address, lane / Units::COUNT).0
                [lane % Units::COUNT]
        };
        let moves = ["c1c9", "c11c9", "k9c9", "c1c8"];
        assert_eq!(moves.map(|text| score(&history, here, Role::Attacker, text)), [700, 600, 600, 0]);
        assert_eq!(score(&history, elsewhere, Role::Attacker, "k9c9"), 200);
        assert_eq!(score(&history, here, Role::King, "c1c9"), 0);
        (0..1000).for_each(|_| history.update::<B>(here, Role::Attacker, slide("c1c9"), -1000));
        assert!((-32_000..-31_900).contains(&score(&history, here, Role::Attacker, "c1c9")));
    }

    #[test]
    fn a_move_teaches_others_to_its_square_at_every_width() {
        a_move_teaches_others_to_its_square::<Narrow>();
        a_move_teaches_others_to_its_square::<Medium>();
        a_move_teaches_others_to_its_square::<Wide>();
    }
}
