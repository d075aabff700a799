//! The game in a player's words.

use super::Contest;
use super::contest::Conclusion;
use crate::board::{Move, Square};
use crate::notation::prose::{alternatives, count, list};
use crate::notation::{Place, dashed};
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
    if step.from == step.to {
        return format!("{mover} ended the chain on {}.", step.to);
    }
    let victims: Vec<_> = (captured.iter())
        .filter_map(|&square| Some(format!("the {} on {square}", before.piece_on(square)?)))
        .collect();
    let mut text = format!("{mover} moved {}", dashed(step));
    if !victims.is_empty() {
        text += &format!(" and captured {}", list(&victims));
    }
    text + if captured.contains(&step.to) { ". The piece walked into a trap, and is lost." } else { "." }
}

/// Tells a person what the piece in the middle of a chain may do.
pub(super) fn chain(game: &Game) -> Option<String> {
    let runner = game.runner()?;
    let (stop, targets): (Vec<_>, Vec<_>) =
        game.legal_moves().into_iter().map(|step| step.to).partition(|&to| to == runner);
    let targets = alternatives(&targets);
    Some(if stop.is_empty() {
        format!("The piece on {runner} must capture again, on {targets}.")
    } else {
        format!("The piece on {runner} may go on to {targets}. Type stop to end the turn there.")
    })
}

pub(super) fn result(contest: &Contest, ending: Conclusion) -> String {
    let verdict = match (ending.winner(), contest.engine_side()) {
        (None, _) => "The game is drawn".to_owned(),
        (Some(winner), None) => format!("The {winner} win"),
        (Some(winner), Some(engine)) if winner == engine => "The engine wins".to_owned(),
        (Some(_), Some(_)) => "You win".to_owned(),
    };
    let to_move = contest.game.side_to_move();
    match ending {
        Conclusion::ByRule { reason, .. } => format!("{verdict}: {}.", reason.explanation(to_move)),
        Conclusion::Resignation { .. } => format!("{verdict}: the {to_move} have resigned."),
    }
}

/// The moves so far, a turn of both sides to a line.
pub(super) fn history(game: &Game) -> String {
    if game.moves().is_empty() {
        return "No move has been made yet.".to_owned();
    }
    let word = |(place, &step): (Place, &Move)| match place.index {
        0 => format!("\n{place} {}", dashed(step)),
        _ => format!(" {}", dashed(step)),
    };
    Place::default().along(game.moves()).zip(game.moves()).map(word).collect::<String>().split_off(1)
}
