//! A line of a file of openings.

use super::tokens::{Token, tokens};
use crate::board::Move;
use crate::notation::ParseMoveError;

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
