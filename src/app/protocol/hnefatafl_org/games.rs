//! The account's unfinished games: keeping up with them, and sharing one engine's time between them.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::time::Duration;

use anyhow::{Error, Result};

use super::GameId;
use super::bout::{self, Bout};
use super::connection::Connection;
use super::message::GameState;
use crate::app::protocol::journal::HostEvent;
use crate::app::protocol::{Bot, Journal};
use crate::board::Side;
use crate::search::Clock;

#[derive(Default)]
struct Seat {
    bout: Option<Bout>,
    /// While the game has been asked for and has not come, the number of pings that went before. Asking only
    /// once at a time ensures that an answer which lacks our last move means that the move was refused.
    asked_after: Option<u64>,
}

impl Seat {
    fn is_awaited(&self) -> bool {
        self.asked_after.is_some()
    }
}

pub(super) struct Games<'a> {
    name: &'a str,
    bot: Bot,
    journal: &'a Journal,
    move_limit: Option<u32>,
    seats: BTreeMap<GameId, Seat>,
    /// Games from before the connection dropped, which the server has not mentioned since.
    missing: BTreeSet<GameId>,
    /// Games that cannot be played, with the cause. To stop at once would lose the others on time.
    abandoned: BTreeMap<GameId, Error>,
    /// Games that the server no longer has, though its lobby may list them.
    lost: BTreeSet<GameId>,
}

impl<'a> Games<'a> {
    pub(super) fn new(name: &'a str, bot: Bot, journal: &'a Journal) -> Self {
        let (seats, missing, abandoned, lost) = Default::default();
        Self { name, bot, journal, move_limit: None, seats, missing, abandoned, lost }
    }

    pub(super) fn set_release(&mut self, release: &str) {
        self.move_limit = bout::move_limit(release);
    }

    pub(super) fn knows(&self, id: GameId) -> bool {
        self.seats.contains_key(&id) || self.abandoned.contains_key(&id) || self.lost.contains(&id)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.seats.is_empty()
    }

    pub(super) fn is_any_awaited(&self) -> bool {
        self.seats.values().any(Seat::is_awaited)
    }

    /// Fails if a game had to be abandoned.
    pub(super) fn check(&mut self) -> Result<()> {
        self.abandoned.pop_first().map_or(Ok(()), |(id, error)| Err(error.context(format!("game {id}"))))
    }

    /// A new connection prompts for every game that is still unfinished.
    pub(super) fn reconnect(&mut self) {
        self.missing.extend(mem::take(&mut self.seats).into_keys());
    }

    /// This many pings have been answered. So the prompts after a login have all come, and so has every game
    /// that was asked for before the last ping, if the server has it.
    pub(super) fn settle(&mut self, pings: u64) {
        let is_lost = |seat: &Seat| seat.asked_after.is_some_and(|earlier_pings| earlier_pings < pings);
        self.seats.retain(|&game, seat| {
            if is_lost(seat) {
                self.lost.insert(game);
                self.journal.tell(&HostEvent::Gone { game });
            }
            !is_lost(seat)
        });
        for id in mem::take(&mut self.missing) {
            self.journal.tell(&HostEvent::Result { game: Some(id), winner: None });
        }
    }

    pub(super) fn ask_for(&mut self, id: GameId, connection: &mut Connection<'_>) -> Result<()> {
        self.missing.remove(&id);
        if self.abandoned.contains_key(&id) || self.seats.get(&id).is_some_and(Seat::is_awaited) {
            return Ok(());
        }
        self.seats.entry(id).or_default().asked_after = Some(connection.pings_sent());
        connection.send(&format!("resume_game_json {id}"))
    }

    pub(super) fn ask_for_all(&mut self, connection: &mut Connection<'_>) -> Result<()> {
        let ids: Vec<_> = self.seats.keys().copied().collect();
        ids.into_iter().try_for_each(|id| self.ask_for(id, connection))
    }

    pub(super) fn follow(&mut self, state: &GameState) {
        if let Err(error) = self.try_to_follow(state) {
            self.abandon(state.id, error);
        }
    }

    fn try_to_follow(&mut self, state: &GameState) -> Result<()> {
        let Some(seat) = self.seats.get_mut(&state.id).filter(|seat| seat.is_awaited()) else {
            return Ok(());
        };
        seat.asked_after = None;
        let bout = match &mut seat.bout {
            Some(bout) => bout,
            none => {
                let bout = Bout::new(state, self.name, self.move_limit)?;
                let opponent = if bout.side == Side::Attackers { &state.defenders } else { &state.attackers };
                self.journal.tell(&HostEvent::Playing {
                    game: state.id,
                    side: bout.side.to_string(),
                    opponent: opponent.clone(),
                });
                none.insert(bout)
            }
        };
        bout.follow(state)
    }

    /// Of the games in which we are to move, the one with the least time.
    pub(super) fn most_urgent(&self) -> Option<GameId> {
        let known = self.seats.iter().filter(|(_, seat)| !seat.is_awaited());
        let due =
            known.filter_map(|(&id, seat)| Some((id, seat.bout.as_ref().filter(|bout| bout.is_due())?)));
        Some(due.min_by_key(|(_, bout)| bout.clock().map_or(Duration::MAX, |clock| clock.remaining))?.0)
    }

    pub(super) fn play(&mut self, id: GameId, connection: &mut Connection<'_>) -> Result<()> {
        let clock = self.shared_clock();
        let Some(bout) = self.seats.get_mut(&id).and_then(|seat| seat.bout.as_mut()) else { return Ok(()) };
        match bout.choose(&mut self.bot, clock) {
            Ok(step) => {
                connection.send(&format!("game {id} {}", bout.command(step)))?;
                self.journal.tell(&HostEvent::moved(Some(id), step));
            }
            Err(error) => self.abandon(id, error),
        }
        Ok(())
    }

    /// Any of our clocks may run during a search in another game, so each game gets a part of the shortest.
    fn shared_clock(&self) -> Option<Clock> {
        let clocks = self.seats.values().filter_map(|seat| seat.bout.as_ref()?.clock());
        let (shortest, games) = (clocks.min_by_key(|clock| clock.remaining)?, self.seats.len() as u32);
        Some(Clock::new(shortest.remaining / games, shortest.increment / games))
    }

    pub(super) fn end(&mut self, id: GameId, winner: Option<Side>) {
        if self.seats.remove(&id).is_some() {
            self.journal.tell(&HostEvent::ended(Some(id), winner));
        }
    }

    /// The server does not say which game was drawn. With several, the lobby will show it.
    pub(super) fn draw(&mut self) {
        if let (1, Some(&id)) = (self.seats.len(), self.seats.keys().next()) {
            self.end(id, None);
        }
    }

    /// A win is announced first, so a game that just goes from the lobby was drawn. But nothing is announced
    /// of a resumed game until the server has sent it.
    pub(super) fn unlist(&mut self, id: GameId) {
        match self.seats.remove(&id) {
            Some(Seat { bout: Some(_), .. }) => self.journal.tell(&HostEvent::ended(Some(id), None)),
            Some(_) => self.journal.tell(&HostEvent::Result { game: Some(id), winner: None }),
            None => {}
        }
    }

    fn abandon(&mut self, game: GameId, error: Error) {
        self.seats.remove(&game);
        self.journal.tell(&HostEvent::Abandoned { game, cause: format!("{error:#}") });
        self.abandoned.insert(game, error);
    }
}
