//! Plays a draft under its rules, which makes it a record or shows what is wrong with it.

use std::collections::BTreeMap;

use thiserror::Error;

use super::basis::{RulesBasis, is_note_of_inferred};
use super::draft::{Draft, DraftMove, MAIN};
use super::ending::ClosingWords;
use super::problem::{Problem, ProblemKind};
use super::record::{Note, Record, Variation};
use super::tags::{self, FEN, POSITION, RESULT, RULES, RULES_NOTE, SET_UP, TERMINATION, UNKNOWN_RESULT};
use crate::board::{Move, Piece, Side, Square};
use crate::notation::moves::DASHES;
use crate::notation::{Place, dashed};
use crate::rules::{Game, MoveError, Outcome, Reason, Rules};

/// A game or a position that has been read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The game, and what is written about it.
    pub record: Record,
    /// The line on which it begins.
    pub line: u64,
    /// Whether it was a FEN or moves alone on a line, which is how positions are given.
    pub is_bare: bool,
    /// Whether it spells out its first position, which may still be the rules' own.
    pub gives_position: bool,
    /// What is odd about it, though it could be read.
    pub warnings: Vec<Problem>,
    /// Why it is under its rules.
    pub basis: RulesBasis,
    pub(super) has_passed_repetition: bool,
}

/// Why a move cannot stand as it is written.
#[derive(Debug, Error)]
enum ReplayFault {
    #[error(transparent)]
    Illegal(#[from] MoveError),
    #[error("it lists a capture on {0}, which it does not make under these rules")]
    NoCapture(Square),
}

pub(super) fn replay(draft: &Draft, rules: &Rules) -> Result<Entry, Problem> {
    let mut replay = Replay::new(draft, first_position(draft, rules)?);
    let notes = replay.play_branch(MAIN)?;
    if let Some(&index) = replay.variations.values().flatten().next() {
        let message = "the variation replaces a move that its line does not have";
        return Err(ProblemKind::Syntax.at(draft.branches[index].moves[0].line, message));
    }
    let Replay { game, past_repetition, unlisted_capture, .. } = replay;
    let tags = draft.tags.iter().filter(|tag| match tag.name.as_str() {
        RULES | FEN | POSITION | SET_UP => false,
        RULES_NOTE => is_note_of_inferred(rules, &tag.value),
        _ => true,
    });
    let mut record =
        Record { tags: tags.map(|tag| (tag.name.clone(), tag.value.clone())).collect(), game, notes };
    let wrong_result =
        record.settle_result(&draft.ending).map(|message| ProblemKind::Mismatch.at(draft.line, message));
    let has_passed_repetition = past_repetition.is_some();
    let found = [past_repetition, unlisted_capture, wrong_result].into_iter().flatten();
    let warnings = draft.warnings.iter().cloned().chain(found).collect();
    Ok(Entry {
        record,
        line: draft.line,
        is_bare: draft.is_bare,
        gives_position: draft.tag(FEN).or(draft.tag(POSITION)).is_some(),
        warnings,
        basis: RulesBasis::Record,
        has_passed_repetition,
    })
}

pub(super) fn first_position(draft: &Draft, rules: &Rules) -> Result<Game, Problem> {
    let Some(tag) = draft.tag(FEN).or(draft.tag(POSITION)) else { return Ok(Game::new(rules)) };
    let side = match rules.spec().first_to_move {
        _ if tag.name == FEN || tag.value.contains(' ') => "",
        Side::Attackers => "a",
        Side::Defenders => "d",
    };
    Game::from_fen(rules, &format!("{} {side}", tag.value))
        .map_err(|error| ProblemKind::Position.at(tag.line, error))
}

/// Plays a move even after a repetition has ended the game, and then gives a warning.
pub(super) fn play_on(game: &mut Game, step: Move) -> Result<Option<String>, MoveError> {
    match game.play(step) {
        Err(MoveError::GameOver(Outcome { reason: Reason::Repetition, .. })) => {
            let place = name_move(game, step);
            game.play_past_repetition(step)?;
            Ok(Some(format!("{place}: the game goes on past a repetition that ends it under these rules")))
        }
        played => played.map(|()| None),
    }
}

/// Plays moves until one is not legal, and counts them.
pub(super) fn play_while_legal(game: &mut Game, steps: impl Iterator<Item = Move>) -> usize {
    let plays = |&step: &Move| {
        unwritten_stop(game, step)
            .into_iter()
            .chain([step])
            .all(|step| game.play_past_repetition(step).is_ok())
    };
    steps.take_while(plays).count()
}

/// People do not write that a chain stops: the other side just moves.
fn unwritten_stop(game: &Game, step: Move) -> Option<Move> {
    stop(game).filter(|_| game.piece_on(step.from).is_some_and(|piece| piece.side() != game.side_to_move()))
}

/// The move that ends the game's chain, if there is one that may stop.
fn stop(game: &Game) -> Option<Move> {
    let stop = game.runner().map(|runner| Move { from: runner, to: runner })?;
    game.legal_moves().contains(&stop).then_some(stop)
}

/// For a move that is yet to be played.
fn name_move(game: &Game, step: Move) -> String {
    format!("move {}, {}", Place::after(game.moves()).then(step).turn(), dashed(step))
}

struct Replay<'a> {
    draft: &'a Draft,
    game: Game,
    /// The branches yet to be played, by their parents and first plies.
    variations: BTreeMap<(usize, usize), Vec<usize>>,
    lists_captures: bool,
    past_repetition: Option<Problem>,
    unlisted_capture: Option<Problem>,
}

