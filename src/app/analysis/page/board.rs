//! A board in SVG, as two layers: the squares once for a game, and the pieces for each position.
//! A square is one unit wide, with whole coordinates at its centre.

use std::fmt::Write;

use crate::app::analysis::review::Stage;
use crate::board::{Move, Piece, Square};
use crate::rules::{Game, Rules};

/// By [`Piece`].
const PIECE_CLASSES: [&str; 3] = ["attacker", "defender", "king"];
/// By `ZoneKind`.
const ZONE_CLASSES: [&str; 4] = ["throne", "corner", "attackers-camp", "defenders-camp"];

pub(super) fn squares(rules: &Rules) -> String {
    let size = rules.size();
    let mut svg = String::new();
    for square in Square::all(size) {
        let class = rules.spec().kind_of(square).map_or("plain", |kind| ZONE_CLASSES[kind as usize]);
        svg += &tile(class, square, size);
    }
    for (index, file) in (0..size).zip('a'..) {
        _ = write!(svg, r#"<text x="{index}" y="{}.8">{file}</text>"#, size - 1);
        _ = write!(svg, r#"<text x="-.8" y="{index}">{}</text>"#, size - index);
    }
    layer(size, &svg)
}

/// With the last move and its captures, the best moves, and the better move if the last was at fault.
pub(super) fn pieces(game: &Game, stage: Stage<'_>, captures: &[Square]) -> String {
    let size = game.rules().size();
    let mut svg = String::new();
    if let Some(last) = game.moves().last() {
        svg.extend([last.from, last.to].map(|square| tile("moved", square, size)));
    }
    for &square in captures {
        let (x, y) = centre(square, size);
        _ = write!(svg, r#"<path class="captured" d="M{x} {y}m-.2-.2.4.4m0-.4-.4.4"/>"#);
    }
    for (square, piece) in game.setup().pieces {
        let ((x, y), class) = (centre(square, size), PIECE_CLASSES[piece as usize]);
        _ = write!(svg, r#"<circle class="{class}" cx="{x}" cy="{y}" r=".37"/>"#);
        if piece == Piece::King {
            _ = write!(
                svg,
                r#"<path class="crown" d="M{x} {y}m-.18.16-.05-.3.14.12.09-.2.09.2.14-.12-.05.3z"/>"#
            );
        }
    }
    if let Some((_, before)) = stage.arrival.filter(|(judgement, _)| judgement.is_faulted()) {
        svg += &arrow("better", before.lines[0].moves[0], size);
    }
    for (rank, line) in stage.appraisal.lines.iter().enumerate().rev() {
        svg += &arrow(if rank == 0 { "best" } else { "best lesser" }, line.moves[0], size);
    }
    layer(size, &svg)
}

/// The margin at the left and below is for the coordinates.
fn layer(size: u8, content: &str) -> String {
    format!(r#"<svg class="board" viewBox="-1.1 -.5 {size}.6 {size}.6" aria-hidden="true">{content}</svg>"#)
}

fn centre(square: Square, size: u8) -> (i16, i16) {
    (square.file().into(), (size - 1 - square.rank()).into())
}

fn tile(class: &str, square: Square, size: u8) -> String {
    let (x, y) = centre(square, size);
    format!(r#"<path class="{class}" d="M{x} {y}m-.5-.5h1v1h-1z"/>"#)
}

/// Drawn pointing right with its tip at the origin, then turned and put on the move's target.
fn arrow(class: &str, step: Move, size: u8) -> String {
    let ((from_x, from_y), (x, y)) = (centre(step.from, size), centre(step.to, size));
    let (right, down) = (f32::from(x - from_x), f32::from(y - from_y));
    let (tail, angle) = (0.2 - right.hypot(down), down.atan2(right).to_degrees());
    format!(
        r#"<path class="arrow {class}" transform="translate({x} {y})rotate({angle:.0})" d="M.1 0-.35.27V.09H{tail:.1}V-.09H-.35V-.27z"/>"#
    )
}
