//! A board in SVG, as two layers: the squares once for a game, and the pieces for each position.
//! A square is one unit wide, with whole coordinates at its centre.

use std::fmt::Write;

use crate::board::{Move, Piece, Square};
use crate::rules::{Game, Rules};

/// Every rule in it is confined to our boards, since a style sheet inside an SVG applies to the whole page.
pub(crate) const STYLE: &str = include_str!("svg.css");
/// The size at which a picture is shown if nothing scales it.
const PIXELS: u32 = 440;

/// What an arrow on a [picture](Game::svg_with) of the board stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Arrow {
    /// The best move, in green.
    Best,
    /// Another good move, in a fainter green.
    Lesser,
    /// What should have been played in place of the last move, in purple.
    Better,
}

impl Game {
    /// The current position as an SVG document, with the last move and its captures marked.
    pub fn svg(&self) -> String {
        self.svg_with(&[])
    }

    /// The same with arrows, the later over the earlier. A move that leaves the board gets none.
    ///
    /// ```
    /// use hnefi::{Arrow, Game};
    ///
    /// let svg = Game::new(&"brandubh".parse()?).svg_with(&[("d2b2".parse()?, Arrow::Best)]);
    /// assert_eq!(svg.matches("<circle").count(), 13);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn svg_with(&self, arrows: &[(Move, Arrow)]) -> String {
        let (size, fen) = (self.rules().size(), self.fen());
        let (squares, pieces) = (squares(self.rules()), pieces(self, &self.last_captures(), arrows));
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" class="hnefi-board" viewBox="{}" width="{PIXELS}" height="{PIXELS}" role="img" aria-label="{fen}"><style>{STYLE}</style>{squares}{pieces}</svg>"#,
            view_box(size)
        )
    }
}

/// The margin at the left and below is for the coordinates.
pub(crate) fn view_box(size: u8) -> String {
    format!("-1.1 -.5 {size}.6 {size}.6")
}

pub(crate) fn squares(rules: &Rules) -> String {
    let size = rules.size();
    let tiles: String = rules.squares().map(|(square, kind)| tile(kind.name(), square, size)).collect();
    let mut svg = format!(r#"<g class="squares">{tiles}</g>"#);
    for (index, file) in (0..size).zip('a'..) {
        _ = write!(svg, r#"<text x="{index}" y="{}.8">{file}</text>"#, size - 1);
        _ = write!(svg, r#"<text x="-.8" y="{index}">{}</text>"#, size - index);
    }
    svg
}

/// With the last move, which made these captures.
pub(crate) fn pieces(game: &Game, captures: &[Square], arrows: &[(Move, Arrow)]) -> String {
    let size = game.rules().size();
    let mut svg = String::new();
    if let Some(last) = game.moves().last() {
        svg.extend([last.from, last.to].map(|square| tile("moved", square, size)));
    }
    for &square in captures {
        let (x, y) = centre(square, size);
        _ = write!(svg, r#"<path class="captured" d="M{x} {y}m-.2-.2.4.4m0-.4-.4.4"/>"#);
    }
    for (square, piece) in game.pieces() {
        let (x, y) = centre(square, size);
        _ = write!(svg, r#"<circle class="{piece}" cx="{x}" cy="{y}" r=".37"/>"#);
        let (class, outline) = match piece {
            Piece::Attacker | Piece::Defender => continue,
            Piece::King => ("crown", "m-.18.16-.05-.3.14.12.09-.2.09.2.14-.12-.05.3z"),
            Piece::Commander => ("chevron", "m0-.2.2.2v.18l-.2-.2-.2.2v-.18z"),
            Piece::Knight => ("shield", "m-.17-.19h.34v.22l-.17.2-.17-.2z"),
        };
        _ = write!(svg, r#"<path class="{class}" d="M{x} {y}{outline}"/>"#);
    }
    let shown = arrows.iter().filter(|(step, _)| step.from.is_on_board(size) && step.to.is_on_board(size));
    svg.extend(shown.map(|&(step, kind)| arrow(kind, step, size)));
    svg
}

fn centre(square: Square, size: u8) -> (i16, i16) {
    (square.file().into(), (size - 1 - square.rank()).into())
}

fn tile(class: &str, square: Square, size: u8) -> String {
    let (x, y) = centre(square, size);
    format!(r#"<path class="{class}" d="M{x} {y}m-.5-.5h1v1h-1z"/>"#)
}

/// Drawn pointing right with its tip at the origin, then turned and put on the move's target.
fn arrow(kind: Arrow, step: Move, size: u8) -> String {
    let class = match kind {
        Arrow::Best => "best",
        Arrow::Lesser => "lesser",
        Arrow::Better => "better",
    };
    let ((from_x, from_y), (x, y)) = (centre(step.from, size), centre(step.to, size));
    if step.from == step.to {
        // A chain's stop has no direction, so it gets a bar.
        return format!(r#"<path class="arrow {class}" d="M{x} {y}m-.4-.09h.8v.18h-.8z"/>"#);
    }
    let (right, down) = (f32::from(x - from_x), f32::from(y - from_y));
    let (tail, angle) = (0.2 - right.hypot(down), down.atan2(right).to_degrees());
    format!(
        r#"<path class="arrow {class}" transform="translate({x} {y})rotate({angle:.0})" d="M.1 0-.35.27V.09H{tail:.1}V-.09H-.35V-.27z"/>"#
    )
}