impl<'a> Replay<'a> {
    fn new(draft: &'a Draft, game: Game) -> Self {
        let mut variations = BTreeMap::<_, Vec<_>>::new();
        for (index, branch) in draft.branches.iter().enumerate().skip(1) {
            if !branch.moves.is_empty() {
                variations.entry((branch.parent, branch.first_ply)).or_default().push(index);
            }
        }
        let mut moves = draft.branches.iter().flat_map(|branch| &branch.moves);
        let lists_captures = moves.any(|listed| !listed.written.captures.is_empty());
        Self { draft, game, variations, lists_captures, past_repetition: None, unlisted_capture: None }
    }

    /// Leaves the game at the branch's end.
    fn play_branch(&mut self, index: usize) -> Result<Vec<Note>, Problem> {
        let (mut notes, branch, earlier) = (Vec::new(), &self.draft.branches[index], self.game.moves().len());
        for (ply, listed) in (branch.first_ply..).zip(&branch.moves) {
            let mut branches = self.variations.remove(&(index, ply)).unwrap_or_default();
            if let Some(stop) = unwritten_stop(&self.game, listed.written.step) {
                let goes_on = |&mut other: &mut usize| {
                    self.draft.branches[other].moves[0].written.step.from == stop.from
                };
                let chains = branches.extract_if(.., goes_on).collect();
                self.add_note((&mut notes, earlier), Note::default(), chains)?;
                // Only a game that is too long refuses it, and then the reply gets the error.
                _ = self.game.play(stop);
            }
            let note =
                Note { mark: listed.written.mark, comment: listed.comment.clone(), variations: Vec::new() };
            self.add_note((&mut notes, earlier), note, branches)?;
            self.play(listed).map_err(|cause| {
                let place = name_move(&self.game, listed.written.step);
                let variation = if index == MAIN { "" } else { ", in a variation" };
                ProblemKind::Move.at(listed.line, format_args!("{place}{variation}: {cause}"))
            })?;
        }
        Ok(notes)
    }

    /// Gives the next move a note, with these branches as its variations. The notes begin after `earlier` moves.
    fn add_note(
        &mut self,
        (notes, earlier): (&mut Vec<Note>, usize),
        mut note: Note,
        branches: Vec<usize>,
    ) -> Result<(), Problem> {
        note.variations =
            branches.into_iter().map(|branch| self.play_variation(branch)).collect::<Result<_, _>>()?;
        if note != Note::default() {
            notes.resize(self.game.moves().len() - earlier, Note::default());
            notes.push(note);
        }
        Ok(())
    }

