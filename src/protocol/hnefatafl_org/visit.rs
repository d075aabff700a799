//! The bot's stay on the server, which outlasts any one connection, and its search for the next game.

use anyhow::{Result, bail};

use super::connection::Connection;
use super::games::Games;
use super::lobby::{Changes, Listing, Lobby};
use super::message::{GameId, Message};
use super::plan::{Plan, Source};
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

pub(super) struct Visit<'a> {
    name: &'a str,
    plan: Plan,
    journal: &'a Journal,
    next: Next,
    /// Games of the plan that have begun.
    started: u32,
    games: Games<'a>,
    lobby: Lobby,
}

impl<'a> Visit<'a> {
    pub(super) fn new(name: &'a str, plan: Plan, bot: Bot, journal: &'a Journal) -> Self {
        let (games, lobby) = (Games::new(name, bot, journal), Lobby::default());
        Self { name, plan, journal, next: Next::Unsought, started: 0, games, lobby }
    }

    /// Plays until the plan is done or the connection fails.
    pub(super) fn attend(&mut self, mut connection: Connection<'_>) -> Result<()> {
        self.games.reconnect();
        self.lobby.clear();
        self.next = self.next_id().map_or(Next::Unsought, Next::Due);
        // The lobby and the prompts for unfinished games come before the answer.
        connection.ping()?;
        loop {
            if !self.games.is_any_awaited() {
                self.play(&mut connection)?;
            } else if self.games.most_urgent().is_some() && connection.is_caught_up() {
                // The awaited game may be more urgent still, but it may also never come.
                connection.ping()?;
            }
            if connection.is_caught_up() && self.games.is_empty() && self.next == Next::Unsought {
                self.games.check()?;
                if self.plan.is_done(self.started) {
                    return Ok(());
                }
                if let Some(request) = self.plan.request(self.started, self.name, &mut self.lobby)? {
                    connection.send(&request)?;
                    self.next = Next::Requested;
                }
            }
            let message = connection.receive()?;
            self.handle(message, &mut connection)?;
        }
    }

    fn play(&mut self, connection: &mut Connection<'_>) -> Result<()> {
        while let Some(id) = self.games.most_urgent() {
            self.games.play(id, connection)?;
        }
        Ok(())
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
            Message::OfferGone if self.next == Next::Requested => self.start_over("is not on offer")?,
            Message::Posted(_) | Message::Challenged(_) | Message::OfferGone => {}
            Message::Started => self.next_id().map_or(Ok(()), |id| self.ask_for(id, connection))?,
            Message::Prompt(id) => self.ask_for(id, connection)?,
            Message::MoveRefused => self.games.ask_for_all(connection)?,
            Message::Game(state) => self.games.follow(&state),
            Message::Won(id, winner) => self.games.end(id, Some(winner)),
            Message::Drawn => self.games.draw(),
            Message::Lobby(changes) => self.watch(changes, connection)?,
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
        self.games.settle();
        match self.next {
            Next::Requested => bail!("the server has ignored the request for a game"),
            Next::Due(id) => {
                self.next = Next::Unsought;
                connection.send(&format!("leave_game {id}"))?;
            }
            Next::Unsought | Next::Posted(_) => {}
        }
        self.play(connection)
    }

    fn ask_for(&mut self, id: GameId, connection: &mut Connection<'_>) -> Result<()> {
        if self.next_id() == Some(id) || self.plan.source == Source::Join(id) {
            (self.next, self.started) = (Next::Unsought, self.started.saturating_add(1));
        }
        self.games.ask_for(id, connection)
    }

    /// The lobby is the only sign that the next game has fallen through. An offer that its maker withdraws
    /// stays there with us alone in it.
    fn watch(&mut self, changes: Changes, connection: &mut Connection<'_>) -> Result<()> {
        changes.removed.iter().for_each(|&id| self.games.unlist(id));
        let is_ours = matches!(self.plan.source, Source::Offer { .. });
        let is_off = |game: &Listing| !game.seats(self.name) || !is_ours && game.open_side().is_some();
        if let Next::Posted(id) = self.next
            && (changes.removed.contains(&id)
                || changes.listed.iter().any(|game| game.id == id && is_off(game)))
        {
            connection.send(&format!("leave_game {id}"))?;
            self.start_over("was declined, withdrawn or taken by someone else")?;
        }
        self.lobby.apply(changes);
        Ok(())
    }

    /// Seeks another game, unless only this one was wanted.
    fn start_over(&mut self, cause: &str) -> Result<()> {
        if let Source::Join(id) = self.plan.source {
            bail!("game {id} {cause}");
        }
        self.next = Next::Unsought;
        Ok(())
    }
}
