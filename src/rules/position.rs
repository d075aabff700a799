use super::{Masks, Setup};
use crate::board::{Bitboard, Cell, Piece, Role, Side, Slide, Strips, zobrist};

/// The pieces and whose move it is. Small enough that making a move copies it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Position<B: Bitboard> {
    pub(super) strips: B::Strips,
    /// By [`Side`]; the king is among the defenders.
    sides: [B; 2],
    officers: B::Officers,
    key: u64,
    ply: u32,
    /// Plies since the last capture: no older position can come again.
    quiet_plies: u32,
    /// [`Cell::NOWHERE`] if there is no king.
    king: Cell,
    /// Where the last move ended.
    pub(super) last_target: Cell,
    side_to_move: Side,
    /// The defenders may be cut off for a reason other than the square that the last move filled: the
    /// position was set up, or a defender has fallen, since they last moved.
    pub(super) ring_in_doubt: bool,
    /// The piece that moved last is in the middle of a [chain](super::chains).
    is_mid_turn: bool,
}

impl<B: Bitboard> Position<B> {
    /// The position of a set-up that has been validated.
    pub(crate) fn new(setup: &Setup) -> Self {
        let mut position = Self {
            strips: B::Strips::EMPTY,
            sides: [B::EMPTY; 2],
            officers: B::NO_OFFICERS,
            key: if setup.side_to_move == Side::Defenders { zobrist::DEFENDERS_TO_MOVE } else { 0 },
            ply: setup.ply,
            quiet_plies: 0,
            king: Cell::NOWHERE,
            last_target: Cell::default(),
            side_to_move: setup.side_to_move,
            ring_in_doubt: true,
            is_mid_turn: false,
        };
        for &(square, piece) in &setup.pieces {
            let cell = Cell::of::<B>(square);
            position.toggle(piece.side(), piece.role(), cell);
            if piece == Piece::King {
                position.king = cell;
            } else if piece.is_officer() {
                position.toggle_officer(cell);
            }
        }
        if let Some(runner) = setup.runner {
            position.last_target = Cell::of::<B>(runner);
            position.toggle_chain();
        }
        position
    }

    #[inline(always)]
    pub(crate) fn side_to_move(&self) -> Side {
        self.side_to_move
    }

    /// The Zobrist key of the pieces and the side to move.
    #[inline(always)]
    pub(crate) fn key(&self) -> u64 {
        self.key
    }

    #[inline(always)]
    pub(crate) fn ply(&self) -> u32 {
        self.ply
    }

    #[inline(always)]
    pub(crate) fn quiet_plies(&self) -> u32 {
        self.quiet_plies
    }

    #[inline(always)]
    pub(crate) fn has_king(&self) -> bool {
        self.king != Cell::NOWHERE
    }

    #[inline(always)]
    pub(crate) fn king(&self) -> Cell {
        self.king
    }

    #[inline(always)]
    pub(crate) fn last_target(&self) -> Cell {
        self.last_target
    }

    /// A side's pieces, the king included.
    #[inline(always)]
    pub(crate) fn pieces(&self, side: Side) -> B {
        self.sides[side as usize]
    }

    #[inline(always)]
    pub(crate) fn soldiers(&self, side: Side) -> B {
        match side {
            Side::Attackers => self.pieces(side),
            Side::Defenders => self.pieces(side) & !B::bit(self.king),
        }
    }

    #[inline(always)]
    pub(crate) fn occupied(&self) -> B {
        self.sides[0] | self.sides[1]
    }

    /// Both sides', who are also among their soldiers.
    #[inline(always)]
    pub(crate) fn officers(&self) -> B {
        self.officers.as_ref().first().copied().unwrap_or(B::EMPTY)
    }

    /// Whether the last move has left its maker to move again.
    #[inline(always)]
    pub(crate) fn is_mid_turn(&self) -> bool {
        B::IS_SPECIAL && self.is_mid_turn
    }

    /// The piece that is in the middle of a chain.
    #[inline(always)]
    pub(crate) fn runner(&self) -> Option<Cell> {
        self.is_mid_turn().then_some(self.last_target)
    }

