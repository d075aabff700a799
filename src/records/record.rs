use std::fmt::Write;

use super::rulebook::assumed_preset;
use super::tags::RULES_NOTE;
use crate::board::Move;
use crate::rules::Game;

/// A game and what is written about it, whatever the file format.
#[derive(Clone, Debug)]
pub(crate) struct Record {
    /// Names, as OpenTafl spells them, and values, in order. The rules and the first position are not among
    /// them: the game has those.
    pub tags: Vec<(String, String)>,
    pub game: Game,
    /// One for each move, from the first. Later moves may have none.
    pub notes: Vec<Note>,
}

/// What is written about one move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Note {
    /// Such as `?!`.
    pub mark: Option<&'static str>,
    pub comment: String,
    /// What might have been played in its place.
    pub variations: Vec<Variation>,
}

/// Legal moves, at least one. The first has no variations: they stand beside this one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Variation {
    pub moves: Vec<Move>,
    /// As in a [`Record`].
    pub notes: Vec<Note>,
}

/// The formats that are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RecordFormat {
    Otg,
    Pgn,
    Json,
    Fen,
}

impl Note {
    pub(crate) fn comment(comment: String) -> Self {
        Self { comment, ..Self::default() }
    }
}

impl Record {
    /// Text that the next game's may follow directly.
    pub(crate) fn write(&self, format: RecordFormat) -> String {
        match format {
            RecordFormat::Otg => self.to_otg() + "\n",
            RecordFormat::Pgn => self.to_pgn() + "\n",
            RecordFormat::Json => self.to_json(),
            RecordFormat::Fen => self.to_fens(),
        }
    }

    pub(crate) fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|tag| tag.0 == name).map(|tag| tag.1.as_str())
    }

    pub(crate) fn set_tag(&mut self, name: &str, value: &str) {
        match self.tags.iter_mut().find(|tag| tag.0 == name) {
            Some(tag) => value.clone_into(&mut tag.1),
            None => self.tags.push((name.to_owned(), value.to_owned())),
        }
    }

    /// Whether the game's rules are a guess, which must not be written as a fact.
    pub(super) fn has_assumed_rules(&self) -> bool {
        self.tag(RULES_NOTE).and_then(assumed_preset).is_some()
    }

    /// The game before its first move.
    pub(crate) fn first_position(&self) -> Game {
        Game::from_setup(self.game.rules(), self.game.first_setup().clone()).expect("the game began with it")
    }

    /// The first position, unless it is the rules' own.
    pub(super) fn first_fen(&self) -> Option<String> {
        let first = self.game.first_setup();
        (!first.is_start_of(self.game.rules().spec())).then(|| first.fen())
    }

    fn to_fens(&self) -> String {
        let mut game = self.first_position();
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
