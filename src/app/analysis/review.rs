use std::ops::RangeInclusive;
use std::sync::Arc;

use super::appraisal::Appraisal;
use super::judgement::{Judgement, Summary};
use crate::board::Side;
use crate::records::{Entry, Record, RulesBasis};
use crate::rules::Game;

/// Which of a game's positions are analysed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    WholeGame,
    LastPosition,
}

impl Scope {
    /// The number of moves before each of those positions.
    pub(crate) fn plies(self, game: &Game) -> RangeInclusive<usize> {
        let last = game.moves().len();
        if self == Self::WholeGame { 0..=last } else { last..=last }
    }
}

/// Where a game or a position was read, and where its rules come from.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    /// Its place in the whole input, from 1.
    pub number: u64,
    pub file: Arc<str>,
    pub line: u64,
    pub basis: RulesBasis,
    /// The rules' name and their basis, in words.
    pub rules_note: String,
}

impl Origin {
    pub(crate) fn of(entry: &Entry, number: u64, file: Arc<str>) -> Self {
        Self { number, file, line: entry.line, basis: entry.basis.clone(), rules_note: entry.rules_note() }
    }
}

/// A game or a position, with all that the engine has to say about it.
#[derive(Debug)]
pub(crate) struct Analysis {
    pub(super) origin: Origin,
    pub(super) record: Record,
    pub(super) scope: Scope,
    /// One for each position in the scope.
    pub(super) appraisals: Vec<Appraisal>,
    /// One for the move from each of those but the last.
    pub(super) judgements: Vec<Judgement>,
}

impl Analysis {
    pub(crate) fn new(origin: Origin, record: Record, scope: Scope, appraisals: Vec<Appraisal>) -> Self {
        let moves = record.game.moves().iter().zip(appraisals.windows(2));
        let judgements = moves.map(|(&step, around)| Judgement::of(step, &around[0], &around[1])).collect();
        Self { origin, record, scope, appraisals, judgements }
    }

    /// Each position in the scope, in order.
    pub(super) fn stages(&self) -> impl Iterator<Item = Stage<'_>> {
        let plies = self.scope.plies(&self.record.game).zip(&self.appraisals).enumerate();
        plies.map(|(index, (ply, appraisal))| Stage {
            ply,
            appraisal,
            arrival: index.checked_sub(1).map(|before| (&self.judgements[before], &self.appraisals[before])),
            departure: self.judgements.get(index),
        })
    }

    /// Calls `visit` with each position in the scope, and the game as it then stood.
    pub(super) fn replay(&self, mut visit: impl FnMut(Stage<'_>, &Game)) {
        let mut game = if self.scope == Scope::WholeGame {
            self.record.first_position()
        } else {
            self.record.game.clone()
        };
        for stage in self.stages() {
            visit(stage, &game);
            if let Some(judgement) = stage.departure {
                game.replay(judgement.step);
            }
        }
    }

    /// For the attackers and the defenders of a whole game.
    pub(super) fn summaries(&self) -> Option<[(Side, Summary); 2]> {
        (self.scope == Scope::WholeGame)
            .then(|| Side::ALL.map(|side| (side, Summary::of(&self.judgements, side))))
    }
}

/// One position of an analysis.
#[derive(Clone, Copy)]
pub(super) struct Stage<'a> {
    /// The number of moves before it.
    pub ply: usize,
    pub appraisal: &'a Appraisal,
    /// The move that led here, and the position in which it was played.
    pub arrival: Option<(&'a Judgement, &'a Appraisal)>,
    /// The move that was played from here.
    pub departure: Option<&'a Judgement>,
}
