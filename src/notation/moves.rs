use std::str::FromStr;

use thiserror::Error;

use super::Excerpt;
use crate::board::{Move, Square};
use crate::rules::Game;

/// The hyphen, and what word processors and web pages turn it into.
pub(crate) const DASHES: [char; 7] =
    ['-', '\u{2010}', '\u{2011}', '\u{2012}', '\u{2013}', '\u{2014}', '\u{2212}'];
/// What stands for a byte that is not UTF-8. Outside names and comments, that was a typographer's dash, quote,
/// space or cross in an older encoding, and the grammar tells which.
pub(crate) const UNREADABLE: char = char::REPLACEMENT_CHARACTER;
/// What OpenTafl writes in place of a move's dash.
const JUMP: &str = "^";
const IN_CHAIN: &str = "=";
const JUMP_IN_CHAIN: &str = "^=";
/// An annotator's verdicts on a move, in the order of PGN's `$1` to `$6`.
pub const MARKS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

/// Text that is not a square.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("{0} is not a square: squares run from a1 to s19")]
pub struct ParseSquareError(Excerpt);

/// Text that is not a move.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("{0} is not a move: write two squares, as in f10i10 or f10-i10")]
pub struct ParseMoveError(Excerpt);

impl ParseMoveError {
    pub(crate) fn of(text: &str) -> Self {
        Self(Excerpt::of(text))
    }
}

/// How many numbers are in the text: one in a square, and two or more in a move.
pub(crate) fn count_numbers(text: &str) -> usize {
    text.split(|character: char| !character.is_ascii_digit()).filter(|run| !run.is_empty()).count()
}

impl FromStr for Square {
    type Err = ParseSquareError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match split_square(text.trim()) {
            Some((square, "")) => Ok(square),
            _ => Err(ParseSquareError(Excerpt::of(text))),
        }
    }
}

/// Reads `f10i10`, `f10-i10` and `f10 i10` in either case, and the forms of game records, such as `Ke6-e7xf7/d7+` and
/// `Ne3^=e5xe4`. The captures that a record lists are passed over, since the rules decide them.
impl FromStr for Move {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match split_move(text.trim()) {
            Some((written, "")) => Ok(written.step),
            _ => Err(ParseMoveError::of(text)),
        }
    }
}

/// A move with what a record writes after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct WrittenMove {
    pub step: Move,
    /// As listed, which is not always as played.
    pub captures: Vec<Square>,
    pub mark: Option<&'static str>,
}

/// The move at the start of the text, and what follows it.
pub(crate) fn split_move(text: &str) -> Option<(WrittenMove, &str)> {
    let (step, mut rest) = split_step(text).or_else(|| split_spaced_step(text))?;
    let mut captures = Vec::new();
    while let Some((square, after)) = split_capture(rest) {
        captures.push(square);
        rest = after;
    }
    let is_sign = |sign: char| matches!(sign, '+' | '#' | '!' | '?') || DASHES.contains(&sign);
    let (signs, rest) = rest.split_at(rest.find(|sign| !is_sign(sign)).unwrap_or(rest.len()));
    let mark = find_mark(signs.trim_matches(|sign| !matches!(sign, '!' | '?')));
    Some((WrittenMove { step, captures, mark }, rest))
}

fn split_step(text: &str) -> Option<(Move, &str)> {
    let (from, rest) = split_square(without_piece_letter(text))?;
    let link = rest.trim_start();
    let marked = || [JUMP_IN_CHAIN, JUMP, IN_CHAIN].into_iter().find_map(|mark| link.strip_prefix(mark));
    let (to, rest) = split_square(link.strip_prefix(DASHES).or_else(marked).map_or(rest, str::trim_start))?;
    Some((Move { from, to }, rest))
}

