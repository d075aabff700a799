//! Which rows of weights a position selects.
//!
//! The board is first turned so that the king stands on the lowest square that its symmetries allow. That
//! square is his *zone*, and each zone has a full set of rows, in the order of [`Layout::inputs`]. The common rows
//! follow the last zone, and serve all.

use arrayvec::ArrayVec;

use super::gauges::{GAUGES, NOTCHES};
use crate::board::{Bitboard, Cell, CellMap, Medium, Narrow, Side, Square, Symmetry, Wide};
use crate::rules::{Position, Spec, Switches};

/// How many rows are added when a position is evaluated, and not kept up to date move by move.
pub(crate) const CONTEXT_ROWS: usize = 5;
/// For both tenses.
pub(crate) const GAUGE_ROWS: usize = 2 * GAUGES * NOTCHES;
/// Those of the [gauges](super::gauges), and then one for each switch that differs from the network's own rules.
pub(crate) const COMMON_ROWS: usize = GAUGE_ROWS + Switches::COUNT;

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
    /// What an officer adds to the row that he has as a soldier.
    Officer(Side, Square),
}

/// A way to turn the board that brings the king to his zone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct View {
    pub zone: u16,
    /// How many rows the zones before it have.
    pub(super) first_row: u32,
    symmetry: Symmetry,
}

#[derive(Clone, Debug)]
pub(crate) struct Layout {
    size: u8,
    has_officers: bool,
    /// By cell, all the symmetries that bring a king there to his zone.
    alike: Vec<ArrayVec<Symmetry, { Symmetry::COUNT }>>,
    zones: Vec<Square>,
    views: CellMap<View>,
    rows: Box<[Rows; Symmetry::COUNT]>,
}

/// Which row of a zone stands for what, under one symmetry.
#[derive(Clone, Debug)]
struct Rows {
    /// By [`Side`].
    soldiers: [CellMap<u16>; 2],
    /// By the lane on which a look ends, and then by what is there: nothing, a defender or an attacker.
    sights: [[u16; 4]; MAX_LANES],
}

impl Rows {
    fn new<B: Bitboard>(size: u8, symmetry: Symmetry) -> Self {
        let mut rows = Self { soldiers: [const { CellMap::filled(0) }; 2], sights: [[0; _]; _] };
        let (length, area) = (u16::from(size), u16::from(size).pow(2));
        for square in Square::all(size) {
            let image = symmetry.apply(size, square);
            let (file, rank) = (u16::from(image.file()), u16::from(image.rank()));
            for side in Side::ALL {
                rows.soldiers[side as usize][Cell::of::<B>(square)] =
                    SOLDIERS as u16 + side as u16 * area + rank * length + file;
            }
            let places = if symmetry.swaps_axes() { [length + rank, file] } else { [file, length + rank] };
            for (lane, place) in [square.file(), B::HALF as u8 + square.rank()].into_iter().zip(places) {
                rows.sights[usize::from(lane)] =
                    [0, 2, 1, 0].map(|kind| first_sight(size) as u16 + kind * 2 * length + place);
            }
        }
        rows
    }
}

fn first_sight(size: u8) -> usize {
    SOLDIERS + 2 * usize::from(size).pow(2)
}

fn first_officer(size: u8) -> usize {
    first_sight(size) + 3 * 2 * usize::from(size)
}

fn rows_in_zone(size: u8, has_officers: bool) -> usize {
    first_officer(size) + usize::from(has_officers) * 2 * usize::from(size).pow(2)
}

impl Layout {
    pub(crate) fn new(spec: &Spec) -> Self {
        if u32::from(spec.size) <= <Narrow>::STRIDE {
            Self::at_width::<Narrow>(spec)
        } else if u32::from(spec.size) <= Medium::STRIDE {
            Self::at_width::<Medium>(spec)
        } else {
            Self::at_width::<Wide>(spec)
        }
    }

