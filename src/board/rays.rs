use super::{Bitboard, Cell, CellMap, Direction};

/// Finds one piece's slides from tables, which is quicker than a fill.
#[derive(Debug)]
pub(crate) struct Rays<B> {
    /// From each square to the edge, by [`Direction`].
    rays: Box<CellMap<[B; 4]>>,
    /// The first and the last square, which end any ray that nothing else blocks and start none that goes on.
    first: B,
    last: B,
}

impl<B: Bitboard> Rays<B> {
    pub(crate) fn new(board: B) -> Self {
        let mut rays = Box::new(CellMap::filled([B::EMPTY; 4]));
        for cell in board.cells() {
            rays[cell] = Direction::ALL.map(|direction| B::bit(cell).slide(direction, board));
        }
        Self { rays, first: B::bit(board.first()), last: B::bit(board.last()) }
    }

    /// The `open` squares that a piece reaches by one slide, and the first square past them in each direction.
    #[inline(always)]
    pub(crate) fn sight(&self, from: Cell, open: B) -> B {
        let ray = |cell: Cell, direction: Direction| self.rays[cell][direction as usize];
        let rising = |way| ray(from, way) ^ ray((ray(from, way) & !open | self.last).first(), way);
        let falling = |way| ray(from, way) ^ ray((ray(from, way) & !open | self.first).last(), way);
        rising(Direction::East)
            | rising(Direction::North)
            | falling(Direction::West)
            | falling(Direction::South)
    }
}
