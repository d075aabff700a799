//! Lines of EPD, such as `ROWS a - - bm d1d3; id "one";`. Their operations are no moves of a game.

use super::tokens::split_fen;
use crate::board::{Side, Square};
use crate::notation::moves::split_move;

/// The operation that numbers the turn, from 1.
const TURN_OPCODE: &str = "fmvn";

/// `None` if the line is not EPD. `first_to_move` is the side that begins each turn.
pub(super) fn fen_of(line: &str, first_to_move: Side) -> Option<String> {
    let mut words = line.split_once(';')?.0.split_whitespace();
    words.next().and_then(split_fen)?;
    let mut opcode = words.find(|word| !is_field(word)).filter(|word| is_opcode(word))?;
    // A runner's square looks like the opcodes `c1` and `D1`, but those take a string or a number.
    if opcode.parse::<Square>().is_ok() {
        opcode = words
            .next()
            .filter(|word| is_opcode(word) && split_move(&format!("{opcode} {word}")).is_none())
            .unwrap_or(opcode);
    }
    let (fen, operations) = line.split_at(opcode.as_ptr().addr() - line.as_ptr().addr());
    if split_move(operations).is_some() {
        return None;
    }
    // Tools for chess fill in its fields for castling and en passant.
    let fen = fen.trim_end_matches(|sign: char| sign == '-' || sign.is_whitespace());
    Some(match count_of_plies(fen, operations, first_to_move) {
        Some(plies) => format!("{fen} {plies}"),
        None => fen.to_owned(),
    })
}

fn is_field(word: &str) -> bool {
    word.len() == 1 || word.parse::<u32>().is_ok()
}

fn is_opcode(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_alphabetic())
        && word.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
        && !word.eq_ignore_ascii_case("moves")
}

/// For a FEN that ends with the side to move, and so has no count of its own.
fn count_of_plies(fen: &str, operations: &str, first_to_move: Side) -> Option<u64> {
    let side = match fen.split_whitespace().next_back()? {
        "a" | "A" => Side::Attackers,
        "d" | "D" => Side::Defenders,
        _ => return None,
    };
    let mut unquoted = operations.split('"').step_by(2).flat_map(|text| text.split(';'));
    let turn: u32 = unquoted.find_map(|text| text.trim().strip_prefix(TURN_OPCODE)?.trim().parse().ok())?;
    Some(2 * u64::from(turn.saturating_sub(1)) + u64::from(side != first_to_move))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_number_of_the_turn_is_taken_from_the_operations() {
        let rows = "7/7/7/k6/7/7/3a3";
        for (rest, first_to_move, fields) in [
            ("a - - bm d1d2; id \"one\";", Side::Attackers, Some("a")),
            ("a hmvc 3; fmvn 12;", Side::Attackers, Some("a 22")),
            ("d - - fmvn 12;", Side::Attackers, Some("d 23")),
            ("d fmvn 12;", Side::Defenders, Some("d 22")),
            ("d 5 fmvn 12;", Side::Attackers, Some("d 5")),
            ("d c0 \"x; fmvn 12; y\";", Side::Attackers, Some("d")),
            ("a 3 d3 bm d3d7;", Side::Attackers, Some("a 3 d3")),
            ("a 3 c1 \"x\"; D2 400;", Side::Attackers, Some("a 3")),
            ("a moves d1d2; a4a5", Side::Attackers, None),
            ("a d1d2; a4a5", Side::Attackers, None),
        ] {
            let expected = fields.map(|fields| format!("{rows} {fields}"));
            assert_eq!(fen_of(&format!("{rows} {rest}"), first_to_move), expected, "{rest}");
        }
    }
}
