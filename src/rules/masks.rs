use std::sync::Arc;

use super::jumps::Jumps;
use super::paths::{self, Paths};
use super::{Chains, KingArms, KingStrength, Repetition, Shieldwalls, Spec, SquareKind, Switches};
use crate::board::{Bitboard, Cell, CellMap, Direction, Lanes, Rays, Role, Side, Square, Strips};

/// What a rule set says of one kind of piece.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RoleMasks<B> {
    /// The squares that it may enter in a move from an ordinary square.
    pub crosses: B,
    /// The squares that it may stop on, if it can get there.
    pub stands: B,
    /// Those of `crosses` that it may stop on.
    pub stops: B,
    /// Its longest move, if it is slow.
    pub reach: Option<u8>,
    /// The origins from which `crosses` is not the whole story: camps, or everywhere for a slow piece.
    pub irregular: B,
    /// The squares that help to capture it while empty, and while occupied.
    pub hostile_if_empty: B,
    pub hostile_if_occupied: B,
}

/// A square's surroundings on the board.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Surroundings<B> {
    pub neighbours: B,
    /// The squares two steps away in a straight line.
    pub anvils: B,
}

/// What holds while the king stands on a square.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(super) struct KingSquare {
    /// The lanes in which he could win by moving.
    pub goal_lanes: u64,
    /// The lanes that lead him to a square which has such lanes.
    pub run_lanes: u64,
    /// He has escaped or been taken, or may have a fort.
    pub may_end_game: bool,
    /// With fewer attackers beside him, no move can take him.
    pub least_besiegers: u8,
}

/// A rule set compiled for one width of bitboard.
#[derive(Debug)]
pub(crate) struct Masks<B: Bitboard> {
    pub size: u8,
    pub board: B,
    pub edges: B,
    /// The king's winning squares.
    pub goals: B,
    pub thrones: B,
    pub(super) corners: B,
    /// The squares that every piece may stop on.
    pub(super) open_to_all: B,
    pieces: [RoleMasks<B>; 3],
    /// For each side's soldiers, `crosses` and `stops` as strips.
    pub(super) soldier_strips: [[B::Strips; 2]; 2],
    /// Where the king falls only when all his neighbours are hostile.
    pub king_strong: B,
    /// Where he cannot be taken at all.
    pub king_immune: B,
    pub king_is_hammer: bool,
    pub king_is_anvil: bool,
    /// Where a move may end that captures a shieldwall; empty without that rule.
    pub shieldwall_triggers: B,
    /// The squares that close a shieldwall without a piece.
    pub shieldwall_corners: B,
    pub shieldwall_needs_flank: bool,
    /// Where the king can have an exit fort; empty without that rule.
    pub fort_squares: B,
    pub encirclement_wins: bool,
    pub linnaean_capture: bool,
    pub safe_entry: bool,
    pub(super) has_slow_pieces: bool,
    pub repetition: Repetition,
    /// The ply at which the game is drawn; `u32::MAX` for never.
    pub move_limit: u32,
    pub switches: Switches,
    pub(super) jumps: Jumps<B>,
    pub(super) chains: Chains,
    pub around: CellMap<Surroundings<B>>,
    /// The squares that touch each square, diagonally too.
    pub touching: CellMap<B>,
    pub rays: Rays<B>,
    pub(super) king_on: CellMap<KingSquare>,
    paths: [CellMap<Paths>; 3],
}