    fn at_width<B: Bitboard>(spec: &Spec) -> Self {
        let (size, has_officers, symmetries) = (spec.size, spec.has_officers(), spec.symmetries());
        let (mut zones, mut views) = (Vec::new(), CellMap::filled(View::default()));
        let view = |zone: usize, symmetry| View {
            zone: zone as u16,
            first_row: (zone * rows_in_zone(size, has_officers)) as u32,
            symmetry,
        };
        for square in Square::all(size) {
            // The squares come lowest first, so one that no symmetry takes to an earlier zone starts its own.
            let view_by = |&symmetry: &Symmetry| {
                Some(view(zones.iter().position(|&zone| zone == symmetry.apply(size, square))?, symmetry))
            };
            views[Cell::of::<B>(square)] = symmetries.iter().find_map(view_by).unwrap_or_else(|| {
                zones.push(square);
                view(zones.len() - 1, symmetries[0])
            });
        }
        let rows = Box::new(Symmetry::ALL.map(|symmetry| Rows::new::<B>(size, symmetry)));
        let mut alike = vec![ArrayVec::new(); B::STRIDE.pow(2) as usize];
        for square in Square::all(size) {
            let cell = Cell::of::<B>(square);
            let zone = zones[usize::from(views[cell].zone)];
            alike[cell.index()]
                .extend(symmetries.iter().copied().filter(|symmetry| symmetry.apply(size, square) == zone));
        }
        Self { size, has_officers, alike, zones, views, rows }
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
        let officers = move |side| Square::all(size).map(move |square| Input::Officer(side, square));
        (Side::ALL.map(Input::Output).into_iter())
            .chain(Side::ALL.map(Input::Turn))
            .chain(Side::ALL.into_iter().flat_map(soldiers))
            .chain([None, Some(Side::Attackers), Some(Side::Defenders)].into_iter().flat_map(sights))
            .chain(self.has_officers.then_some(Side::ALL).into_iter().flatten().flat_map(officers))
    }

    pub(crate) fn has_officers(&self) -> bool {
        self.has_officers
    }

    pub(crate) fn rows_in_zone(&self) -> usize {
        rows_in_zone(self.size, self.has_officers)
    }

    pub(crate) fn rows(&self) -> usize {
        self.zones.len() * self.rows_in_zone() + COMMON_ROWS
    }

    /// The view that the engine takes.
    #[inline(always)]
    pub(crate) fn view(&self, king: Cell) -> View {
        self.views[king]
    }

    /// One of the views, of which a king on an axis or a diagonal has several. Any `choice` is valid.
    pub(crate) fn any_view(&self, king: Cell, choice: u8) -> View {
        let symmetries = &self.alike[king.index()];
        View { symmetry: symmetries[usize::from(choice) % symmetries.len()], ..self.view(king) }
    }

    #[inline(always)]
    pub(crate) fn output_row(&self, side_to_move: Side) -> usize {
        OUTPUT + side_to_move as usize
    }

    #[inline(always)]
    pub(crate) fn soldier_row(&self, view: View, side: Side, cell: Cell) -> usize {
        self.rows[view.symmetry.index()].soldiers[side as usize][cell].into()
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

    /// The officers for whom it has rows.
    #[inline(always)]
    pub(crate) fn officers<B: Bitboard>(&self, position: &Position<B>) -> B {
        if B::IS_SPECIAL && self.has_officers { position.officers() } else { B::EMPTY }
    }

    #[inline(always)]
    pub(crate) fn officer_row(&self, view: View, side: Side, cell: Cell) -> usize {
        self.soldier_row(view, side, cell) - SOLDIERS + first_officer(self.size)
    }

    /// Calls `visit` with the further row of each officer.
    #[inline(always)]
    pub(crate) fn officer_rows<B: Bitboard>(
        &self,
        view: View,
        position: &Position<B>,
        mut visit: impl FnMut(usize),
    ) {
        for side in Side::ALL {
            for cell in (self.officers(position) & position.pieces(side)).cells() {
                visit(self.officer_row(view, side, cell));
            }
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
        let (is_attacker, soldiers) = (position.pieces(Side::Attackers).lookup(), position.lanes_held(king));
        let mut rows = [TURN + position.side_to_move() as usize; CONTEXT_ROWS];
        let (file, rank) = (king.file::<B>() as u8, king.rank::<B>() as u8);
        for (way, (row, lane)) in rows.iter_mut().zip(position.sight(self.size, king)).enumerate() {
            // Working the square out is quicker than looking it up, as the direction is a constant.
            let end =
                if way < 2 { Square::at(lane as u8, rank) } else { Square::at(file, (lane - B::HALF) as u8) };
            let kind = usize::from(soldiers.contains(lane)) + usize::from(is_attacker(Cell::of::<B>(end)));
            *row = self.rows[view.symmetry.index()].sights[lane as usize % MAX_LANES][kind].into();
        }
        rows
    }
}
