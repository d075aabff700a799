//! The game in a player's words.

use super::Contest;
use super::contest::Ending;
use crate::board::{Move, Square};
use crate::notation::dashed;
use crate::notation::prose::{count, list};
use crate::rules::Game;

/// `tablut, as the defenders against easy, after 12 moves`.
pub(super) fn summary(contest: &Contest) -> String {
    let rules = match contest.game.rules().spec().name.as_str() {
        "" => "your own rules".to_owned(),
        name => name.escape_debug().to_string(),
    };
    let players = match contest.engine_side() {
        Some(engine) => format!("as the {} against {}", !engine, contest.level),
        None => "between two people".to_owned(),
    };
    match contest.game.moves().len() {
        0 => format!("{rules}, {players}"),
        moves => format!("{rules}, {players}, after {}", count(moves, "move")),
    }
}

/// Tells of a move that was made in the position `before`.
pub(super) fn last_move(contest: &Contest, before: &Game, step: Move, captured: &[Square]) -> String {
    let mover = match contest.engine_side() {
        Some(engine) if engine == before.side_to_move() => "The engine".to_owned(),
        Some(_) => "You".to_owned(),
        None => format!("The {}", before.side_to_move()),
    };
    let victims: Vec<_> = (captured.iter())
        .filter_map(|&square| Some(format!("the {} on {square}", before.piece_on(square)?)))
        .collect();
    let mut text = format!("{mover} moved {}", dashed(step));
    if !victims.is_empty() {
        text += &format!(" and captured {}", list(&victims));
    }
    text + if captured.contains(&step.to) { ". The piece walked into a trap, and is lost." } else { "." }
}

pub(super) fn result(contest: &Contest, ending: Ending) -> String {
    let verdict = match (ending.winner(), contest.engine_side()) {
        (None, _) => "The game is drawn".to_owned(),
        (Some(winner), None) => format!("The {winner} win"),
        (Some(winner), Some(engine)) if winner == engine => "The engine wins".to_owned(),
        (Some(_), Some(_)) => "You win".to_owned(),
    };
    let to_move = contest.game.side_to_move();
    match ending {
        Ending::ByRule { reason, .. } => format!("{verdict}: {}.", reason.explanation(to_move)),
        Ending::Resignation { .. } => format!("{verdict}: the {to_move} have resigned."),
    }
}

/// The moves so far, a turn of both sides to a line.
pub(super) fn history(game: &Game) -> String {
    if game.moves().is_empty() {
        return "No move has been made yet.".to_owned();
    }
    let line = |(number, turn): (u32, &[Move])| {
        format!("{number}. {}", turn.iter().copied().map(dashed).collect::<Vec<_>>().join(" "))
    };
    (1..).zip(game.moves().chunks(2)).map(line).collect::<Vec<_>>().join("\n")
}
