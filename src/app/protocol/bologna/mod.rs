//! A player for the referee of the University of Bologna's Tablut competition. `docs/hosts.md` is the manual.

#[cfg(any(test, fuzzing))]
pub(crate) mod fuzz;
pub(crate) mod wire;

use std::io::{ErrorKind, Write};
use std::net::TcpStream;
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::journal::HostEvent;
use super::mirror::Mirror;
use super::{Bot, Journal, socket};
use crate::board::Side;
use crate::rules::Rules;
use crate::search::{Limits, Signals};
use wire::{State, Status, WireError};

const NAME: &str = "\"hnefi\"";
/// A quarter of the limit is kept back for a slow machine or network, up to this much.
const MAX_USUAL_OVERHEAD: Duration = Duration::from_secs(2);

/// One game, as the competition's command line describes it.
#[derive(Debug)]
pub(crate) struct Fixture {
    pub address: String,
    pub side: Side,
    /// The referee's limit on each move.
    pub move_limit: Duration,
    /// How long the referee may be silent.
    pub patience: Duration,
}

/// Plays one game to its end.
pub(crate) fn play(fixture: &Fixture, rules: &Rules, mut bot: Bot, journal: &Journal) -> Result<()> {
    let (stream, address) = socket::connect(&fixture.address, wire::port(fixture.side), fixture.patience)?;
    stream.set_read_timeout(Some(fixture.patience))?;
    let mut referee = Referee { stream, patience: fixture.patience, journal };
    referee.send(NAME)?;
    journal.tell(&HostEvent::Connected { address: address.to_string() });
    let limits = Limits::default().move_time(thinking_time(fixture.move_limit, &bot));
    let mut mirror = Mirror::new(rules);
    loop {
        let state = referee.receive()?;
        let mover = match state.status() {
            Status::ToMove(side) => side,
            Status::Over(winner) => {
                journal.tell(&HostEvent::ended(None, winner));
                return Ok(());
            }
        };
        let setup = state.setup(mover)?;
        mirror.follow(setup, &[]).context("the referee's board does not fit the rules")?;
        if mover == fixture.side {
            let step = mirror.choose(&mut bot.engine, limits.clone(), &Signals::new());
            let step = step.with_context(|| format!("the {mover} have no move left"))?;
            referee.send(&wire::write_action(step, mover))?;
            journal.tell(&HostEvent::moved(None, step));
        }
    }
}

/// Time that is left over is lost, so all but the overhead is used.
fn thinking_time(limit: Duration, bot: &Bot) -> Duration {
    let usable = limit.saturating_sub(bot.overhead.unwrap_or((limit / 4).min(MAX_USUAL_OVERHEAD)));
    bot.move_time.map_or(usable, |longest| longest.min(usable))
}

struct Referee<'a> {
    stream: TcpStream,
    patience: Duration,
    journal: &'a Journal,
}

impl Referee<'_> {
    fn send(&mut self, message: &str) -> Result<()> {
        self.journal.sent(message);
        // As text, since a broken pipe would pass for a reader of our output who has seen enough.
        self.stream
            .write_all(&wire::frame(message))
            .or_else(|error| bail!("cannot reach the referee: {error}"))
    }

    fn receive(&mut self) -> Result<State> {
        let message = match wire::read_frame(&mut self.stream) {
            Ok(message) => message,
            Err(WireError::Ended(ErrorKind::WouldBlock | ErrorKind::TimedOut)) => {
                bail!("the referee has been silent for {:?}", self.patience)
            }
            Err(WireError::Ended(_)) => {
                bail!(
                    "the referee closed the connection with no result, as it does when a player is out of time"
                )
            }
            Err(error) => bail!("the referee sent {error}"),
        };
        self.journal.received(&message);
        State::read(&message)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Engine;

    #[test]
    fn a_move_leaves_a_margin_and_keeps_to_the_users_limit() {
        let ms = Duration::from_millis;
        let mut bot = Bot { engine: Engine::new(), move_time: None, overhead: None };
        assert_eq!([60_000, 1000].map(|limit| thinking_time(ms(limit), &bot)), [ms(58_000), ms(750)]);
        (bot.move_time, bot.overhead) = (Some(ms(3000)), Some(ms(5000)));
        assert_eq!([60_000, 6000, 1000].map(|limit| thinking_time(ms(limit), &bot)), [3000, 1000, 0].map(ms));
    }
}
