//! The bot's stay on the server, which outlasts any one connection, and its search for the next game.

use std::time::Instant;

use anyhow::{Result, bail};

use super::GameId;
use super::connection::Connection;
use super::games::Games;
use super::lobby::{Changes, Listing, Lobby};
use super::message::Message;
use super::plan::{OnlinePlan, Source};
use crate::app::protocol::journal::HostEvent;
use crate::app::protocol::{Bot, Journal};

/// How far the next game is from starting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Next {
    Unsought,
    Requested,
    Posted(GameId),
    /// It has either started by the time that the server has caught up, or fallen through.
    Due(GameId),
    /// We have stopped waiting for the offer's maker, who may yet have agreed in that moment.
    Withdrawn(GameId),
}

pub(super) struct Visit<'a> {
    name: &'a str,
    plan: OnlinePlan,
    journal: &'a Journal,
    next: Next,
    /// When we stop waiting for the maker of an offer.
    deadline: Option<Instant>,
    /// The number of unsuitable offers that the user was last told of, in this search for a game.
    offers_told: Option<usize>,
    /// Games of the plan that have begun.
    started: u32,
    games: Games<'a>,
    lobby: Lobby,
}

impl<'a> Visit<'a> {
    pub(super) fn new(name: &'a str, plan: OnlinePlan, bot: Bot, journal: &'a Journal) -> Self {
        let (games, lobby) = (Games::new(name, bot, journal), Lobby::default());
        Self {
            name,
            plan,
            journal,
            next: Next::Unsought,
            deadline: None,
            offers_told: None,
            started: 0,
            games,
            lobby,
        }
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
                self.seek(&mut connection)?;
            }
            let deadline = self.deadline.filter(|_| matches!(self.next, Next::Posted(_)));
            match connection.receive(deadline)? {
                Some(message) => self.handle(message, &mut connection)?,
                None => self.withdraw(&mut connection)?,
            }
        }
    }

    fn seek(&mut self, connection: &mut Connection<'_>) -> Result<()> {
        if let Some(request) = self.plan.request(self.started, self.name, &mut self.lobby)? {
            (self.next, self.offers_told) = (Next::Requested, None);
            return connection.send(&request);
        }
        let other_offers = self.lobby.count_offers();
        if self.offers_told.replace(other_offers) != Some(other_offers) {
            self.journal.tell(&HostEvent::Seeking { wanted: self.plan.terms.describe(), other_offers });
        }
        Ok(())
    }

    fn withdraw(&mut self, connection: &mut Connection<'_>) -> Result<()> {
        let Next::Posted(id) = self.next else { return Ok(()) };
        self.next = Next::Withdrawn(id);
        connection.send(&format!("leave_game {id}"))?;
        connection.ping()
    }

    fn play(&mut self, connection: &mut Connection<'_>) -> Result<()> {
        while let Some(id) = self.games.most_urgent() {
            self.games.play(id, connection)?;
        }
        Ok(())
    }

    fn handle(&mut self, message: Message, connection: &mut Connection<'_>) -> Result<()> {
        match message {
            Message::Release(release) => self.games.set_release(&release),
            Message::CaughtUp => self.settle(connection)?,
            Message::Posted(game) if self.next == Next::Requested => {
                self.next = Next::Posted(game);
                self.deadline = (!self.plan.makes_offers()).then(|| Instant::now() + self.plan.wait);
                self.journal.tell(&HostEvent::Waiting { game });
            }
            Message::Challenged(id) if self.next == Next::Posted(id) => {
                self.next = Next::Due(id);
                connection.send(&format!("join_game {id}"))?;
                connection.ping()?;
            }
            Message::OfferGone if self.next == Next::Requested => self.start_over(None, "is not on offer")?,
            Message::Posted(_) | Message::Challenged(_) | Message::OfferGone => {}
            Message::Started => self.next_id().map_or(Ok(()), |id| self.ask_for(id, connection))?,
            Message::Prompt(id) => self.ask_for(id, connection)?,
            Message::MoveRefused => self.games.ask_for_all(connection)?,
            Message::Game(state) => self.games.follow(&state),
            Message::Won(id, winner) => self.games.end(id, Some(winner)),
            Message::Drawn => self.games.draw(),
            Message::Deleted => {
                self.games.ask_for_all(connection)?;
                connection.ping()?;
            }
            Message::Lobby(changes) => self.watch(changes, connection)?,
        }
        Ok(())
    }

    fn next_id(&self) -> Option<GameId> {
        match self.next {
            Next::Posted(id) | Next::Due(id) | Next::Withdrawn(id) => Some(id),
            Next::Unsought | Next::Requested => None,
        }
    }

    /// Whatever the server has not answered by now, it never will.
    fn settle(&mut self, connection: &mut Connection<'_>) -> Result<()> {
        self.games.settle(connection.pings_sent());
        match self.next {
            Next::Requested => bail!("the server has ignored the request for a game"),
            Next::Due(id) => {
                self.next = Next::Unsought;
                connection.send(&format!("leave_game {id}"))?;
            }
            Next::Withdrawn(id) => {
                self.start_over(Some(id), &format!("was not agreed to within {:?}", self.plan.wait))?;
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
        self.take_seats(&changes.listed, connection)?;
        let is_ours = self.plan.makes_offers();
        let is_off = |game: &Listing| !game.seats(self.name) || !is_ours && game.open_side().is_some();
        if let Next::Posted(id) = self.next
            && (changes.removed.contains(&id)
                || changes.listed.iter().any(|game| game.id == id && is_off(game)))
        {
            connection.send(&format!("leave_game {id}"))?;
            self.start_over(Some(id), "was declined, withdrawn or taken by someone else")?;
        }
        self.lobby.apply(changes);
        Ok(())
    }

    /// A tournament's games begin with no word but their listing, and no prompt comes until they are asked for.
    fn take_seats(&mut self, listed: &[Listing], connection: &mut Connection<'_>) -> Result<()> {
        for game in listed {
            if game.is_under_way() && game.seats(self.name) && !self.games.knows(game.id) {
                self.ask_for(game.id, connection)?;
                connection.ping()?;
            }
        }
        Ok(())
    }

    /// Seeks another game, unless only this one was wanted.
    fn start_over(&mut self, game: Option<GameId>, cause: &str) -> Result<()> {
        if let Source::Join(id) = self.plan.source {
            bail!("game {id} {cause}");
        }
        if let Some(game) = game {
            self.journal.tell(&HostEvent::Missed { game, cause: format!("it {cause}") });
        }
        self.next = Next::Unsought;
        Ok(())
    }
}