    pub(crate) fn piece_on(&self, cell: Cell) -> Option<Piece> {
        let side = Side::ALL.into_iter().find(|&side| self.pieces(side).contains(cell))?;
        let role = self.role_of(side, cell);
        Some(if self.officers().contains(cell) { role.jumper() } else { role.piece() })
    }

    /// The role of the piece on a cell that is known to hold one of this side's.
    #[inline(always)]
    pub(crate) fn role_of(&self, side: Side, cell: Cell) -> Role {
        if side == Side::Defenders && cell == self.king { Role::King } else { side.soldier() }
    }

    /// The position after a legal move, off the hot path. Each copy of [`make`](Self::make) takes kilobytes.
    #[inline(never)]
    pub(crate) fn play(&self, masks: &Masks<B>, slide: Slide) -> Self {
        let mut next = *self;
        next.make(masks, slide);
        next
    }

    /// Plays a legal move in place.
    #[inline(always)]
    pub(crate) fn make(&mut self, masks: &Masks<B>, slide: Slide) {
        match self.side_to_move {
            Side::Attackers => self.make_as(masks, Side::Attackers, slide),
            Side::Defenders => self.make_as(masks, Side::Defenders, slide),
        }
    }

    /// The same for one of many moves of `side`, whose [`eventful_squares`](Self::eventful_squares) are known.
    /// Few moves end on one, so this test is better predicted than a look around the target.
    #[inline(always)]
    pub(crate) fn make_knowing(&mut self, masks: &Masks<B>, side: Side, slide: Slide, eventful: B) {
        match side {
            _ if eventful.contains(slide.to::<B>()) => self.make(masks, slide),
            Side::Attackers => _ = self.make_quietly(Side::Attackers, slide),
            Side::Defenders => _ = self.make_quietly(Side::Defenders, slide),
        }
    }

    /// The position after a move that is known to capture nothing.
    #[inline(always)]
    pub(crate) fn play_quietly(&self, slide: Slide) -> Self {
        let mut next = *self;
        match self.side_to_move {
            Side::Attackers => next.make_quietly(Side::Attackers, slide),
            Side::Defenders => next.make_quietly(Side::Defenders, slide),
        };
        next
    }

    /// With the side to move as a constant, the bitboards stay in registers.
    #[inline(always)]
    pub(super) fn make_as(&mut self, masks: &Masks<B>, side: Side, slide: Slide) {
        let mover = self.make_quietly(side, slide);
        if !B::IS_SPECIAL {
            self.resolve_captures(masks, side, mover);
        } else if self.may_capture_on(masks, side, self.last_target) && slide.from::<B>() != self.last_target
        {
            self.resolve_special_captures(masks, side, mover, slide);
        }
    }

    /// Those of a move that is not a chain's stop, and then any chain that they begin or carry on.
    #[inline(never)]
    fn resolve_special_captures(&mut self, masks: &Masks<B>, side: Side, mover: Role, slide: Slide) {
        let to = self.last_target;
        self.take(masks, side, mover, self.special_victims(masks, side, mover, slide));
        if masks.has_chains()
            && self.quiet_plies == 0
            && self.pieces(side).contains(to)
            && !self.continuations(masks, side, to).is_empty()
        {
            self.side_to_move = side;
            self.key ^= zobrist::DEFENDERS_TO_MOVE;
            self.toggle_chain();
        }
    }

    /// Whether a move of `side`, whoever is to move, would take an enemy.
    #[inline(always)]
    pub(super) fn takes_a_piece(&self, masks: &Masks<B>, side: Side, slide: Slide) -> bool {
        let mut next = *self;
        let mover = next.make_quietly(side, slide);
        !next.special_victims(masks, side, mover, slide).is_empty()
    }

