use std::fmt::Write;

use super::basis::assumed_preset;
use super::tags::{self, RESULT, RULES_NOTE};
use crate::board::{Move, Side};
use crate::rules::Game;

/// A game and what is written about it, whatever the file format.
#[derive(Clone, Debug)]
pub struct Record {
    /// Names, as OpenTafl spells them, and values, in order. The rules and the first position are not among
    /// them: the game has those.
    pub(crate) tags: Vec<(String, String)>,
    pub(crate) game: Game,
    /// One for each move, from the first. Later moves may have none.
    pub(crate) notes: Vec<Note>,
}

/// What is written about one move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// One of [`MARKS`](super::MARKS), such as `?!`.
    pub mark: Option<&'static str>,
    /// Empty if there is none.
    pub comment: String,
    /// What might have been played in its place.
    pub variations: Vec<Variation>,
}

/// Legal moves, at least one. The first has no variations: they stand beside this one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variation {
    /// From the position before the move that it replaces.
    pub moves: Vec<Move>,
    /// One for each move, from the first. Later moves may have none.
    pub notes: Vec<Note>,
}

/// The formats that are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RecordFormat {
    /// OpenTafl's game records.
    Otg,
    /// PGN, as on hnefatafl.org and playtafl.org.
    Pgn,
    /// One line of JSON.
    Json,
    /// Every position, one a line, and nothing else.
    Fen,
}

impl Note {
    /// A note that is only a comment.
    pub fn comment(comment: String) -> Self {
        Self { comment, ..Self::default() }
    }
}

impl Variation {
    /// A variation with no notes.
    pub fn new(moves: Vec<Move>) -> Self {
        Self { moves, notes: Vec::new() }
    }
}

impl Record {
    /// The game, at its last position.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The game without what is written about it.
    pub fn into_game(self) -> Game {
        self.game
    }

    /// One for each move, from the first. Later moves may have none.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// Names, as OpenTafl spells them, and values, in order. The rules and the first position are the game's.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The side that the record says has won: `Some(None)` for a draw, and `None` if it gives no result.
    pub fn winner(&self) -> Option<Option<Side>> {
        tags::winner_of(self.tag(RESULT)?)
    }

    /// Text that the next game's may follow directly.
    pub fn write(&self, format: RecordFormat) -> String {
        match format {
            RecordFormat::Otg => self.to_otg() + "\n",
            RecordFormat::Pgn => self.to_pgn() + "\n",
            RecordFormat::Json => self.to_json(),
            RecordFormat::Fen => self.to_fens(),
        }
    }

    /// A tag's value, by OpenTafl's name or PGN's: `attackers` or `Black`, `time-control` or `TimeControl`.
    pub fn tag(&self, name: &str) -> Option<&str> {
        let find = |name: &str| self.tags().find(|tag| tag.0 == name).map(|tag| tag.1);
        find(name).or_else(|| find(&tags::own_name(name)))
    }

    /// For a name and a value that are already as a record keeps them.
    pub(crate) fn put_tag(&mut self, name: &str, value: &str) {
        match self.tags.iter_mut().find(|tag| tag.0 == name) {
            Some(tag) => value.clone_into(&mut tag.1),
            None => self.tags.push((name.to_owned(), value.to_owned())),
        }
    }

    /// Whether the game's rules are a guess, which must not be written as a fact.
    pub(super) fn has_assumed_rules(&self) -> bool {
        self.tag(RULES_NOTE).and_then(assumed_preset).is_some()
    }

    /// The first position, unless it is the rules' own.
    pub(super) fn first_fen(&self) -> Option<String> {
        let first = self.game.first_setup();
        (!first.is_start_of(self.game.rules().spec())).then(|| first.fen())
    }

    fn to_fens(&self) -> String {
        let mut game = self.game.first_position();
        let mut text = game.fen() + "\n";
        for &step in self.game.moves() {
            game.replay(step);
            _ = writeln!(text, "{}", game.fen());
        }
        text
    }
}

/// Line feeds stay, and a space stands for anything else that a terminal or a reader might obey.
pub(super) fn without_controls(text: &str) -> String {
    text.replace(|character: char| character.is_control() && character != '\n', " ")
}
