//! A place where one game at a time is played.

use std::time::Duration;

use anyhow::Result;

use super::fingerprint::fingerprint;
use super::openings::Opening;
use super::players::{self, Controls, Player};
use super::record::record;
use super::referee::{self, Played, Seat};
use super::results::{EndedBy, GameResult, Winner};
use super::terms::Terms;
use crate::board::Side;
use crate::records::Record;
use crate::rules::Rules;

/// Keeps its two engines running from one game to the next.
pub(super) struct Court<'a> {
    number: usize,
    terms: &'a Terms,
    rules: &'a Rules,
    controls: &'a Controls,
    /// Each with its place in the list of engines.
    idle: Vec<(usize, Box<dyn Player + 'a>)>,
}

impl<'a> Court<'a> {
    pub(super) fn new(number: usize, terms: &'a Terms, rules: &'a Rules, controls: &'a Controls) -> Self {
        Self { number, terms, rules, controls, idle: Vec::new() }
    }

    /// Plays a numbered game, unless the match is stopped first.
    pub(super) fn play(&mut self, number: u32, opening: &Opening) -> Result<Option<(GameResult, Record)>> {
        let game = opening.game(self.rules)?;
        let seating = self.terms.schedule().seating(number);
        let contestants = seating.map(|engine| &self.terms.engines[engine]);
        self.idle.retain(|(engine, _)| seating.contains(engine));
        let mut players =
            [self.summon(seating[0], Side::Attackers)?, self.summon(seating[1], Side::Defenders)?];
        let clocks = contestants.map(|contestant| contestant.limits.clock.map(|control| control.start()));
        let [attackers, defenders] = &mut players;
        let seats = [
            Seat { player: attackers.as_mut(), clock: clocks[0] },
            Seat { player: defenders.as_mut(), clock: clocks[1] },
        ];
        let Some(played) = referee::play(number, game, seats, self.terms.adjudication) else {
            return Ok(None);
        };
        let ruling = &played.ruling;
        for (side, player) in Side::ALL.into_iter().zip(players) {
            let has_forfeited = ruling.ending == EndedBy::Forfeit && ruling.winner != Some(side);
            if !has_forfeited && !contestants[side as usize].restart {
                self.idle.push((seating[side as usize], player));
            }
        }
        let result = GameResult {
            number,
            attackers: contestants[0].name.clone(),
            defenders: contestants[1].name.clone(),
            winner: Winner::of(ruling.winner),
            ending: ruling.ending,
            reason: ruling.reason.clone(),
            detail: ruling.detail.clone(),
            plies: played.game.moves().len(),
            attackers_ms: thinking_milliseconds(&played, Side::Attackers),
            defenders_ms: thinking_milliseconds(&played, Side::Defenders),
            opening: opening.clone(),
            fingerprint: Some(fingerprint(&played.game, opening.plies())),
        };
        let record = record(played, &result, contestants);
        Ok(Some((result, record)))
    }

    fn summon(&mut self, engine: usize, side: Side) -> Result<Box<dyn Player + 'a>> {
        match self.idle.iter().position(|idle| idle.0 == engine) {
            Some(index) => Ok(self.idle.swap_remove(index).1),
            None => players::start(&self.terms.engines[engine], self.rules, side, self.controls, self.number),
        }
    }
}

fn thinking_milliseconds(played: &Played, side: Side) -> u64 {
    let turns = played.turns.iter().filter(|turn| turn.mover == side);
    turns.map(|turn| turn.reply.elapsed).sum::<Duration>().as_millis() as u64
}
