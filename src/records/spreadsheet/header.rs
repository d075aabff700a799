//! Reads rows by the names of their columns.

use super::Row;
use super::cells::Cells;
use super::row::Field;
use crate::notation::preset_names::preset_named;
use crate::records::draft::Draft;
use crate::records::ending::is_ending_word;
use crate::records::parser::Parser;
use crate::records::tags::{self, FEN, POSITION, RESULT, RULES, TERMINATION, VARIANT};

/// Names in small letters, with nothing between their words. Those of the standard tags are read too.
const NAMES: [(&[&str], Column); 7] = [
    (&["moves", "movelist", "movetext", "gamemoves", "gamerecord", "record", "pgn"], Column::Moves),
    (&["startfen", "startposition", "initialfen", "epd"], Column::Fen),
    (&["winner", "wonby", "winningside"], Column::Winner),
    (&["outcome", "gameresult"], Column::Result),
    (&["ruleset"], Column::Tag(RULES)),
    (&["reason"], Column::Tag(TERMINATION)),
    (&["tournament"], Column::Tag(tags::EVENT)),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Column {
    Moves,
    Fen,
    Winner,
    Result,
    Tag(&'static str),
    Other,
}

#[derive(Clone, Debug)]
pub(super) struct Header {
    pub delimiter: char,
    columns: Vec<Column>,
}

impl Column {
    fn named(name: &str) -> Self {
        let words = name.split_once('(').map_or(name, |(words, _)| words).to_lowercase();
        let name: String = words.chars().filter(|letter| letter.is_alphanumeric()).collect();
        if let Some(known) = NAMES.iter().find(|known| known.0.contains(&name.as_str())) {
            return known.1;
        }
        let name = name.trim_end_matches("name").trim_end_matches("player");
        match tags::standard_name(name).or(tags::standard_name(&format!("{name}s"))) {
            Some(FEN | POSITION) => Self::Fen,
            Some(RESULT) => Self::Result,
            Some(tag) => Self::Tag(tag),
            None => Self::Other,
        }
    }

    /// A title or a row may have a cell such as `Black` or `Date`, but hardly one of these.
    fn marks_header(self) -> bool {
        matches!(self, Self::Moves | Self::Fen | Self::Winner | Self::Result | Self::Tag(RULES | VARIANT))
    }
}

impl Header {
    pub(super) fn read(cells: &Cells) -> Option<Self> {
        // Most lines are rows, and this spares them the search for names.
        let is_name = |text: &String| {
            !text.starts_with(|first: char| first.is_ascii_digit()) && !Field::new(text).may_be_play()
        };
        if cells.is_open || cells.texts.iter().any(|text| text.len() > 80) || !cells.texts.iter().all(is_name)
        {
            return None;
        }
        let columns: Vec<_> = cells.texts.iter().map(|text| Column::named(text)).collect();
        // `Variant,Copenhagen` above a spreadsheet is a title.
        let is_title = cells.texts.iter().any(|text| preset_named(text).is_some());
        let is_header = columns.iter().any(|column| column.marks_header()) && !is_title;
        is_header.then_some(Self { delimiter: cells.delimiter, columns })
    }

    /// `None` if the line is no row of this table.
    pub(super) fn read_row(&self, texts: &[String], line: u64) -> Option<Row> {
        if is_filler(texts) {
            return Some(Row::Nothing);
        }
        let cells: Vec<_> = self.columns.iter().copied().zip(texts.iter().map(String::as_str)).collect();
        // The commas may part the moves of a game, or the fields of a FEN.
        let is_out_of_place = |&(column, text): &(Column, &str)| {
            matches!(column, Column::Fen | Column::Winner | Column::Result)
                && Field::new(text).is_part_of_play()
        };
        let has_surplus = texts.iter().skip(self.columns.len()).any(|text| !text.is_empty());
        let (moves, fen) = (self.moves_among(&cells), cells.iter().find(|cell| cell.0 == Column::Fen));
        let position = fen.map(|cell| Field::new(cell.1)).filter(Field::may_be_position);
        if moves.is_some() && has_surplus {
            let (found, expected, delimiter) = (texts.len(), self.columns.len(), self.delimiter);
            let cause = format!("the row has {found} cells and the header {expected}");
            return Some(Row::refused(line, format_args!("{cause}; a cell with {delimiter:?} needs quotes")));
        }
        if cells.iter().any(is_out_of_place) {
            return None;
        }
        if position.is_none() && moves.is_none() {
            // A table of one game has a turn in each row, under the sides' names.
            let is_turn = !self.columns.contains(&Column::Moves)
                && texts.iter().any(|text| Field::new(text).is_part_of_play());
            let is_game = texts.len() == self.columns.len() && !is_turn;
            return is_game.then(|| Row::refused(line, "the row has no moves"));
        }
        let tokens = position.into_iter().chain(moves).flat_map(|cell| cell.tokens);
        let mut draft = Parser::read_field(tokens.collect(), line);
        draft.is_bare = !draft.has_moves();
        add_particulars(&mut draft, &cells);
        Some(Row::Game(Box::new(draft)))
    }

    /// A column called `moves` may only count them, and theirs may have a name that is not known.
    fn moves_among<'a>(&self, cells: &[(Column, &'a str)]) -> Option<Field<'a>> {
        let of_kind =
            |wanted| cells.iter().filter(move |cell| cell.0 == wanted).map(|cell| Field::new(cell.1));
        let is_unnamed = if self.columns.contains(&Column::Moves) {
            of_kind(Column::Moves).any(|cell| cell.is_number())
        } else {
            !self.columns.contains(&Column::Fen)
        };
        let unnamed = || {
            of_kind(Column::Other)
                .filter(|cell| is_unnamed && cell.is_whole_play())
                .max_by_key(|cell| cell.tokens.len())
        };
        of_kind(Column::Moves).find(Field::may_be_play).or_else(unnamed)
    }
}

/// An empty row, a rule, or the totals.
fn is_filler(texts: &[String]) -> bool {
    let is_rule = |text: &String| text.chars().all(|sign| matches!(sign, '-' | '='));
    let is_total = texts.iter().any(|text| text.eq_ignore_ascii_case("total"));
    texts.iter().all(is_rule) || is_total && !texts.iter().any(|text| Field::new(text).may_be_play())
}

/// The tags come first, since the winner may be given by name.
fn add_particulars(draft: &mut Draft, cells: &[(Column, &str)]) {
    for &(column, text) in cells.iter().filter(|cell| !cell.1.is_empty()) {
        if let Column::Tag(name) = column {
            draft.add_tag(name, text.to_owned(), draft.line);
        }
    }
    let texts_of = |wanted| cells.iter().filter(move |cell| cell.0 == wanted).map(|cell| cell.1);
    texts_of(Column::Winner).for_each(|text| draft.add_result("winner", text));
    // Beside a winner, a result may be only the way of winning, or one engine's point of view.
    let has_winner = draft.ending.named_winner().is_some();
    for text in texts_of(Column::Result).filter(|text| !has_winner || is_ending_word(text)) {
        draft.add_result(RESULT, text);
    }
}