impl<B: Bitboard> Masks<B> {
    /// They are filled where they will stay: each copy on the stack would take up to 140 kB of it.
    #[inline(never)]
    pub(super) fn new(spec: &Spec) -> Arc<Self> {
        let squares_where =
            |test: &dyn Fn(Square) -> bool| B::from_squares(Square::all(spec.size).filter(|&s| test(s)));
        let only_if = |rule: bool, squares: B| if rule { squares } else { B::EMPTY };
        let board = squares_where(&|_| true);
        let edges = squares_where(&|square| square.is_on_edge(spec.size));
        let terrains =
            spec.terrains.each_ref().map(|terrain| B::from_squares(terrain.squares.iter().copied()));
        let thrones = terrains[SquareKind::Throne as usize];
        let corners = terrains[SquareKind::Corner as usize];
        let king_strong = match spec.king_strength {
            KingStrength::Strong | KingStrength::Surrounded => board,
            KingStrength::Weak => B::EMPTY,
            KingStrength::StrongNearThrone => (thrones | thrones.neighbours()) & board,
            KingStrength::StrongOnThrone => thrones,
        };
        let wall_fronts = only_if(!spec.shieldwall_needs_flank, edges.neighbours() & board);
        let pieces = Role::ALL.map(|role| RoleMasks::new(spec, &terrains, board, role));
        let strips_of =
            |soldier: &RoleMasks<B>| [soldier.crosses, soldier.stops].map(|set| B::Strips::of(set.cells()));
        let mut shared = Arc::new(Self {
            size: spec.size,
            board,
            edges,
            goals: squares_where(&|square| spec.is_winning_square(square)),
            thrones,
            corners,
            open_to_all: pieces.iter().fold(board, |open, role| open & role.stops),
            pieces,
            soldier_strips: Side::ALL.map(|side| strips_of(&pieces[side.soldier() as usize])),
            king_strong,
            king_immune: only_if(spec.king_strength != KingStrength::Surrounded, king_strong & edges),
            king_is_hammer: matches!(spec.king_arms, KingArms::Armed | KingArms::Hammer),
            king_is_anvil: matches!(spec.king_arms, KingArms::Armed | KingArms::Anvil),
            shieldwall_triggers: only_if(spec.shieldwalls != Shieldwalls::None, edges | wall_fronts),
            shieldwall_corners: only_if(spec.shieldwalls == Shieldwalls::Strong, corners),
            shieldwall_needs_flank: spec.shieldwall_needs_flank,
            fort_squares: only_if(spec.exit_forts, edges),
            encirclement_wins: spec.encirclement_wins,
            linnaean_capture: spec.linnaean_capture,
            safe_entry: spec.safe_entry,
            has_slow_pieces: spec.reach.iter().any(Option::is_some),
            repetition: spec.repetition,
            move_limit: spec.move_limit.unwrap_or(u32::MAX),
            switches: Switches::of(spec),
            jumps: Jumps::new(spec, &terrains, board),
            chains: spec.chains(),
            around: CellMap::filled(Surroundings { neighbours: B::EMPTY, anvils: B::EMPTY }),
            touching: CellMap::filled(B::EMPTY),
            rays: Rays::new(board),
            king_on: CellMap::filled(KingSquare::default()),
            paths: [const { CellMap::filled(Paths::NONE) }; _],
        });
        let masks = Arc::get_mut(&mut shared).expect("nothing shares them yet");
        masks.fill_surroundings();
        masks.fill_paths(spec, &terrains);
        masks.fill_king_squares();
        shared
    }

    #[inline(always)]
    pub(crate) fn of(&self, role: Role) -> &RoleMasks<B> {
        &self.pieces[role as usize]
    }

    #[inline(always)]
    pub(super) fn paths(&self, role: Role, origin: Cell) -> &Paths {
        &self.paths[role as usize][origin]
    }

