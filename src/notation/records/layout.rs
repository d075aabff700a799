//! Tells from its tokens what a line is for.

use super::ending::{RESIGNATION_SIGN, is_ending_word, names_side};
use super::tokens::{Token, tokens};
use crate::board::{Move, Square};
use crate::notation::ParseMoveError;

/// What has come before a line.
#[derive(Clone, Copy)]
pub(super) struct Context {
    pub follows_moves: bool,
    pub follows_blank: bool,
    pub next_turn: Option<u32>,
}

/// Whether a line is a title, a heading or a remark. Whatever may be a mistyped move is not, so that it is
/// reported.
pub(super) fn is_prose(tokens: &[Token<'_>], context: Context) -> bool {
    let is_number = |token: &&Token<'_>| matches!(token, Token::Turn(_) | Token::Number(_));
    let Some(Token::Word(first_word)) = tokens.iter().find(|token| !is_number(token)) else { return false };
    let is_next_turn = context.next_turn.is_some_and(|turn| tokens[0] == Token::Turn(turn));
    if is_next_turn || resembles_move(first_word) || tokens.iter().any(is_position) {
        return false;
    }
    let words: Vec<_> = tokens
        .iter()
        .filter_map(|token| if let Token::Word(word) = token { Some(*word) } else { None })
        .collect();
    let moves = count_moves(tokens);
    if moves > 0 {
        return words.iter().filter(|word| !is_ending_word(word)).count() > moves;
    }
    if words.len() > 1 && words.iter().all(|word| word.parse::<Square>().is_ok()) {
        return false;
    }
    // After a blank line, "White won the final" is more likely the next game's title.
    let telling_words = if context.follows_blank { words.len() } else { words.len().min(2) };
    let is_ending = words[..telling_words].iter().all(|word| is_ending_word(word));
    let is_heading = words.iter().all(|word| names_side(word)) || tokens[0] == Token::Word(RESIGNATION_SIGN);
    is_heading || !(context.follows_moves && is_ending)
}

/// A table numbers its turns without dots, and a spreadsheet its games. Only a turn is as short as two moves.
pub(super) fn mark_dotless_turn(tokens: &mut [Token<'_>]) {
    if let [Token::Number(number), Token::Move(_), ..] = *tokens
        && count_moves(tokens) <= 2
    {
        tokens[0] = Token::Turn(number);
    }
}

/// If the line is a row of a spreadsheet with the moves in one column, the tokens of those and of the result.
pub(super) fn row_tokens(line: &str) -> Option<Vec<Token<'_>>> {
    const DELIMITERS: [char; 3] = [',', ';', '\t'];
    if !line.contains(DELIMITERS) || line.contains(['[', '{', '#']) {
        return None;
    }
    let cells = line.split(DELIMITERS).map(|cell| tokens(cell, false)).filter(|cell| !cell.is_empty());
    let is_play = |token: &Token<'_>| match token {
        Token::Word(word) => resembles_move(word),
        _ => matches!(token, Token::Move(_) | Token::Turn(_) | Token::Position(_)),
    };
    let (mut plays, others): (Vec<_>, Vec<_>) = cells.partition(|cell| cell.iter().any(is_play));
    let mut row =
        plays.pop().filter(|moves| plays.is_empty() && !others.is_empty() && count_moves(moves) > 0)?;
    let is_turn =
        matches!(others[..], [ref cell] if matches!(cell[..], [Token::Number(_)])) && row.len() <= 2;
    let is_result = |cell: &Vec<Token<'_>>| {
        cell.iter().all(|token| matches!(token, Token::Word(word) if is_ending_word(word)))
    };
    let mut results: Vec<_> = others.into_iter().filter(is_result).collect();
    // The winner's column goes last, or `Black,resigned` would read as a sentence.
    results.sort_by_key(|cell| matches!(cell[..], [Token::Word(word)] if names_side(word)));
    row.extend(results.into_iter().flatten());
    (!is_turn).then_some(row)
}

pub(super) fn count_moves(tokens: &[Token<'_>]) -> usize {
    tokens.iter().filter(|token| matches!(token, Token::Move(_))).count()
}

pub(super) fn is_position(token: &Token<'_>) -> bool {
    matches!(token, Token::Position(_))
}

/// Whether a word has two squares in it, or begins with one and goes on.
pub(super) fn resembles_move(word: &str) -> bool {
    let is_square = |pair: &[u8]| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit();
    let squares = word.as_bytes().windows(2).filter(|pair| is_square(pair)).count();
    let goes_on = |rest: &[u8]| !rest.iter().all(|byte| byte.is_ascii_digit() || b".:".contains(byte));
    squares >= 2 && !word.contains("://")
        || word.len() > 2 && is_square(word.as_bytes()) && goes_on(&word.as_bytes()[2..])
}

/// A FEN, if there is one, and the moves from it.
type Opening = (Option<String>, Vec<Move>);

/// Reads a line that may hold nothing but a position and moves. A blank line has neither, and nor has a
/// heading such as `fen,moves`.
pub(crate) fn read_opening(line: &str) -> Result<Option<Opening>, ParseMoveError> {
    let mut opening: Option<Opening> = None;
    for token in tokens(line, false) {
        match token {
            Token::Position(fen) if opening.is_none() => opening = Some((fen, Vec::new())),
            Token::Move(written) => opening.get_or_insert_default().1.push(written.step),
            Token::Turn(_) | Token::Ellipsis | Token::Mark(_) => {}
            Token::Word(word) => return Err(ParseMoveError::of(word)),
            _ => return Err(ParseMoveError::of(line)),
        }
    }
    Ok(opening)
}
