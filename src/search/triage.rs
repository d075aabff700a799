//! What every node settles before it searches: whether the game is over, or ends with the next move.

use std::ops::ControlFlow;

use super::escapes::escape;
use super::score::{self, DRAW};
use super::searcher::Searcher;
use crate::board::{Bitboard, Move, Side, Slide};
use crate::cpu::InstructionSet;
use crate::rules::{Position, Repetition};

/// The opponent's threat to win with its next move, by escaping or by taking the king.
#[derive(Clone, Copy, Debug)]
pub(super) struct Threat {
    pub slide: Slide,
}

enum Triage {
    /// The score is known, and this is the move that wins, if there is one.
    Settled(i32, Slide),
    Open(Option<Threat>),
}

impl<B: Bitboard, I: InstructionSet> Searcher<'_, B, I> {
    /// Opens a node: gives its score if that is known already, and otherwise the threat that it must meet.
    #[inline(always)]
    pub(super) fn open<const PV: bool>(
        &mut self,
        position: &Position<B>,
        ply: usize,
    ) -> ControlFlow<i32, Option<Threat>> {
        let is_root = PV && ply == 0;
        let (flow, win) = match if is_root { Triage::Open(None) } else { self.triage(position, ply) } {
            Triage::Settled(score, win) => (ControlFlow::Break(score), win),
            Triage::Open(threat) => (ControlFlow::Continue(threat), Slide::NONE),
        };
        if PV {
            self.start_variation(ply, win);
        }
        flow
    }

    #[inline(always)]
    fn triage(&self, position: &Position<B>, ply: usize) -> Triage {
        let side = position.side_to_move();
        if let Some(score) = self.final_score(position, ply) {
            return Triage::Settled(score, Slide::NONE);
        }
        let (escape, capture) = (escape(self.masks, position), position.king_capture(self.masks));
        match if side == Side::Defenders { (escape, capture) } else { (capture, escape) } {
            (Some(win), _) => Triage::Settled(score::win_at(ply + 1), win),
            // The last move before the limit leaves the opponent no time.
            (None, _) if position.ply() + 1 >= self.masks.move_limit => Triage::Open(None),
            (None, threat) => Triage::Open(threat.map(|slide| Threat { slide })),
        }
    }

    /// The score of a position in which the game is over, tested in the rules' order.
    #[inline(always)]
    pub(super) fn final_score(&self, position: &Position<B>, ply: usize) -> Option<i32> {
        if let Some(outcome) = position.board_win(self.masks) {
            return Some(for_mover(position, outcome.winner, score::win_at(ply)));
        }
        if self.trail.may_hold(position)
            && let Some(score) = self.repetition_score(position, ply)
        {
            return Some(score);
        }
        if !position.can_move(self.masks) {
            return Some(-score::win_at(ply));
        }
        (position.ply() >= self.masks.move_limit).then_some(DRAW)
    }

    /// A cycle inside the tree counts at once, since whoever gains from it can go round again. That holds
    /// even where repetition ends nothing: a win needs no cycle, and the engine would shuffle in place of making
    /// progress. The game's earlier positions count only as the rules say.
    #[inline(never)]
    fn repetition_score(&self, position: &Position<B>, ply: usize) -> Option<i32> {
        let (rule, side) = (self.masks.repetition, position.side_to_move());
        let ending = |side| for_mover(position, rule.winner(side), score::repetition_win_at(ply));
        // A ban needs no guess about cycles: the defenders cannot complete one.
        if rule == Repetition::Ban {
            return self.trail.bans(self.masks, position).then(|| ending(side));
        }
        let (mut occurrences, fatal) = (self.trail.occurrences(position), rule.earlier_occurrences());
        let cycle = occurrences.next()?;
        let Some(fatal) = fatal else { return (cycle <= ply).then_some(DRAW) };
        if 1 + occurrences.count() as u32 >= fatal {
            // A first move that loses on the spot is certain, and worse than any slower loss.
            return Some(if ply == 1 && ending(side) > DRAW { score::win_at(ply) } else { ending(side) });
        }
        // On the next time round, a position that the game has seen before would end it sooner than this one.
        let plies_on = || self.trail.first_repeated(cycle, position).unwrap_or(cycle);
        (cycle < ply).then(|| ending(if plies_on() % 2 == 0 { side } else { !side }))
    }

    /// A move that ends the game by repetition, and its score. It looks like any quiet move, and would be pruned.
    #[inline(always)]
    pub(super) fn repeating_move(&mut self, position: &Position<B>, ply: usize) -> Option<(Slide, i32)> {
        if self.brinks.is_empty() || position.quiet_plies() == 0 {
            None
        } else {
            self.move_to_brink(position, ply)
        }
    }

    #[inline(never)]
    fn move_to_brink(&mut self, position: &Position<B>, ply: usize) -> Option<(Slide, i32)> {
        let (side, own) = (position.side_to_move(), position.pieces(position.side_to_move()));
        let leads_to = |brink: &&Position<B>| {
            let (left, reached) = (own & !brink.pieces(side), brink.pieces(side) & !own);
            if brink.pieces(!side) != position.pieces(!side) || left.len() != 1 || reached.len() != 1 {
                return None;
            }
            let step = Move { from: left.first().square::<B>(), to: reached.first().square::<B>() };
            let slide = position.slide_of(self.masks, step)?;
            let child = position.play(self.masks, slide);
            (child.key() == brink.key()).then_some((slide, child))
        };
        let (slide, child) = self.brinks.iter().find_map(leads_to)?;
        self.trail.push(position.key());
        let score = self.repetition_score(&child, ply + 1);
        self.trail.pop();
        Some((slide, -score?))
    }

    /// Whether a first move goes back where the game has already been twice, under rules that allow that for ever.
    #[inline(never)]
    pub(super) fn is_stale(&self, child: &Position<B>) -> bool {
        self.masks.repetition == Repetition::Ignored && self.trail.occurrences(child).nth(1).is_some()
    }

    /// Whether the listed defences to a threat are all that there are, so that their failure proves a loss.
    #[inline(always)]
    pub(super) fn are_defences_complete(&self, position: &Position<B>) -> bool {
        position.side_to_move() == Side::Attackers
            && self.only_blocks_stop_an_escape
            && !position.may_have_special_defence(self.masks)
    }
}

#[inline(always)]
fn for_mover<B: Bitboard>(position: &Position<B>, winner: Option<Side>, win: i32) -> i32 {
    winner.map_or(DRAW, |winner| if winner == position.side_to_move() { win } else { -win })
}