    /// All of a move but its captures. Gives the role of the piece that moved.
    #[inline(always)]
    fn make_quietly(&mut self, side: Side, slide: Slide) -> Role {
        let (from, to) = (slide.from::<B>(), slide.to::<B>());
        let role = self.role_of(side, from);
        if self.is_mid_turn() {
            self.toggle_chain();
        }
        self.end_turn(side);
        self.toggle(side, role, from);
        self.toggle(side, role, to);
        if self.officers().contains(from) {
            self.toggle_officer(from);
            self.toggle_officer(to);
        }
        self.arrive(role, to);
        role
    }

    /// The part of a move that is the same for all moves.
    #[inline(always)]
    pub(super) fn end_turn(&mut self, side: Side) {
        self.key ^= zobrist::DEFENDERS_TO_MOVE;
        self.ply += 1;
        self.quiet_plies += 1;
        self.side_to_move = !side;
        self.ring_in_doubt &= side == Side::Attackers;
    }

    /// Becomes `lifted` with the piece that it lacks on `to`. It writes only what differs between the moves of
    /// one turn.
    #[inline(always)]
    pub(super) fn put_down(&mut self, lifted: &Self, role: Role, to: Cell) {
        let side = role.side() as usize;
        let mut strips = lifted.strips;
        strips.toggle(to);
        (self.strips, self.sides[side]) = (strips, lifted.sides[side] ^ B::bit(to));
        self.key = lifted.key ^ zobrist::piece(role, to);
        self.arrive(role, to);
    }

    #[inline(always)]
    fn arrive(&mut self, role: Role, to: Cell) {
        self.king = if role == Role::King { to } else { self.king };
        self.last_target = to;
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn resolve_captures(&mut self, masks: &Masks<B>, side: Side, mover: Role) {
        let to = self.last_target;
        if self.may_capture_on(masks, side, to) {
            self.take(masks, side, mover, self.victims(masks, side, mover, to));
        }
    }

    /// Takes the victims off, and then the mover if it is in a trap.
    #[inline(always)]
    fn take(&mut self, masks: &Masks<B>, side: Side, mover: Role, victims: B) {
        let to = self.last_target;
        self.remove(!side, victims);
        if !masks.safe_entry && self.has_walked_into_trap(masks, mover, to) {
            self.remove(side, B::bit(to));
        }
    }

    /// The same pieces with the other side to move, for the search to ask what a move is worth.
    #[inline(always)]
    pub(crate) fn pass(&self) -> Self {
        Self {
            key: self.key ^ zobrist::DEFENDERS_TO_MOVE,
            ply: self.ply + 1,
            // No repetition may be found across a move that the rules do not have.
            quiet_plies: 0,
            side_to_move: !self.side_to_move,
            ..*self
        }
    }

    /// The cells that the move which led to `next` has cleared.
    #[inline(always)]
    pub(crate) fn captured(&self, slide: Slide, next: &Self) -> B {
        self.occupied() ^ B::bit(slide.from::<B>()) ^ B::bit(slide.to::<B>()) ^ next.occupied()
    }

    #[inline(always)]
    fn remove(&mut self, side: Side, victims: B) {
        for cell in victims.cells() {
            let role = self.role_of(side, cell);
            self.toggle(side, role, cell);
            if self.officers().contains(cell) {
                self.toggle_officer(cell);
            }
            self.king = if role == Role::King { Cell::NOWHERE } else { self.king };
            self.quiet_plies = 0;
            self.ring_in_doubt |= side == Side::Defenders;
        }
    }

    #[inline(always)]
    pub(super) fn toggle(&mut self, side: Side, role: Role, cell: Cell) {
        self.sides[side as usize] ^= B::bit(cell);
        self.strips.toggle(cell);
        self.key ^= zobrist::piece(role, cell);
    }

    #[inline(always)]
    fn toggle_officer(&mut self, cell: Cell) {
        self.officers.as_mut().iter_mut().for_each(|officers| *officers ^= B::bit(cell));
        self.key ^= zobrist::officer(cell);
    }

    /// Makes the piece that moved last the runner, or no longer so.
    #[inline(always)]
    fn toggle_chain(&mut self) {
        self.is_mid_turn = !self.is_mid_turn;
        self.key ^= zobrist::runner(self.last_target);
    }
}
