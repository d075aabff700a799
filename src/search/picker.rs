//! The order in which a node tries its moves. Each stage is generated only if the earlier ones fail to cut off.

use arrayvec::ArrayVec;

use super::history::History;
use super::quiet_moves::QuietMoves;
use super::triage::Threat;
use crate::board::{Bitboard, Piece, Side, Slide};
use crate::cpu::InstructionSet;
use crate::rules::{Masks, Position};

/// More than the moves that can block a path across the largest board, of which none may be missed.
/// Other moves that do not fit come later, among the quiet ones.
const MAX_LISTED: usize = 64;

/// Moves that are picked out by what they do.
#[derive(Default)]
pub(super) struct MoveList(ArrayVec<Slide, MAX_LISTED>);

impl MoveList {
    #[inline(always)]
    pub(super) fn get(&self, index: usize) -> Option<Slide> {
        self.0.get(index).copied()
    }

    #[inline(always)]
    pub(super) fn truncate(&mut self, length: usize) {
        self.0.truncate(length);
    }

    #[inline(always)]
    #[expect(clippy::manual_contains, reason = "the slice's own search is tuned for long slices")]
    fn contains(&self, slide: Slide) -> bool {
        self.0.iter().any(|&listed| listed == slide)
    }

    #[inline(always)]
    fn add(&mut self, slide: Slide) {
        if !self.contains(slide) && !self.0.is_full() {
            self.0.push(slide);
        }
    }

    #[inline(always)]
    fn add_moves_to<B: Bitboard>(&mut self, masks: &Masks<B>, position: &Position<B>, targets: B) {
        for to in targets.cells() {
            position.slides_to(
                masks,
                position.side_to_move(),
                to,
                #[inline(always)]
                |slide| self.add(slide),
            );
        }
    }

    /// Adds the moves that sandwich a soldier.
    #[inline(always)]
    pub(super) fn add_captures<B: Bitboard>(&mut self, masks: &Masks<B>, position: &Position<B>) {
        let side = position.side_to_move();
        let reach = position.pieces(side).slides(masks.board & !position.occupied());
        self.add_moves_to(masks, position, position.sandwich_squares(masks, side) & reach);
    }

    /// Adds the moves by which the king threatens to escape.
    #[inline(always)]
    pub(super) fn add_king_runs<B: Bitboard>(&mut self, masks: &Masks<B>, position: &Position<B>) {
        if position.side_to_move() == Side::Defenders {
            position.king_runs(
                masks,
                #[inline(always)]
                |slide| self.add(slide),
            );
        }
    }

    /// Adds the moves that may meet a threat to win at once.
    #[inline(always)]
    pub(super) fn add_defences<B: Bitboard>(
        &mut self,
        masks: &Masks<B>,
        position: &Position<B>,
        threat: Threat,
    ) {
        self.add_moves_to(masks, position, Position::<B>::path_of(threat.slide));
        if position.side_to_move() == Side::Defenders {
            self.add_captures(masks, position);
            let king = position.king();
            for slide in position.lanes(masks, Piece::King, king).slides::<B>(king) {
                self.add(slide);
            }
        }
    }
}

/// Why a move was picked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    /// It was best when the position was last searched.
    Table,
    /// It captures, threatens to escape, or meets a threat.
    Forcing,
    /// It cut off at a sibling node.
    Killer,
    Quiet,
}

#[derive(Clone, Copy)]
pub(super) struct Pick {
    pub slide: Slide,
    pub stage: Stage,
    /// The move's history score, in the quiet stage.
    pub history: i32,
}

pub(super) struct Picker {
    stage: Stage,
    /// Every move of the stages so far, of which the first `picked` have been handed out.
    listed: MoveList,
    picked: usize,
    threat: Option<Threat>,
    killer: Slide,
    /// The next quiet move. Choosing it a move early lets the choice overlap with the search.
    upcoming: Option<(Slide, i16)>,
}

impl Picker {
    /// `table_move` is legal or [`Slide::NONE`].
    #[inline(always)]
    pub(super) fn new(table_move: Slide, killer: Slide, threat: Option<Threat>) -> Self {
        let mut listed = MoveList::default();
        if table_move != Slide::NONE {
            listed.0.push(table_move);
        }
        Self { stage: Stage::Table, listed, picked: 0, threat, killer, upcoming: None }
    }

    /// The next move of a stage up to `last_stage`.
    #[inline(always)]
    pub(super) fn next<B: Bitboard>(
        &mut self,
        set: impl InstructionSet,
        last_stage: Stage,
        masks: &Masks<B>,
        position: &Position<B>,
        quiets: &mut QuietMoves,
        history: &History<'_>,
    ) -> Option<Pick> {
        loop {
            if let Some(slide) = self.listed.get(self.picked) {
                self.picked += 1;
                return Some(Pick { slide, stage: self.stage, history: 0 });
            }
            match self.stage {
                Stage::Table => {
                    self.stage = Stage::Forcing;
                    if let Some(threat) = self.threat {
                        self.listed.add_defences(masks, position, threat);
                    } else {
                        self.listed.add_captures(masks, position);
                        self.listed.add_king_runs(masks, position);
                    }
                }
                _ if last_stage <= Stage::Forcing => return None,
                Stage::Forcing => {
                    self.stage = Stage::Killer;
                    if position.allows(masks, self.killer) {
                        self.listed.add(self.killer);
                    }
                }
                Stage::Killer => {
                    self.stage = Stage::Quiet;
                    quiets.generate(set, masks, position, history);
                    self.upcoming = quiets.next::<B>(set, history);
                }
                Stage::Quiet => {
                    let (slide, score) = self.upcoming?;
                    self.upcoming = quiets.next::<B>(set, history);
                    if !self.listed.contains(slide) {
                        return Some(Pick { slide, stage: Stage::Quiet, history: score.into() });
                    }
                }
            }
        }
    }
}
