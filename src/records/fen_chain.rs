//! Rebuilds a game from its positions.

use super::draft::Draft;
use super::ending::ClosingWords;
use super::problem::ProblemKind;
use super::replay::{Entry, play_on};
use super::tags::FEN;
use crate::board::{MAX_SIZE, Move, Square};
use crate::rules::Setup;

pub(super) struct FenChain {
    entry: Entry,
    /// The game's position.
    latest: Setup,
}

impl FenChain {
    /// The entry has no moves yet.
    pub(super) fn new(entry: Entry) -> Self {
        Self { latest: entry.record.game.first_setup().clone(), entry }
    }

    /// Plays the move that leads to the position on this line. False if there is none.
    pub(super) fn add(&mut self, next: &Setup, line: u64) -> bool {
        let Some(warning) = self.play_to(next) else { return false };
        if let Some(warning) = warning {
            self.entry.warnings.push(ProblemKind::Mismatch.at(line, warning));
            self.entry.has_passed_repetition = true;
        }
        self.latest.clone_from(next);
        true
    }

    pub(super) fn finish(mut self) -> Entry {
        let Entry { record, line, warnings, .. } = &mut self.entry;
        if !record.game.moves().is_empty() {
            warnings.extend(
                record
                    .settle_result(&ClosingWords::default())
                    .map(|warning| ProblemKind::Mismatch.at(*line, warning)),
            );
        }
        self.entry
    }

    /// Gives what [`play_on`] does, if a move is found.
    fn play_to(&mut self, after: &Setup) -> Option<Option<String>> {
        let (game, before) = (&mut self.entry.record.game, &self.latest);
        let side = before.side_to_move;
        // FENs without a count of plies all have 0.
        let is_next_ply = after.ply == before.ply + 1 || (after.ply, before.ply) == (0, 0);
        if !is_next_ply || (after.side_to_move == side) != after.runner.is_some() || after.size != before.size
        {
            return None;
        }
        let (cleared, filled) = (only_in(before, after), only_in(after, before));
        let is_movers = |&square: &Square| game.piece_on(square).is_some_and(|piece| piece.side() == side);
        let from = before.runner.or(cleared.iter().copied().find(is_movers))?;
        let has_warned = self.entry.has_passed_repetition;
        let mut leads_there = |to| {
            let step = Move { from, to };
            let warning =
                if has_warned { game.play_past_repetition(step).map(|()| None) } else { play_on(game, step) }
                    .ok()?;
            let is_same = after.pieces.iter().all(|&(square, piece)| game.piece_on(square) == Some(piece))
                && cleared.iter().all(|&square| game.piece_on(square).is_none())
                && (to == from || game.piece_on(to).is_none() == filled.is_empty())
                && game.runner() == after.runner;
            if !is_same {
                game.undo();
            }
            is_same.then_some(warning)
        };
        match filled.first() {
            Some(&to) => leads_there(to),
            // A piece that walks into a trap leaves no sign of where it stopped, and a chain's stop moves nothing.
            None => Square::all(before.size).find_map(leads_there),
        }
    }
}

/// The position, if the draft is nothing but a FEN.
pub(super) fn lone_fen(draft: &Draft) -> Option<Setup> {
    let is_lone = draft.is_bare && !draft.has_moves() && draft.error.is_none();
    draft.tag(FEN).filter(|_| is_lone)?.value.parse().ok()
}

/// The squares that have a piece in the one position and none in the other.
fn only_in(setup: &Setup, other: &Setup) -> Vec<Square> {
    let mut ranks = [0_u32; MAX_SIZE as usize];
    for (square, _) in &other.pieces {
        ranks[usize::from(square.rank())] |= 1 << square.file();
    }
    let squares = setup.pieces.iter().map(|placed| placed.0);
    squares.filter(|square| ranks[usize::from(square.rank())] >> square.file() & 1 == 0).collect()
}
