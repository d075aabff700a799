//! Reads a row that has no header, by what is in its cells.

use super::OPENERS;
use crate::board::Square;
use crate::records::draft::Draft;
use crate::records::ending::{is_ending_word, names_side};
use crate::records::layout::{count_moves, resembles_move};
use crate::records::parser::Parser;
use crate::records::tokens::{Token, tokens};

pub(super) struct Field<'a> {
    text: &'a str,
    pub tokens: Vec<Token<'a>>,
}

/// Only the play and the result are used. `None` if the cells are no game's. `usual_columns` are those of the
/// last row.
pub(super) fn read(texts: &[String], usual_columns: Option<usize>, line: u64) -> Option<Draft> {
    let (mut plays, others): (Vec<_>, Vec<_>) =
        texts.iter().map(|text| Field::new(text)).partition(Field::may_be_play);
    if plays.is_empty() {
        return lacks_play(&others, usual_columns).then(|| Draft::refused(line, "the row has no moves"));
    }
    // Beside a list of moves, a lone word such as `ab12cd34` is a name or a key.
    if plays.iter().any(|cell| count_moves(&cell.tokens) > 1) {
        plays.retain(|cell| !matches!(cell.tokens[..], [Token::Word(_)]));
    }
    let others: Vec<_> = others.into_iter().filter(|cell| !cell.tokens.is_empty()).collect();
    let play = plays.pop().filter(|play| plays.is_empty() && !others.is_empty() && play.is_whole_play())?;
    let is_turn = matches!(&others[..], [cell] if cell.is_number())
        && play.tokens.len() <= 2
        && count_moves(&play.tokens) > 0;
    // In `d1, d3 e5, e2` the commas part squares, and no columns.
    if is_turn || others.iter().all(Field::is_square) {
        return None;
    }
    let mut results: Vec<_> = others.into_iter().filter(Field::is_result).collect();
    // The winner's column goes last, or `Black,resigned` would read as a sentence.
    results.sort_by_key(|cell| matches!(cell.tokens[..], [Token::Word(word)] if names_side(word)));
    let tokens = play.tokens.into_iter().chain(results.into_iter().flat_map(|cell| cell.tokens));
    let draft = Parser::read_field(tokens.collect(), line);
    Some(Draft { is_bare: !draft.has_moves(), ..draft })
}

/// Whether cells with no play among them are a game's, rather than a title's or a heading's.
fn lacks_play(cells: &[Field<'_>], usual_columns: Option<usize>) -> bool {
    let count = |is_kind: fn(&Field<'_>) -> bool| cells.iter().filter(|cell| is_kind(cell)).count();
    let (numbers, results) = (count(|cell| cell.is_number()), count(|cell| cell.is_result()));
    if usual_columns == Some(cells.len()) {
        return numbers > 0 || results > 0 && count(|cell| cell.is_heading()) == 0;
    }
    numbers > 0 && results > 0 && numbers + results + count(|cell| cell.tokens.is_empty()) > 2
}

impl<'a> Field<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        // A script may have written its list of moves as it prints one.
        let list = text.strip_prefix('[').and_then(|list| list.strip_suffix(']'));
        let text = list.filter(|list| list.starts_with(['\'', '"'])).unwrap_or(text);
        Self { text, tokens: tokens(text, false) }
    }

    pub(super) fn may_be_play(&self) -> bool {
        self.tokens.iter().any(|token| match token {
            Token::Word(word) => resembles_move(word),
            _ => matches!(token, Token::Move(_) | Token::Turn(_) | Token::Position(_)),
        })
    }

    /// False for a FEN whose fields are in columns of their own.
    pub(super) fn is_whole_play(&self) -> bool {
        let is_fen = matches!(&self.tokens[..], [Token::Position(Some(fen))] if fen.contains(' '));
        (is_fen || count_moves(&self.tokens) > 0) && !self.text.contains(OPENERS)
    }

    /// Even a mistyped one, so that it is reported.
    pub(super) fn may_be_position(&self) -> bool {
        matches!(self.tokens.first(), Some(Token::Position(_))) || self.text.matches('/').count() > 1
    }

    /// Whether it begins with a move, or is the rows of a FEN and no more.
    pub(super) fn is_part_of_play(&self) -> bool {
        match &self.tokens[..] {
            [Token::Position(Some(fen))] => !fen.contains(' '),
            tokens => matches!(tokens, [Token::Move(_), ..] | [Token::Turn(_), Token::Move(_), ..]),
        }
    }

    fn is_square(&self) -> bool {
        self.text.parse::<Square>().is_ok()
    }

    pub(super) fn is_number(&self) -> bool {
        matches!(self.tokens[..], [Token::Number(_)])
    }

    fn is_result(&self) -> bool {
        let is_ending = |token: &Token<'_>| matches!(token, Token::Word(word) if is_ending_word(word));
        !self.tokens.is_empty() && self.tokens.iter().all(is_ending)
    }

    fn is_heading(&self) -> bool {
        let text = self.text.to_lowercase();
        text.contains("move") || text.contains("result")
    }
}
