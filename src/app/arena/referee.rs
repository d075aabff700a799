//! Plays one game between two engines, trusting neither.

use std::time::Duration;

use super::adjudication::{Adjudication, Adjudicator};
use super::players::{Failure, Fault, GameClock, Player, Reply};
use super::results::EndedBy;
use crate::board::Side;
use crate::rules::{Game, Reason};

/// One side of a game.
pub(super) struct Seat<'a> {
    pub player: &'a mut dyn Player,
    pub clock: Option<GameClock>,
}

/// An engine's move, and its clock afterwards.
pub(super) struct Turn {
    pub mover: Side,
    pub reply: Reply,
    pub left: Option<Duration>,
}

pub(super) struct Ruling {
    pub winner: Option<Side>,
    pub ending: EndedBy,
    pub reason: String,
    /// What the loser did, if it forfeited.
    pub detail: Option<String>,
}

pub(super) struct Played {
    pub game: Game,
    /// The moves after the opening's.
    pub turns: Vec<Turn>,
    pub ruling: Ruling,
}

/// Plays on from the opening, with the attackers in the first seat. There is no game if the match is stopped.
pub(super) fn play(
    number: u32,
    mut game: Game,
    mut seats: [Seat<'_>; 2],
    adjudication: Adjudication,
) -> Option<Played> {
    let mut turns = Vec::new();
    let ruling = match conduct(number, &mut game, &mut seats, &mut turns, Adjudicator::new(adjudication)) {
        Ok(ruling) => ruling,
        Err((loser, Failure::Fault(fault, detail))) => Ruling {
            winner: Some(!loser),
            ending: EndedBy::Forfeit,
            reason: fault.to_string(),
            detail: Some(detail),
        },
        Err((_, Failure::Stopped)) => return None,
    };
    seats.iter_mut().for_each(|seat| seat.player.end_game(&game, ruling.winner));
    Some(Played { game, turns, ruling })
}

fn conduct(
    number: u32,
    game: &mut Game,
    seats: &mut [Seat<'_>; 2],
    turns: &mut Vec<Turn>,
    mut adjudicator: Adjudicator,
) -> Result<Ruling, (Side, Failure)> {
    for side in Side::ALL {
        seats[side as usize].player.new_game(number).map_err(|failure| (side, failure))?;
    }
    loop {
        if let Some(outcome) = game.outcome() {
            let ending =
                if outcome.reason == Reason::Repetition { EndedBy::Repetition } else { EndedBy::Rules };
            return Ok(Ruling {
                winner: outcome.winner,
                ending,
                reason: outcome.reason.to_string(),
                detail: None,
            });
        }
        if let Some((winner, reason)) = adjudicator.ruling(game.moves().len(), game.ply()) {
            return Ok(Ruling {
                winner,
                ending: EndedBy::Adjudication,
                reason: reason.to_owned(),
                detail: None,
            });
        }
        let mover = game.side_to_move();
        let turn = take_turn(game, seats).map_err(|failure| (mover, failure))?;
        if game.runner().is_none() {
            adjudicator.observe(mover, turn.reply.score);
        }
        turns.push(turn);
        let clocks = seats.each_ref().map(|seat| seat.clock);
        seats[mover as usize].player.ponder(game, clocks).map_err(|failure| (mover, failure))?;
    }
}

fn take_turn(game: &mut Game, seats: &mut [Seat<'_>; 2]) -> Result<Turn, Failure> {
    let (mover, clocks) = (game.side_to_move(), seats.each_ref().map(|seat| seat.clock));
    let seat = &mut seats[mover as usize];
    let reply = seat.player.choose(game, clocks)?;
    game.play(reply.step).map_err(|error| {
        seat.player.blame(Fault::IllegalMove, format!("played {}, but {error}", reply.step))
    })?;
    if let Some(clock) = &mut seat.clock {
        clock.charge(reply.elapsed);
    }
    Ok(Turn { mover, reply, left: seat.clock.map(|clock| clock.left) })
}
