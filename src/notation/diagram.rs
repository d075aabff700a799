//! A board in plain text.

use crate::board::{Piece, Square};
use crate::rules::{Game, SquareKind};

/// A character on the board, and what the legend calls it.
type Mark = (char, &'static str);

/// By [`Piece`].
const PIECE_MARKS: [Mark; 5] =
    [('a', "attacker"), ('d', "defender"), ('K', "king"), ('C', "commander"), ('N', "knight")];
/// In the order of [`SquareKind::SPECIAL`].
const SQUARE_MARKS: [Mark; 4] =
    [('#', "throne"), ('*', "corner"), ('+', "attackers' camp"), ('=', "defenders' camp")];
const ORDINARY_SQUARE: char = '.';

impl Game {
    /// The current position in plain text, with its coordinates and a legend. No newline ends it.
    pub fn diagram(&self) -> String {
        diagram_with(self, 2, |_, mark| format!(" {mark}"))
    }
}

/// A diagram in which `cell` draws each square around its mark, `width` columns wide with the mark second.
pub(crate) fn diagram_with(game: &Game, width: usize, cell: impl Fn(Square, char) -> String) -> String {
    let size = game.rules().size();
    let mark_on = |square| mark(game.piece_on(square), game.rules().spec().kind_of(square));
    let margin = size.to_string().len();
    let mut lines = Vec::new();
    for rank in (0..size).rev() {
        let row: String = (0..size)
            .map(|file| Square::at(file, rank))
            .map(|square| cell(square, mark_on(square).map_or(ORDINARY_SQUARE, |mark| mark.0)))
            .collect();
        lines.push(format!("{:>margin$} {row}", rank + 1));
    }
    let files: String = ('a'..).take(size.into()).map(|file| format!("{file:width$}")).collect();
    lines.push(format!("{:margin$}  {}", "", files.trim_end()));
    let shown: Vec<_> = Square::all(size).filter_map(mark_on).collect();
    let legend: Vec<_> = (PIECE_MARKS.iter().chain(&SQUARE_MARKS))
        .filter(|mark| shown.contains(mark))
        .map(|(character, meaning)| format!("{character} {meaning}"))
        .collect();
    if !legend.is_empty() {
        lines.push(legend.join(", "));
    }
    lines.join("\n")
}

fn mark(piece: Option<Piece>, kind: SquareKind) -> Option<Mark> {
    let special = SquareKind::SPECIAL.iter().position(|&special| special == kind);
    piece.map(|piece| PIECE_MARKS[piece as usize]).or(special.map(|index| SQUARE_MARKS[index]))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(rules: &str, fen: &str) -> String {
        Game::from_fen(&rules.parse().unwrap(), fen).unwrap().diagram()
    }

    #[test]
    fn a_lopsided_board_is_drawn_the_right_way_up() {
        let expected = [
            "5  * a . . .",
            "4  . . . . =",
            "3  . . # . .",
            "2  . K . . .",
            "1  . . + d .",
            "   a b c d e",
            "a attacker, d defender, K king, # throne, * corner, + attackers' camp, = defenders' camp",
        ];
        let rules = "dim:5 cor:a5 afor:c1 dfor:e4 start:/5/5/2K2/5/5/";
        assert_eq!(drawn(rules, "1a3/5/5/1k3/3d1 a"), expected.join("\n"));
    }

    #[test]
    fn the_legend_has_only_the_marks_in_sight() {
        assert!(drawn("brandubh", "7/7/7/3k3/7/7/7 a").ends_with("g\nK king, * corner"));
        assert!(drawn("sea-battle", "9/9/9/9/9/9/9/9/9 a").ends_with("g h i"));
    }

    #[test]
    fn ranks_of_two_digits_keep_the_columns_straight() {
        let text = Game::new(&"alea-evangelii".parse().unwrap()).diagram();
        let lines: Vec<_> = text.lines().collect();
        assert!(lines[..20].iter().all(|line| line.len() == lines[0].len()), "{text}");
        assert!(lines[0].starts_with("19  * * a") && lines[18].starts_with(" 1  * * a"), "{text}");
        assert!(lines[19].starts_with("    a b c") && lines[19].ends_with("r s"), "{text}");
    }
}
