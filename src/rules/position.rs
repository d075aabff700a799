use super::{Masks, Setup};
use crate::board::{Bitboard, Cell, Lines, Piece, Side, Slide, zobrist};

/// The pieces and whose move it is. Small enough that making a move copies it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Position<B: Bitboard> {
    pub(super) lines: B::Lines,
    /// By [`Side`]; the king is among the defenders.
    sides: [B; 2],
    key: u64,
    ply: u32,
    /// Plies since the last capture: no older position can come again.
    quiet_plies: u32,
    /// Where the king stands, or last stood.
    king: Cell,
    /// Where the last move ended.
    pub(super) last_target: Cell,
    side_to_move: Side,
    has_king: bool,
    /// The defenders may be cut off for a reason other than the square that the last move filled: the
    /// position was set up, or a defender has fallen, since they last moved.
    pub(super) ring_in_doubt: bool,
}

impl<B: Bitboard> Position<B> {
    /// The position of a set-up that has been validated.
    pub(crate) fn new(setup: &Setup) -> Self {
        let mut position = Self {
            lines: B::Lines::EMPTY,
            sides: [B::EMPTY; 2],
            key: if setup.side_to_move == Side::Defenders { zobrist::DEFENDERS_TO_MOVE } else { 0 },
            ply: setup.ply,
            quiet_plies: 0,
            king: Cell::default(),
            last_target: Cell::default(),
            side_to_move: setup.side_to_move,
            has_king: false,
            ring_in_doubt: true,
        };
        for &(square, piece) in &setup.pieces {
            let cell = Cell::of::<B>(square);
            position.toggle(piece.side(), piece, cell);
            if piece == Piece::King {
                (position.king, position.has_king) = (cell, true);
            }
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
        self.has_king
    }

    /// The king's cell, which means something only while there is a king.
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
            Side::Defenders if self.has_king => self.pieces(side) ^ B::bit(self.king),
            _ => self.pieces(side),
        }
    }

    #[inline(always)]
    pub(crate) fn occupied(&self) -> B {
        self.sides[0] | self.sides[1]
    }

    pub(crate) fn piece_on(&self, cell: Cell) -> Option<Piece> {
        let side = Side::ALL.into_iter().find(|&side| self.pieces(side).contains(cell))?;
        Some(self.piece_of(side, cell))
    }

    /// The piece on a cell that is known to hold one of this side's.
    #[inline(always)]
    pub(crate) fn piece_of(&self, side: Side, cell: Cell) -> Piece {
        if side == Side::Defenders && self.has_king && cell == self.king {
            Piece::King
        } else {
            side.soldier()
        }
    }

    /// The position after a legal move.
    #[inline(always)]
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

    /// With the side to move as a constant, the bitboards stay in registers.
    #[inline(always)]
    pub(super) fn make_as(&mut self, masks: &Masks<B>, side: Side, slide: Slide) {
        let piece = self.piece_of(side, slide.from::<B>());
        self.end_turn(side);
        self.move_piece(side, piece, slide.from::<B>(), slide.to::<B>());
        self.resolve_captures(masks, side, piece);
    }

    /// The part of a move that is the same for all moves.
    #[inline(always)]
    pub(super) fn end_turn(&mut self, side: Side) {
        self.ply += 1;
        self.quiet_plies += 1;
        self.side_to_move = !side;
        self.ring_in_doubt &= side == Side::Attackers;
    }

    #[inline(always)]
    pub(super) fn move_piece(&mut self, side: Side, piece: Piece, from: Cell, to: Cell) {
        self.key ^= zobrist::DEFENDERS_TO_MOVE;
        self.toggle(side, piece, from);
        self.toggle(side, piece, to);
        self.king = if piece == Piece::King { to } else { self.king };
        self.last_target = to;
    }

    /// Takes back [`move_piece`](Self::move_piece) for a soldier, ready for another move from `parent`.
    #[inline(always)]
    pub(super) fn restore_pieces(&mut self, side: Side, parent: &Self) {
        self.lines = parent.lines;
        self.sides[side as usize] = parent.sides[side as usize];
        self.key = parent.key;
    }

    #[inline(always)]
    fn resolve_captures(&mut self, masks: &Masks<B>, side: Side, mover: Piece) {
        let to = self.last_target;
        if self.may_capture_on(masks, side, to) {
            self.remove(!side, self.victims(masks, side, mover, to));
            if !masks.safe_entry && self.has_walked_into_trap(masks, mover, to) {
                self.remove(side, B::bit(to));
            }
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

    /// The key after a move, if it captures nothing.
    #[inline(always)]
    pub(crate) fn key_after_quiet(&self, slide: Slide) -> u64 {
        let piece = self.piece_of(self.side_to_move, slide.from::<B>());
        self.key
            ^ zobrist::DEFENDERS_TO_MOVE
            ^ zobrist::piece(piece, slide.from::<B>())
            ^ zobrist::piece(piece, slide.to::<B>())
    }

    /// The cells that the move which led to `next` has cleared.
    #[inline(always)]
    pub(crate) fn captured(&self, slide: Slide, next: &Self) -> B {
        self.occupied() ^ B::bit(slide.from::<B>()) ^ B::bit(slide.to::<B>()) ^ next.occupied()
    }

    #[inline(always)]
    fn remove(&mut self, side: Side, victims: B) {
        for cell in victims.cells() {
            let piece = self.piece_of(side, cell);
            self.toggle(side, piece, cell);
            self.has_king &= piece != Piece::King;
            self.quiet_plies = 0;
            self.ring_in_doubt |= side == Side::Defenders;
        }
    }

    #[inline(always)]
    fn toggle(&mut self, side: Side, piece: Piece, cell: Cell) {
        self.sides[side as usize] ^= B::bit(cell);
        self.lines.toggle(cell);
        self.key ^= zobrist::piece(piece, cell);
    }
}
