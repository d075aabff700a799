//! Turns the search's lines into a report.

use super::lines::RootLine;
use super::searcher::Searcher;
use super::{Line, Report, Score, score};
use crate::board::{Bitboard, Move};
use crate::cpu::InstructionSet;
use crate::eval::{Calibration, MAX_EVALUATION};
use crate::rules::Game;

impl<B: Bitboard, I: InstructionSet> Searcher<'_, B, I> {
    /// `game` is at the root, and is left there.
    pub(super) fn report(&mut self, game: &mut Game) -> Report {
        let calibration = Calibration::of(self.shared.network, game.rules());
        let publish = |line| line_of::<B>(line, calibration, game);
        Report {
            lines: self.lines.all().iter().map(publish).collect(),
            selective_depth: self.selective_depth as u32,
            nodes: self.publish_nodes(),
            elapsed: self.timer.elapsed(),
            hash_full: self.table.fullness(),
            calibration,
        }
    }
}

fn line_of<B: Bitboard>(line: &RootLine, calibration: Calibration, game: &mut Game) -> Line {
    let steps = line.slides.iter().map(|slide| slide.to_move::<B>());
    let mut moves = Vec::with_capacity(steps.len());
    // The search scores a banned move as a loss, so one may end a line.
    moves.extend(steps.take_while(|&step| game.play(step).is_ok()));
    let played = moves.len();
    let is_drawn =
        line.score == score::DRAW && game.outcome().is_some_and(|outcome| outcome.winner.is_none());
    if score::is_proven(line.score) && score::plies_to_end(line.score) as usize == played + 2 {
        moves.extend(last_two_moves(game).into_iter().flatten());
    }
    (0..played).for_each(|_| _ = game.undo());
    // A search that is stopped may know of a win and not yet of its moves. A mate always comes with them.
    let is_short = score::is_proven(line.score) && moves.len() < score::plies_to_end(line.score) as usize;
    let score = if is_short { line.score.signum() * MAX_EVALUATION } else { calibration.apply(line.score) };
    if moves.is_empty() {
        moves.push(line.slides[0].to_move::<B>());
    }
    Line { depth: line.depth, score: Score::from_search(score), moves, is_drawn }
}

/// A move and the reply that beats it. The search makes neither where it sees that nothing stops a threat.
fn last_two_moves(game: &mut Game) -> Option<[Move; 2]> {
    let (winner, vain) = (!game.side_to_move(), *game.legal_moves().first()?);
    let wins = |game: &mut Game| game.outcome().is_some_and(|outcome| outcome.winner == Some(winner));
    let find_win =
        |game: &mut Game| game.legal_moves().into_iter().find(|&step| game.peek(step, wins) == Some(true));
    Some([vain, game.peek(vain, find_win)??])
}