    fn play_variation(&mut self, index: usize) -> Result<Variation, Problem> {
        let first_ply = self.game.moves().len();
        let notes = self.play_branch(index)?;
        let moves = self.game.moves()[first_ply..].to_vec();
        moves.iter().for_each(|_| _ = self.game.undo());
        Ok(Variation { moves, notes })
    }

    fn play(&mut self, listed: &DraftMove) -> Result<(), ReplayFault> {
        if self.lists_captures {
            self.check_captures(listed)?;
        }
        let step = listed.written.step;
        if self.past_repetition.is_some() {
            self.game.play_past_repetition(step)?;
        } else if let Some(warning) = play_on(&mut self.game, step)? {
            self.past_repetition = Some(ProblemKind::Mismatch.at(listed.line, warning));
        }
        Ok(())
    }

    fn check_captures(&mut self, DraftMove { written, line, .. }: &DraftMove) -> Result<(), ReplayFault> {
        let captures = self.game.captures(written.step)?;
        if let Some(square) = written.captures.iter().find(|square| !captures.contains(square)) {
            return Err(ReplayFault::NoCapture(*square));
        }
        // Many records leave out the king's capture.
        let is_unlisted = |&square: &_| {
            !written.captures.contains(&square) && self.game.piece_on(square) != Some(Piece::King)
        };
        if let Some(square) =
            captures.into_iter().find(is_unlisted).filter(|_| self.unlisted_capture.is_none())
        {
            let place = name_move(&self.game, written.step);
            let message =
                format_args!("{place}: under these rules it captures {square}, which is not listed");
            self.unlisted_capture = Some(ProblemKind::Mismatch.at(*line, message));
        }
        Ok(())
    }
}

impl Record {
    /// Takes the result from its tag, or else the closing words, or else the board. Gives a warning if the
    /// words or the board say otherwise.
    pub(super) fn settle_result(&mut self, ending: &ClosingWords) -> Option<String> {
        // A bare `resigned` stands in a move's place, and so shows as a move would that a chain has stopped.
        let has_stopped = stop(&self.game).is_some();
        let side_to_move = if has_stopped { !self.game.side_to_move() } else { self.game.side_to_move() };
        // Hosts differ on repetitions, so one decides nothing here.
        let outcome = self.game.outcome().filter(|outcome| outcome.reason != Reason::Repetition);
        let tagged = self.tag(RESULT).and_then(|value| {
            let mut words = ClosingWords::default();
            value.split_whitespace().for_each(|word| _ = words.add(word));
            tags::winner_of(&value.replace(DASHES, "-")).or(words.winner(side_to_move))
        });
        let winner = tagged.or(ending.winner(side_to_move)).or(outcome.map(|outcome| outcome.winner));
        match winner {
            Some(winner) => self.put_tag(RESULT, tags::result_of(winner)),
            None if self.tag(RESULT) == Some("*") => self.put_tag(RESULT, UNKNOWN_RESULT),
            None => {}
        }
        if let Some(termination) = ending.termination().filter(|_| self.tag(TERMINATION).is_none()) {
            self.put_tag(TERMINATION, termination);
        }
        if winner.is_none() && ending.has_unknown_word() {
            return Some("the words after the moves give no clear result, so none is kept".to_owned());
        }
        if has_stopped && tagged.is_none() && ending.is_bare_timeout() {
            return Some(format!(
                "the time may have run out in the last chain, but is taken to be that of the {side_to_move}"
            ));
        }
        if ending.named_winner().is_some_and(|named| winner != Some(named)) {
            return Some("the result after the moves differs from the tag's, which is kept".to_owned());
        }
        let outcome = outcome.filter(|outcome| winner != Some(outcome.winner))?;
        Some(format!("the result that is given differs from the one on the board ({outcome})"))
    }
}
