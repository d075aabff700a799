//! The bot's stay on the server, which outlasts any one connection: finding games, and keeping up with them.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;

use anyhow::{Context, Result, bail};

use super::connection::Connection;
use super::message::{GameId, GameState, LobbyChanges, Message};
use super::plan::Plan;
use super::table::Table;
use crate::board::Side;
use crate::protocol::journal::Event;
use crate::protocol::{Bot, Journal};

/// How far the next game is from starting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Next {
    Unsought,
    Requested,
    Posted(GameId),
    /// It has either started by the time that the server has caught up, or fallen through.
    Due(GameId),
}

#[derive(Default)]
struct Seat {
    table: Option<Table>,
    /// The game has been asked for and has not come. Asking only once at a time ensures that an answer
    /// which lacks our last move means that the move was refused.
    is_awaited: bool,
}

pub(super) struct Visit<'a> {
    name: &'a str,
    plan: Plan,
    bot: Bot,
    journal: &'a Journal,
    next: Next,
    /// Games of the plan that have begun.
    started: u32,
    seats: BTreeMap<GameId, Seat>,
    /// Games from before the connection dropped, which the server has not mentioned since.
    missing: BTreeSet<GameId>,
}

impl<'a> Visit<'a> {
    pub(super) fn new(name: &'a str, plan: Plan, bot: Bot, journal: &'a Journal) -> Self {
        let (seats, missing) = Default::default();
        Self { name, plan, bot, journal, next: Next::Unsought, started: 0, seats, missing }
    }

    /// Plays until the plan is done or the connection fails.
    pub(super) fn attend(&mut self, mut connection: Connection<'_>) -> Result<()> {
        self.missing.extend(mem::take(&mut self.seats).into_keys());
        self.next = self.next_id().map_or(Next::Unsought, Next::Due);
        // The prompts for unfinished games come before the answer.
        connection.ping()?;
        loop {
            if connection.is_caught_up() && self.seats.is_empty() && self.next == Next::Unsought {
                let Some(request) = self.plan.request(self.started) else { return Ok(()) };
                connection.send(&request)?;
                self.next = Next::Requested;
            }
            let message = connection.receive()?;
            self.handle(message, &mut connection)?;
        }
    }

    fn handle(&mut self, message: Message, connection: &mut Connection<'_>) -> Result<()> {
        match message {
            Message::CaughtUp => self.settle(connection)?,
            Message::Posted(game) if self.next == Next::Requested => {
                self.next = Next::Posted(game);
                self.journal.tell(&Event::Waiting { game });
            }
            Message::Challenged(id) if self.next == Next::Posted(id) => {
                self.next = Next::Due(id);
                connection.send(&format!("join_game {id}"))?;
                connection.ping()?;
            }
            Message::Posted(_) | Message::Challenged(_) => {}
            Message::Started => self.next_id().map_or(Ok(()), |id| self.ask_for(id, connection))?,
            Message::Prompt(id) => self.ask_for(id, connection)?,
            Message::MoveRefused => {
                let ids: Vec<_> = self.seats.keys().copied().collect();
                ids.into_iter().try_for_each(|id| self.ask_for(id, connection))?;
            }
            Message::Game(state) => {
                let command = self.answer(&state).with_context(|| format!("game {}", state.id))?;
                command.map_or(Ok(()), |command| connection.send(&command))?;
            }
            Message::Won(id, winner) => self.end(id, Some(winner)),
            // With several games, the lobby will show which one it was.
            Message::Drawn if self.seats.len() > 1 => {}
            Message::Drawn => self.seats.keys().next().copied().into_iter().for_each(|id| self.end(id, None)),
            Message::Lobby(changes) => self.watch(&changes)?,
        }
        Ok(())
    }

    fn next_id(&self) -> Option<GameId> {
        match self.next {
            Next::Posted(id) | Next::Due(id) => Some(id),
            Next::Unsought | Next::Requested => None,
        }
    }

    /// Whatever the server has not answered by now, it never will.
    fn settle(&mut self, connection: &mut Connection<'_>) -> Result<()> {
        for id in mem::take(&mut self.missing) {
            self.journal.tell(&Event::Result { game: Some(id), winner: None });
        }
        match self.next {
            Next::Requested => bail!("the server has ignored the request for a game"),
            Next::Due(id) => {
                self.next = Next::Unsought;
                connection.send(&format!("leave_game {id}"))
            }
            Next::Unsought | Next::Posted(_) => Ok(()),
        }
    }

    fn ask_for(&mut self, id: GameId, connection: &mut Connection<'_>) -> Result<()> {
        if self.next_id() == Some(id) || matches!(self.plan, Plan::Join(wanted) if wanted == id) {
            (self.next, self.started) = (Next::Unsought, self.started.saturating_add(1));
        }
        self.missing.remove(&id);
        if mem::replace(&mut self.seats.entry(id).or_default().is_awaited, true) {
            return Ok(());
        }
        connection.send(&format!("resume_game_json {id}"))
    }

    /// The command that plays our move, if it is our turn.
    fn answer(&mut self, state: &GameState) -> Result<Option<String>> {
        let game = state.id;
        let Some(seat) = self.seats.get_mut(&game).filter(|seat| seat.is_awaited) else { return Ok(None) };
        seat.is_awaited = false;
        let table = match &mut seat.table {
            Some(table) => table,
            none => {
                let table = Table::new(state, self.name)?;
                let opponent =
                    if table.side == Side::Attackers { &state.defenders } else { &state.attackers };
                self.journal.tell(&Event::Playing {
                    game,
                    side: table.side.to_string(),
                    opponent: opponent.clone(),
                });
                none.insert(table)
            }
        };
        let Some(step) = table.answer(state, &mut self.bot)? else { return Ok(None) };
        self.journal.tell(&Event::moved(Some(game), step));
        Ok(Some(format!("game {game} {}", table.command(step))))
    }

    fn end(&mut self, id: GameId, winner: Option<Side>) {
        if self.seats.remove(&id).is_some() {
            self.journal.tell(&Event::ended(Some(id), winner));
        }
    }

    /// The lobby is the only sign of a declined request. A win is announced first, so a game that just goes
    /// from it was drawn.
    fn watch(&mut self, changes: &LobbyChanges) -> Result<()> {
        changes.removed.iter().for_each(|&id| self.end(id, None));
        match self.next {
            Next::Posted(id) if changes.excludes(id, self.name) => {
                bail!("game {id} was declined, withdrawn or taken by someone else")
            }
            _ => Ok(()),
        }
    }
}
