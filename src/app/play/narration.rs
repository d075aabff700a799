//! The game in a player's words.

use super::Contest;
use super::contest::Ending;
use crate::board::{Move, Side, Square};
use crate::notation::dashed;
use crate::notation::prose::{count, list};
use crate::rules::{Call, Game, Reason};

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

pub(super) fn call(call: Call) -> &'static str {
    match call {
        Call::Raichi => "Raichi! The king has a clear path to escape.",
        Call::Tuichu => "Tuichu! The king has more than one clear path to escape.",
    }
}

pub(super) fn result(contest: &Contest, ending: Ending) -> String {
    let verdict = match (ending.winner(), contest.engine_side()) {
        (None, _) => "The game is drawn".to_owned(),
        (Some(winner), None) => format!("The {winner} win"),
        (Some(winner), Some(engine)) if winner == engine => "The engine wins".to_owned(),
        (Some(_), Some(_)) => "You win".to_owned(),
    };
    format!("{verdict}: {}.", cause(ending, contest.game.side_to_move()))
}

fn cause(ending: Ending, to_move: Side) -> String {
    let Ending::ByRule { reason, .. } = ending else { return format!("the {to_move} have resigned") };
    match reason {
        Reason::KingCaptured => "the king is captured".to_owned(),
        Reason::KingEscaped => "the king has escaped".to_owned(),
        Reason::ExitFort => "the king is on the edge, in a fort that cannot be broken".to_owned(),
        Reason::Encircled => "the king and all his defenders are encircled".to_owned(),
        Reason::Repetition => "the same position has come up too often".to_owned(),
        Reason::NoMoves => format!("the {to_move} cannot move"),
        Reason::MoveLimit => "the limit of moves is reached".to_owned(),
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
