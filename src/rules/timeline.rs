use std::collections::HashMap;
use std::sync::Arc;

use super::{Masks, Outcome, Position, Reason, Repetition, Setup, Trail};
use crate::board::{Bitboard, Cell, Move, Side, Slide, Square};

/// A hash map for keys that no user chooses freely.
pub(crate) type FastMap<K, V> = HashMap<K, V, fxhash::FxBuildHasher>;

/// The attackers, the defenders with their king, the defenders without him, the officers and any runner.
type Arrangement<B> = ([B; 4], Option<usize>);

/// The positions of a game at one width of bitboard.
#[derive(Clone, Debug)]
pub(crate) struct Timeline<B: Bitboard> {
    masks: Arc<Masks<B>>,
    earlier: Vec<Position<B>>,
    current: Position<B>,
    /// How often each arrangement occurs in `earlier`, by the side to move. A referee trusts no hash key.
    occurrences: FastMap<Arrangement<B>, [u32; 2]>,
}

fn arrangement<B: Bitboard>(position: &Position<B>) -> Arrangement<B> {
    let [attackers, defenders] = Side::ALL.map(|side| position.pieces(side));
    (
        [attackers, defenders, position.soldiers(Side::Defenders), position.officers()],
        position.runner().map(Cell::index),
    )
}

impl<B: Bitboard> Timeline<B> {
    pub(super) fn new(masks: Arc<Masks<B>>, setup: &Setup) -> Self {
        Self { masks, earlier: Vec::new(), current: Position::new(setup), occurrences: FastMap::default() }
    }

    pub(crate) fn masks(&self) -> &Masks<B> {
        &self.masks
    }

    pub(crate) fn position(&self) -> &Position<B> {
        &self.current
    }

    /// Whether a runner that was set up has a way to go on, as one that has played its way there does.
    pub(super) fn can_runner_go_on(&self) -> bool {
        let position = &self.current;
        position.runner().is_none_or(|runner| {
            !position.continuations(&self.masks, position.side_to_move(), runner).is_empty()
        })
    }

    /// The positions before the current one that could still come again, oldest first.
    pub(crate) fn repeatable(&self) -> &[Position<B>] {
        &self.earlier[self.earlier.len() - self.current.quiet_plies() as usize..]
    }

    /// The positions that would end the game by coming just once more. One may be given twice.
    pub(crate) fn brinks(&self) -> impl Iterator<Item = &Position<B>> {
        let fatal = self.masks.repetition.earlier_occurrences().unwrap_or(u32::MAX);
        let earlier =
            |position: &Position<B>| self.occurrences_of(position)[position.side_to_move() as usize];
        let current = (earlier(&self.current) + 1 >= fatal).then_some(&self.current);
        self.repeatable().iter().filter(move |position| earlier(position) >= fatal).chain(current)
    }

    /// Whether some position, by coming just once more, would end the game or be banned.
    pub(crate) fn is_repetition_near(&self) -> bool {
        self.masks.repetition == Repetition::Ban || self.brinks().next().is_some()
    }

    /// The history as a search or a perft needs it, with room for `depth` more plies.
    pub(crate) fn trail(&self, depth: usize) -> Trail {
        Trail::new(self.repeatable().iter().map(Position::key), depth)
    }

    /// The moves that the pieces and the history allow, whether or not the game is over.
    pub(crate) fn slides(&self) -> impl Iterator<Item = Slide> {
        self.current.slides(&self.masks).filter(|&slide| !self.is_banned(slide))
    }

    pub(super) fn is_banned(&self, slide: Slide) -> bool {
        self.masks.repetition == Repetition::Ban
            && self.current.side_to_move() == Side::Defenders
            && self.occurrences_of(&self.current.play(&self.masks, slide)) != [0, 0]
    }

    /// The squares that this move, which was the last, has cleared.
    pub(super) fn last_captures(&self, step: Move) -> Vec<Square> {
        let cleared = self.earlier.last().map(|before| before.captured(Slide::of::<B>(step), &self.current));
        cleared.unwrap_or(B::EMPTY).cells().map(Cell::square::<B>).collect()
    }

    pub(super) fn push(&mut self, slide: Slide) {
        let next = self.current.play(&self.masks, slide);
        self.occurrences.entry(arrangement(&self.current)).or_default()
            [self.current.side_to_move() as usize] += 1;
        self.earlier.push(std::mem::replace(&mut self.current, next));
    }

    pub(super) fn pop(&mut self) {
        if let Some(previous) = self.earlier.pop() {
            self.current = previous;
            self.occurrences.entry(arrangement(&previous)).or_default()[previous.side_to_move() as usize] -=
                1;
        }
    }

    pub(super) fn outcome(&self) -> Option<Outcome> {
        self.current.board_win(&self.masks).or_else(|| self.repetition()).or_else(|| self.exhaustion())
    }

    pub(super) fn outcome_ignoring_repetition(&self) -> Option<Outcome> {
        self.current.board_win(&self.masks).or_else(|| self.exhaustion())
    }

    fn repetition(&self) -> Option<Outcome> {
        let (rule, side) = (self.masks.repetition, self.current.side_to_move());
        (rule.earlier_occurrences()? <= self.occurrences_of(&self.current)[side as usize])
            .then_some(Outcome { winner: rule.winner(side), reason: Reason::Repetition })
    }

    /// The endings in which the moves run out.
    fn exhaustion(&self) -> Option<Outcome> {
        if self.slides().next().is_none() {
            return Some(Outcome::win(!self.current.side_to_move(), Reason::NoMoves));
        }
        (self.current.ply() >= self.masks.move_limit)
            .then_some(Outcome { winner: None, reason: Reason::MoveLimit })
    }

    fn occurrences_of(&self, position: &Position<B>) -> [u32; 2] {
        self.occurrences.get(&arrangement(position)).copied().unwrap_or_default()
    }
}