/// `d1 d3` or `d1 to d3`. Two squares that are not in line are only two squares.
fn split_spaced_step(text: &str) -> Option<(Move, &str)> {
    let is_gap = |character: char| character.is_whitespace() || matches!(character, ',' | UNREADABLE);
    let (from, rest) = split_square(without_piece_letter(text))?;
    let rest = rest.trim_start_matches(is_gap);
    let rest =
        rest.split_at_checked(2).filter(|(word, _)| word.eq_ignore_ascii_case("to")).map_or(rest, |to| to.1);
    let (to, rest) = split_square(rest.trim_start_matches(is_gap))?;
    (from.file() == to.file() || from.rank() == to.rank()).then_some((Move { from, to }, rest))
}

fn split_capture(text: &str) -> Option<(Square, &str)> {
    let after_unreadable = || text.strip_prefix(UNREADABLE).filter(|rest| split_step(rest).is_none());
    let rest = text
        .trim_start()
        .strip_prefix(['x', 'X', '×', '/'])
        .map(str::trim_start)
        .or_else(after_unreadable)?;
    split_square(without_piece_letter(rest))
}

pub(crate) fn find_mark(text: &str) -> Option<&'static str> {
    MARKS.into_iter().find(|&mark| mark == text)
}

/// A move as records and people write it: `f10-i10`.
pub(crate) fn dashed(step: Move) -> String {
    format!("{}-{}", step.from, step.to)
}

/// The same with OpenTafl's marks for a jump and for a move in a chain. The move is the game's next.
pub(crate) fn marked(game: &Game, step: Move) -> String {
    let Move { from, to } = step;
    let between = Square::at(from.file().midpoint(to.file()), from.rank().midpoint(to.rank()));
    let is_jump = between != from && game.piece_on(between).is_some();
    let link = match (is_jump, game.runner().is_some()) {
        (false, false) => "-",
        (true, false) => JUMP,
        (false, true) => IN_CHAIN,
        (true, true) => JUMP_IN_CHAIN,
    };
    format!("{from}{link}{to}")
}

/// `c`, `k` and `n` are also files, so each names a piece only when another letter follows.
fn without_piece_letter(text: &str) -> &str {
    let is_square = |rest: &&str| rest.starts_with(|file: char| file.is_ascii_alphabetic());
    text.strip_prefix(['K', 'k', 'T', 't', 'C', 'c', 'N', 'n']).filter(is_square).unwrap_or(text)
}

/// The square at the start of the text, and what follows it.
fn split_square(text: &str) -> Option<(Square, &str)> {
    let file = text.bytes().next().filter(u8::is_ascii_alphabetic)?.to_ascii_lowercase() - b'a';
    let digits = text[1..].bytes().take_while(u8::is_ascii_digit).count();
    let (rank, rest) = text[1..].split_at(digits);
    Some((Square::new(file, rank.parse::<u8>().ok()?.checked_sub(1)?)?, rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_move_is_read() {
        for (text, expected) in [
            ("f10i10", "f10i10"),
            ("F10-I10", "f10i10"),
            ("f10\u{2013}i10", "f10i10"),
            ("Ke6-e7xf7/d7+", "e6e7"),
            ("f4-k4xk3xk2", "f4k4"),
            ("Kk4-k1--", "k4k1"),
            ("K4-K1", "k4k1"),
            ("d1-d3xKd4++", "d1d3"),
            ("E5-E8xD8/F8+", "e5e8"),
            ("d1 -d3 x e3", "d1d3"),
            ("cc3^e3", "c3e3"),
            ("d3=d7xcc7", "d3d7"),
            ("Ne3^=e5xe4", "e3e5"),
            ("n3-n5", "n3n5"),
            ("s19s1", "s19s1"),
            ("d1 d3", "d1d3"),
            ("D1 to D3", "d1d3"),
        ] {
            assert_eq!(text.parse::<Move>().map(|step| step.to_string()).as_deref(), Ok(expected));
        }
    }

    #[test]
    fn other_text_is_refused() {
        for text in
            ["", "d1", "d1d3d5", "d0d3", "t1t3", "d1d20", "d1d259", "d1--d3", "d1d3x", "d1xd3", "é1d3", "d1é"]
        {
            assert!(text.parse::<Move>().is_err(), "{text}");
        }
        assert!("a1b".parse::<Square>().is_err());
    }
}
