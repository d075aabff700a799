//! Which rows of weights a position selects.
//!
//! The board is first turned so that the king stands on the lowest square that its symmetries allow. That
//! square is his *zone*, and each zone has a full set of rows, in the order of [`Layout::inputs`].

use super::symmetry::Symmetry;
use crate::board::{Bitboard, Cell, CellMap, Narrow, Side, Slide, Square, Wide};
use crate::rules::{Position, Spec};

/// How many rows are added when a position is evaluated, and not kept up to date move by move.
pub(crate) const CONTEXT_ROWS: usize = 5;

const OUTPUT: usize = 0;
const TURN: usize = 2;
const SOLDIERS: usize = 4;
const MAX_LANES: usize = 64;

/// What a row stands for, on the turned board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Input {
    /// Not an input, but the weights of the hidden units with this side to move.
    Output(Side),
    Turn(Side),
    Soldier(Side, Square),
    /// A look from the king along his rank or file ends at this place on it: on a soldier, or at the edge.
    Sight {
        is_along_file: bool,
        place: u8,
        soldier: Option<Side>,
    },
}

/// A way to turn the board that brings the king to his zone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct View {
    pub zone: u16,
    symmetry: Symmetry,
}

#[derive(Clone, Debug)]
pub(crate) struct Layout {
    size: u8,
    symmetries: Vec<Symmetry>,
    zones: Vec<Square>,
    views: CellMap<View>,
    /// Under each symmetry, the number of each cell's square, and of each lane's place.
    squares: [CellMap<u16>; Symmetry::COUNT],
    places: [[u8; MAX_LANES]; Symmetry::COUNT],
}

impl Layout {
    pub(crate) fn new(spec: &Spec) -> Self {
        if u32::from(spec.size) <= Narrow::STRIDE {
            Self::at_width::<Narrow>(spec)
        } else {
            Self::at_width::<Wide>(spec)
        }
    }

    fn at_width<B: Bitboard>(spec: &Spec) -> Self {
        let (size, symmetries) = (spec.size, Symmetry::all_of(spec));
        let number = |square: Square| u16::from(square.rank()) * u16::from(size) + u16::from(square.file());
        let (mut zones, mut views) = (Vec::new(), CellMap::filled(View::default()));
        let mut squares = [const { CellMap::filled(0) }; Symmetry::COUNT];
        let mut places = [[0; MAX_LANES]; Symmetry::COUNT];
        for square in Square::all(size) {
            let cell = Cell::of::<B>(square);
            for &symmetry in &symmetries {
                let image = symmetry.apply(size, square);
                squares[symmetry.index()][cell] = number(image);
                let (across, up) = (image.file(), size + image.rank());
                let places = &mut places[symmetry.index()];
                (places[usize::from(square.file())], places[B::HALF as usize + usize::from(square.rank())]) =
                    if symmetry.swaps_axes() { (up, across) } else { (across, up) };
            }
            // The squares come lowest first, so one that no symmetry takes to an earlier zone starts its own.
            let view_by = |&symmetry: &Symmetry| {
                let zone = zones.iter().position(|&zone| zone == symmetry.apply(size, square))?;
                Some(View { zone: zone as u16, symmetry })
            };
            views[cell] = symmetries.iter().find_map(view_by).unwrap_or_else(|| {
                zones.push(square);
                View { zone: zones.len() as u16 - 1, symmetry: symmetries[0] }
            });
        }
        Self { size, symmetries, zones, views, squares, places }
    }

    /// The king's square in each zone.
    pub(crate) fn zones(&self) -> &[Square] {
        &self.zones
    }

    /// What the rows of a zone stand for.
    pub(crate) fn inputs(&self) -> impl Iterator<Item = Input> + use<> {
        let size = self.size;
        let soldiers = move |side| Square::all(size).map(move |square| Input::Soldier(side, square));
        let sights = move |soldier| {
            (0..2 * size).map(move |line| Input::Sight {
                is_along_file: line >= size,
                place: line % size,
                soldier,
            })
        };
        (Side::ALL.map(Input::Output).into_iter())
            .chain(Side::ALL.map(Input::Turn))
            .chain(Side::ALL.into_iter().flat_map(soldiers))
            .chain([None, Some(Side::Attackers), Some(Side::Defenders)].into_iter().flat_map(sights))
    }

    #[inline(always)]
    pub(crate) fn rows_in_zone(&self) -> usize {
        self.first_sight() + 3 * 2 * usize::from(self.size)
    }

    pub(crate) fn rows(&self) -> usize {
        self.zones.len() * self.rows_in_zone()
    }

    /// The view that the engine takes.
    #[inline(always)]
    pub(crate) fn view(&self, king: Cell) -> View {
        self.views[king]
    }

    /// Every view, of which a king on an axis or a diagonal has several.
    pub(crate) fn views(&self, king: Cell) -> impl Iterator<Item = View> {
        let view = self.view(king);
        let image = move |symmetry: Symmetry| self.squares[symmetry.index()][king];
        let agreeing =
            self.symmetries.iter().filter(move |&&symmetry| image(symmetry) == image(view.symmetry));
        agreeing.map(move |&symmetry| View { symmetry, ..view })
    }

    #[inline(always)]
    pub(crate) fn output_row(&self, side_to_move: Side) -> usize {
        OUTPUT + side_to_move as usize
    }

    #[inline(always)]
    pub(crate) fn soldier_row(&self, view: View, side: Side, cell: Cell) -> usize {
        SOLDIERS + side as usize * self.area() + usize::from(self.squares[view.symmetry.index()][cell])
    }

    /// Calls `visit` with the row of each soldier.
    #[inline(always)]
    pub(crate) fn soldier_rows<B: Bitboard>(
        &self,
        view: View,
        position: &Position<B>,
        mut visit: impl FnMut(usize),
    ) {
        for side in Side::ALL {
            position.soldiers(side).for_each_cell(
                #[inline(always)]
                |cell| visit(self.soldier_row(view, side, cell)),
            );
        }
    }

    /// The rows for the side to move and for what the king sees.
    #[inline(always)]
    pub(crate) fn context_rows<B: Bitboard>(
        &self,
        view: View,
        position: &Position<B>,
    ) -> [usize; CONTEXT_ROWS] {
        let king = position.king();
        let (attackers, defenders) =
            (position.pieces(Side::Attackers), position.pieces(Side::Defenders) ^ B::bit(king));
        let mut rows = [TURN + position.side_to_move() as usize; CONTEXT_ROWS];
        for (row, lane) in rows.iter_mut().zip(position.sight(self.size, king)) {
            let end = Slide::new::<B>(king, lane).to::<B>();
            let kind = usize::from(attackers.contains(end)) + 2 * usize::from(defenders.contains(end));
            let place = self.places[view.symmetry.index()][lane as usize % MAX_LANES];
            *row = self.first_sight() + kind * 2 * usize::from(self.size) + usize::from(place);
        }
        rows
    }

    #[inline(always)]
    fn area(&self) -> usize {
        usize::from(self.size).pow(2)
    }

    #[inline(always)]
    fn first_sight(&self) -> usize {
        SOLDIERS + 2 * self.area()
    }
}