    fn fill_king_squares(&mut self) {
        let ground = self.of(Role::King).hostile_if_empty | self.of(Role::King).hostile_if_occupied;
        self.king_on[Cell::NOWHERE].may_end_game = true;
        for cell in self.board.cells() {
            let slides = self.paths(Role::King, cell).open_lanes::<B>(&B::Strips::EMPTY).slides::<B>(cell);
            let runs = slides.filter(|slide| self.king_on[slide.to::<B>()].goal_lanes != 0);
            let neighbours = self.around[cell].neighbours;
            let least_besiegers = if self.king_strong.contains(cell) && !B::IS_SPECIAL {
                (neighbours & !ground).len().saturating_sub(1) as u8
            } else {
                u8::from(!neighbours.intersects(ground))
            };
            self.king_on[cell] = KingSquare {
                run_lanes: runs.fold(0, |lanes, slide| lanes | 1 << slide.lane::<B>()),
                may_end_game: (self.goals | self.fort_squares).contains(cell),
                least_besiegers,
                ..self.king_on[cell]
            };
        }
    }

    fn fill_surroundings(&mut self) {
        for cell in self.board.cells() {
            let here = B::bit(cell);
            let anvils = Direction::ALL.into_iter().fold(B::EMPTY, |all, way| all | here.step(way).step(way));
            self.around[cell] =
                Surroundings { neighbours: here.neighbours() & self.board, anvils: anvils & self.board };
            let row = here | here.step(Direction::East) | here.step(Direction::West);
            self.touching[cell] =
                (row | row.step(Direction::North) | row.step(Direction::South)) & self.board ^ here;
        }
    }

    fn fill_paths(&mut self, spec: &Spec, terrains: &[B; SquareKind::COUNT]) {
        for role in Role::ALL {
            let stops = self.of(role).stands;
            for cell in self.board.cells() {
                let enterable = paths::enterable(spec, terrains, self.board, role, Some(cell));
                let paths_to =
                    |stops| Paths::new(cell.square::<B>(), enterable, stops, spec.reach[role as usize]);
                self.paths[role as usize][cell] = paths_to(stops);
                if role == Role::King {
                    let slides = paths_to(stops & self.goals).open_lanes::<B>(&B::Strips::EMPTY);
                    let jumps = Lanes::to(cell, self.jumps.landings(role, cell) & self.goals);
                    self.king_on[cell].goal_lanes = slides.0 | jumps.0;
                }
            }
        }
    }
}

impl<B: Bitboard> RoleMasks<B> {
    fn new(spec: &Spec, terrains: &[B; SquareKind::COUNT], board: B, role: Role) -> Self {
        let crosses = paths::enterable(spec, terrains, board, role, None);
        let mut masks = Self {
            crosses,
            stands: board,
            stops: crosses,
            reach: spec.reach[role as usize],
            irregular: if spec.reach[role as usize].is_some() { board } else { B::EMPTY },
            hostile_if_empty: B::EMPTY,
            hostile_if_occupied: B::EMPTY,
        };
        for kind in SquareKind::SPECIAL {
            let (terrain, squares) = (spec.terrain(kind), terrains[kind as usize]);
            if !terrain.may_stop.contains(role) {
                masks.stands &= !squares;
                masks.stops &= !squares;
            }
            if terrain.may_cross.contains(role) && !terrain.may_reenter.contains(role) {
                masks.irregular |= squares;
            }
            let spared = spec.separate_camps && kind == SquareKind::AttackerCamp && role == Role::Attacker;
            let hostile = if spared { squares & !mid_edge_squares::<B>(spec.size) } else { squares };
            if terrain.hostile_to.contains(role) {
                masks.hostile_if_occupied |= hostile;
            }
            if (if kind == SquareKind::Throne { spec.empty_throne_hostile_to } else { terrain.hostile_to })
                .contains(role)
            {
                masks.hostile_if_empty |= hostile;
            }
        }
        masks
    }

    #[inline(always)]
    pub(crate) fn hostile_ground(&self, occupied: B) -> B {
        self.hostile_if_empty & !occupied | self.hostile_if_occupied & occupied
    }
}

fn mid_edge_squares<B: Bitboard>(size: u8) -> B {
    let (middle, last) = (size / 2, size - 1);
    B::from_squares(
        [(middle, 0), (middle, last), (0, middle), (last, middle)].map(|(file, rank)| Square::at(file, rank)),
    )
}
