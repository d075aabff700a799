//! A row of a spreadsheet, with a game or a position in one of its columns.

use super::ending::{is_ending_word, names_side};
use super::layout::{count_moves, resembles_move};
use super::tokens::{Token, tokens};

const DELIMITERS: [char; 3] = [',', ';', '\t'];
/// What follows one of these may hold a delimiter that parts no columns.
const OPENERS: [char; 3] = ['[', '{', '#'];

pub(super) struct Row<'a> {
    pub columns: usize,
    /// Those of the play and of the result, or `None` if the play is missing.
    pub tokens: Option<Vec<Token<'a>>>,
}

struct Cell<'a> {
    text: &'a str,
    tokens: Vec<Token<'a>>,
}

impl<'a> Row<'a> {
    /// `None` if the line is no row, or a heading. `usual_columns` are those of the last row.
    pub(super) fn read(line: &'a str, usual_columns: Option<usize>) -> Option<Self> {
        if !line.contains(DELIMITERS) || line.trim_start().starts_with(OPENERS) {
            return None;
        }
        let cells = line.split(DELIMITERS).map(|text| Cell { text, tokens: tokens(text, false) });
        let (mut plays, others): (Vec<_>, Vec<_>) = cells.partition(Cell::may_be_play);
        let columns = plays.len() + others.len();
        if plays.is_empty() {
            return lacks_play(&others, usual_columns).then_some(Self { columns, tokens: None });
        }
        // Beside a list of moves, a lone word such as `ab12cd34` is a name or a key.
        if plays.iter().any(|cell| count_moves(&cell.tokens) > 1) {
            plays.retain(|cell| !matches!(cell.tokens[..], [Token::Word(_)]));
        }
        let others: Vec<_> = others.into_iter().filter(|cell| !cell.tokens.is_empty()).collect();
        let play =
            plays.pop().filter(|play| plays.is_empty() && !others.is_empty() && play.is_whole_play())?;
        let is_turn = matches!(&others[..], [cell] if cell.is_number())
            && play.tokens.len() <= 2
            && count_moves(&play.tokens) > 0;
        let mut results: Vec<_> = others.into_iter().filter(Cell::is_result).collect();
        // The winner's column goes last, or `Black,resigned` would read as a sentence.
        results.sort_by_key(|cell| matches!(cell.tokens[..], [Token::Word(word)] if names_side(word)));
        let tokens = play.tokens.into_iter().chain(results.into_iter().flat_map(|cell| cell.tokens));
        (!is_turn).then(|| Self { columns, tokens: Some(tokens.collect()) })
    }
}

/// Whether cells with no play among them are a game's, rather than a title's or a heading's.
fn lacks_play(cells: &[Cell<'_>], usual_columns: Option<usize>) -> bool {
    let count = |is_kind: fn(&Cell<'_>) -> bool| cells.iter().filter(|cell| is_kind(cell)).count();
    let (numbers, results) = (count(|cell| cell.is_number()), count(|cell| cell.is_result()));
    if usual_columns == Some(cells.len()) {
        return numbers > 0 || results > 0 && count(|cell| cell.is_heading()) == 0;
    }
    numbers > 0 && results > 0 && numbers + results + count(|cell| cell.tokens.is_empty()) > 2
}

impl Cell<'_> {
    fn may_be_play(&self) -> bool {
        self.tokens.iter().any(|token| match token {
            Token::Word(word) => resembles_move(word),
            _ => matches!(token, Token::Move(_) | Token::Turn(_) | Token::Position(_)),
        })
    }

    /// False for a FEN whose fields are in columns of their own.
    fn is_whole_play(&self) -> bool {
        let is_fen = matches!(&self.tokens[..], [Token::Position(Some(fen))] if fen.contains(' '));
        (is_fen || count_moves(&self.tokens) > 0) && !self.text.contains(OPENERS)
    }

    fn is_number(&self) -> bool {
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
