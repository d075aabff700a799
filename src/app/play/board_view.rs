//! The board in colour. Every highlight has a mark as well, so the colours can be dropped.

use anstyle::{Ansi256Color, Style};

use crate::board::{Move, Piece, Square};
use crate::notation::diagram_with;
use crate::rules::{Game, SquareKind};

// From the fixed part of the 256-colour palette, which a terminal's theme leaves alone.
const BLACK: Ansi256Color = Ansi256Color(16);
const WHITE: Ansi256Color = Ansi256Color(231);
const DARK_RED: Ansi256Color = Ansi256Color(88);
const GOLD: Ansi256Color = Ansi256Color(220);
const WOODS: [Ansi256Color; 2] = [Ansi256Color(180), Ansi256Color(137)];
const SLATE: Ansi256Color = Ansi256Color(60);
const GREEN: Ansi256Color = Ansi256Color(114);
const BLUE: Ansi256Color = Ansi256Color(110);
const ORANGE: Ansi256Color = Ansi256Color(208);

const CELL_WIDTH: usize = 3;

/// The squares that stand out.
#[derive(Debug, Default)]
pub(super) struct Highlights {
    pub played: Option<Move>,
    pub captured: Vec<Square>,
    pub possible: Vec<Move>,
}

pub(super) fn draw(game: &Game, highlights: &Highlights) -> String {
    diagram_with(game, CELL_WIDTH, |square, mark| {
        let touches = |step: &Move| step.from == square || step.to == square;
        let (text, highlight) = if highlights.possible.iter().any(touches) {
            (format!("({mark})"), Some(GREEN))
        } else if highlights.captured.contains(&square) {
            (" x ".to_owned(), Some(ORANGE))
        } else if highlights.played.iter().any(touches) {
            (format!("[{mark}]"), Some(BLUE))
        } else {
            (format!(" {mark} "), None)
        };
        let style = style(game, square, highlight);
        format!("{style}{text}{style:#}")
    })
}

/// A piece keeps its own colour under a highlight, so that its side is never in doubt.
fn style(game: &Game, square: Square, highlight: Option<Ansi256Color>) -> Style {
    match (game.piece_on(square), highlight) {
        (Some(Piece::Attacker | Piece::Commander), _) => WHITE.on(DARK_RED).bold(),
        (Some(Piece::Defender | Piece::Knight), _) => BLACK.on(WHITE).bold(),
        (Some(Piece::King), _) => BLACK.on(GOLD).bold(),
        (None, Some(colour)) => BLACK.on(colour),
        (None, None) if game.rules().spec().kind_of(square) != SquareKind::Plain => WHITE.on(SLATE),
        (None, None) => BLACK.on(WOODS[usize::from((square.file() + square.rank()) % 2)]),
    }
}
