//! Which moves the pieces have. Only `rep:ban` makes one of these illegal, and that is the history's business.

use super::{Masks, Position};
use crate::board::{Bitboard, Cell, Direction, Lanes, Move, Role, Side, Slide, Strips};

impl<B: Bitboard> Position<B> {
    /// The lanes that a piece on `from` could move along.
    #[inline(always)]
    pub(crate) fn lanes(&self, masks: &Masks<B>, role: Role, from: Cell) -> Lanes {
        let slides = masks.paths(role, from).open_lanes::<B>(&self.strips);
        Lanes(slides.0 | Lanes::to(from, self.landings(masks, role, from)).0)
    }

    /// Those that a piece of the side to move may take now, which in the middle of a chain are fewer.
    #[inline(always)]
    pub(crate) fn legal_lanes(&self, masks: &Masks<B>, role: Role, from: Cell) -> Lanes {
        match self.runner() {
            None => self.lanes(masks, role, from),
            Some(runner) if runner == from => self.runners_lanes(masks, runner),
            Some(_) => Lanes::default(),
        }
    }

    /// Every move of the side to move.
    #[inline(always)]
    pub(crate) fn slides(&self, masks: &Masks<B>) -> impl Iterator<Item = Slide> {
        let side = self.side_to_move();
        let slides_from =
            move |from| self.legal_lanes(masks, self.role_of(side, from), from).slides::<B>(from);
        self.pieces(side).cells().flat_map(slides_from)
    }

    /// Whether the side to move has this move, which may come from anywhere: a table, a user.
    #[inline(always)]
    pub(crate) fn allows(&self, masks: &Masks<B>, slide: Slide) -> bool {
        let (side, from) = (self.side_to_move(), slide.from::<B>());
        u32::from(slide.0) < B::STRIDE * B::STRIDE * B::LANES
            && self.pieces(side).contains(from)
            && self.legal_lanes(masks, self.role_of(side, from), from).contains(slide.lane::<B>())
    }

    /// The slide of any move, if the side to move has it.
    pub(crate) fn slide_of(&self, masks: &Masks<B>, step: Move) -> Option<Slide> {
        let is_on_board =
            self.has_king() && [step.from, step.to].iter().all(|square| square.is_on_board(masks.size));
        let slide = is_on_board.then(|| Slide::of::<B>(step))?;
        (self.allows(masks, slide) && slide.to_move::<B>() == step).then_some(slide)
    }

    /// Calls `visit` with each move by which `side` could fill an empty cell at the start of a turn.
    #[inline(always)]
    pub(crate) fn slides_to(&self, masks: &Masks<B>, side: Side, to: Cell, mut visit: impl FnMut(Slide)) {
        // Whose piece lies in each direction cannot be predicted, so it is found without a branch.
        let mut own = 0;
        for lane in self.sight(masks.size, to) {
            own |= u64::from(self.pieces(side).contains(Slide::new::<B>(to, lane).to::<B>())) << lane;
        }
        for towards_piece in Lanes(own).slides::<B>(to) {
            let from = towards_piece.to::<B>();
            let slide = Slide::between::<B>(from, to);
            if self.lanes(masks, self.role_of(side, from), from).contains(slide.lane::<B>()) {
                visit(slide);
            }
        }
        self.for_each_jumper(
            masks,
            side,
            #[inline(always)]
            |from, landings| {
                if landings.contains(to) {
                    visit(Slide::between::<B>(from, to));
                }
            },
        );
    }

    /// The lanes of `from` on which other pieces stand.
    #[inline(always)]
    pub(crate) fn lanes_held(&self, from: Cell) -> Lanes {
        let (file, rank) = (from.file::<B>(), from.rank::<B>());
        Lanes(self.strips.lanes_at(file as u8, rank as u8).0 & !(1 << file | 1 << (B::HALF + rank)))
    }

    /// Where a look from `from` ends in each direction: the lane of the first piece, or else of the last square.
    #[inline(always)]
    pub(crate) fn sight(&self, size: u8, from: Cell) -> [u32; 4] {
        let (file, rank) = (from.file::<B>(), from.rank::<B>());
        let occupied = self.strips.lanes_at(file as u8, rank as u8).0;
        let (along_rank, along_file) = (occupied as u32, (occupied >> B::HALF) as u32);
        let ahead = |strip: u32, at: u32| (strip & !1 << at | 1 << (size - 1)).trailing_zeros();
        let behind = |strip: u32, at: u32| (strip & !(!0 << at) | 1).ilog2();
        [
            ahead(along_rank, file),
            behind(along_rank, file),
            B::HALF + ahead(along_file, rank),
            B::HALF + behind(along_file, rank),
        ]
    }

    /// How many moves `side` has, without listing them. `movers` holds its regular soldiers.
    #[inline(always)]
    pub(super) fn count_moves(&self, masks: &Masks<B>, side: Side, movers: &B::Strips) -> u32 {
        let [crosses, stops] = &masks.soldier_strips[side as usize];
        let mut count = self.strips.count_slides(movers, crosses, stops);
        if side == Side::Defenders {
            count += self.lanes(masks, Role::King, self.king()).len();
        }
        for from in (self.soldiers(side) & masks.of(side.soldier()).irregular).cells() {
            count += self.lanes(masks, side.soldier(), from).len();
        }
        count
    }

    /// The soldiers that move alike, so that their moves can be counted together.
    #[inline(always)]
    pub(super) fn regular_soldiers(&self, masks: &Masks<B>, side: Side) -> B {
        self.soldiers(side) & !masks.of(side.soldier()).irregular
    }

    /// Whether the side to move has any move.
    #[inline(always)]
    pub(crate) fn can_move(&self, masks: &Masks<B>) -> bool {
        // Any piece may take one step onto such a square, however slow it is and wherever it starts.
        let free = masks.open_to_all & !self.occupied();
        self.pieces(self.side_to_move()).step(Direction::North).intersects(free)
            || self.can_any_piece_move(masks)
    }

    #[cold]
    fn can_any_piece_move(&self, masks: &Masks<B>) -> bool {
        self.slides(masks).next().is_some()
    }
}
