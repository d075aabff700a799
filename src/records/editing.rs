//! Making and changing a record. Whatever is accepted can be written in every format, and read back.

use thiserror::Error;

use super::MARKS;
use super::draft::{MAX_NESTING, MAX_TAGS};
use super::record::{Note, Record, Variation};
use super::tags::{self, FEN, POSITION, RESULT, RULES, RULES_NOTE, SET_UP, TERMINATION, UNKNOWN_RESULT};
use crate::board::{Move, Side};
use crate::notation::{Excerpt, dashed};
use crate::rules::{Game, MoveError};

/// Why a record was not changed.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum RecordError {
    /// This tag is written from the game itself.
    #[error("the tag '{0}' cannot be set, as it comes from the game")]
    ReservedTag(String),
    /// The record has as many tags as one can hold.
    #[error("a game has at most {MAX_TAGS} tags")]
    TooManyTags,
    /// This value of the `result` tag is not a result.
    #[error("{} is not a result: give 0-1, 1-0, 1/2-1/2 or *", Excerpt::of(.0))]
    UnknownResult(String),
    /// A note is for the move with this index, which its line does not have.
    #[error("there is no move with index {0} to put a note on")]
    NoSuchMove(usize),
    /// This mark is not one of [`MARKS`].
    #[error("{} is not a mark: give one of {}", Excerpt::of(.0), MARKS.join(" "))]
    UnknownMark(&'static str),
    /// A variation has no moves.
    #[error("a variation needs at least one move")]
    EmptyVariation,
    /// A variation's first move has variations, which belong beside that variation.
    #[error("an alternative to a variation's first move belongs beside that variation")]
    MisplacedVariation,
    /// Variations lie too deep inside one another.
    #[error("variations are nested at most {MAX_NESTING} deep")]
    NestedTooDeep,
    /// A move in a variation is not legal.
    #[error("{step}, in a variation: {1}", step = dashed(*.0))]
    IllegalMove(Move, MoveError),
    /// A review is not of the record's game.
    #[error("the review is of another game")]
    OtherGame,
}

impl Record {
    /// A record of a game, with its result if it is over.
    pub fn new(game: Game) -> Self {
        let mut record = Self { tags: Vec::new(), game, notes: Vec::new() };
        if let Some(outcome) = record.game.outcome() {
            record.set_winner(outcome.winner);
            record.put_tag(TERMINATION, &outcome.reason.to_string());
        }
        record
    }

    /// A record with just the [`tags`](Self::tags) that another has given, for a caller who stores records in a
    /// form of its own. Unlike [`set_tag`](Self::set_tag) it takes what only a reader sets: the note that the rules
    /// are a guess, and a result in a file's own words.
    ///
    /// # Errors
    /// If a tag would give the rules or the first position, or there are too many.
    pub fn with_tags(game: Game, given: Vec<(String, String)>) -> Result<Self, RecordError> {
        // A reader adds the result, the termination and its note to those in the file.
        if given.len() > MAX_TAGS + 3 {
            return Err(RecordError::TooManyTags);
        }
        let mut record = Self { tags: Vec::new(), game, notes: Vec::new() };
        for (name, value) in given {
            match tags::own_name(&name).as_str() {
                name @ (RULES | FEN | POSITION | SET_UP) => {
                    return Err(RecordError::ReservedTag(name.into()));
                }
                name => record.put_tag(name, &value),
            }
        }
        Ok(record)
    }

    /// Sets the result, as after a resignation. `None` is a draw.
    pub fn set_winner(&mut self, winner: Option<Side>) {
        self.put_tag(RESULT, tags::result_of(winner));
    }

    /// Adds or replaces a tag, named as for [`tag`](Self::tag). `start-comment` is the comment before the first move.
    ///
    /// # Errors
    /// If it would give the rules or the first position, is a `result` that names none, or is one too many.
    pub fn set_tag(&mut self, name: &str, value: &str) -> Result<(), RecordError> {
        let name = tags::own_name(name);
        let value = match name.as_str() {
            RULES | RULES_NOTE | FEN | POSITION | SET_UP => return Err(RecordError::ReservedTag(name)),
            RESULT => (Side::ALL.map(|side| tags::result_of(Some(side))).into_iter())
                .chain([tags::result_of(None), UNKNOWN_RESULT])
                .find(|&result| value == result || value == tags::pgn_result(result))
                .ok_or_else(|| RecordError::UnknownResult(value.to_owned()))?,
            _ => value,
        };
        // The rules, the first position and the result must still fit when they are written.
        if self.tags.len() + 4 >= MAX_TAGS && self.tag(&name).is_none() {
            return Err(RecordError::TooManyTags);
        }
        self.put_tag(&name, value);
        Ok(())
    }

    /// Removes a tag and gives its value, if there is one.
    pub fn remove_tag(&mut self, name: &str) -> Option<String> {
        let name = tags::own_name(name);
        Some(self.tags.remove(self.tags.iter().position(|tag| tag.0 == name)?).1)
    }

    /// Replaces the note on a move, counted from 0.
    ///
    /// # Errors
    /// If there is no such move, or the note has an unknown mark or a variation that cannot be played.
    pub fn set_note(&mut self, index: usize, note: Note) -> Result<(), RecordError> {
        if index >= self.game.moves().len() {
            return Err(RecordError::NoSuchMove(index));
        }
        check_mark(&note)?;
        if !note.variations.is_empty() {
            let mut before = self.game.first_position();
            self.game.moves()[..index].iter().for_each(|&step| before.replay(step));
            note.variations.iter().try_for_each(|variation| check_variation(variation, &mut before, 1))?;
        }
        self.notes.resize(self.notes.len().max(index + 1), Note::default());
        self.notes[index] = note;
        Ok(())
    }
}

fn check_mark(note: &Note) -> Result<(), RecordError> {
    note.mark.filter(|mark| !MARKS.contains(mark)).map_or(Ok(()), |mark| Err(RecordError::UnknownMark(mark)))
}

/// If the variation is sound, the game is left as it was.
fn check_variation(
    Variation { moves, notes }: &Variation,
    game: &mut Game,
    nesting: usize,
) -> Result<(), RecordError> {
    if moves.is_empty() {
        return Err(RecordError::EmptyVariation);
    } else if notes.len() > moves.len() {
        return Err(RecordError::NoSuchMove(moves.len()));
    } else if notes.first().is_some_and(|first| !first.variations.is_empty()) {
        return Err(RecordError::MisplacedVariation);
    } else if nesting > MAX_NESTING {
        return Err(RecordError::NestedTooDeep);
    }
    for (index, &step) in moves.iter().enumerate() {
        if let Some(note) = notes.get(index) {
            check_mark(note)?;
            note.variations.iter().try_for_each(|inner| check_variation(inner, game, nesting + 1))?;
        }
        game.play_past_repetition(step).map_err(|cause| RecordError::IllegalMove(step, cause))?;
    }
    moves.iter().for_each(|_| _ = game.undo());
    Ok(())
}
