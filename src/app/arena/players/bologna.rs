//! The referee's side of the Bologna competition's protocol, on the loopback interface only.

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use super::process::Process;
use super::{Contestant, Failure, Fault, GameClock, Player, Reply};
use crate::app::protocol::bologna::wire::{self, State, Status};
use crate::board::Side;
use crate::rules::{Game, Rules};

const HOST: Ipv4Addr = Ipv4Addr::LOCALHOST;
const LARGEST_BOARD: u8 = 9;
const PLACEHOLDERS: [&str; 4] = ["{role}", "{seconds}", "{host}", "{port}"];
const ACCEPT_POLL: Duration = Duration::from_millis(20);

/// Held by the court that listens on one of the competition's own ports.
static FIXED_PORTS: Mutex<()> = Mutex::new(());

pub(super) struct BolognaPlayer<'a> {
    process: Process<'a>,
    contestant: &'a Contestant,
    side: Side,
    /// How many of the game's positions it has been sent.
    shown: usize,
}

impl<'a> BolognaPlayer<'a> {
    /// Starts the program for one side of one game, and waits for it to connect and give its name.
    pub(super) fn admit(
        spawn: impl FnOnce(&[String]) -> Result<Process<'a>>,
        contestant: &'a Contestant,
        rules: &Rules,
        side: Side,
    ) -> Result<Self> {
        ensure!(rules.size() <= LARGEST_BOARD, "its protocol is for boards of 9x9 or less");
        ensure!(rules.spec().specials.is_none(), "its protocol has no officers, jumps or chains");
        let templates = &contestant.command[1..];
        let is_port_fixed = !templates.iter().any(|argument| argument.contains("{port}"));
        let _turn = is_port_fixed.then(|| FIXED_PORTS.lock().unwrap_or_else(PoisonError::into_inner));
        let port = if is_port_fixed { wire::port(side) } else { 0 };
        let listener = listen(port).with_context(|| format!("cannot listen on port {port}"))?;
        let port = listener.local_addr()?.port();
        let milliseconds = contestant.limits.movetime_ms.unwrap_or_default();
        let mut process = spawn(&arguments(templates, side, milliseconds, port))?;

        let patience = Duration::from_millis(contestant.ready_timeout_ms);
        let socket = accept(&listener, &mut process, patience)?;
        process.connect(
            socket.with_context(|| format!("it did not connect to port {port} within {patience:?}"))?,
        )?;
        ensure!(process.receive(patience)?.is_some(), "it did not give its name within {patience:?}");
        Ok(Self { process, contestant, side, shown: 0 })
    }

    fn await_move(&mut self) -> Result<Reply, Failure> {
        let (patience, fault) = self.contestant.patience(None);
        let heard =
            self.process.receive(patience)?.ok_or_else(|| self.process.fail_to_move(fault, patience))?;
        let step = wire::read_action(&heard.text).ok_or_else(|| self.process.fail_to_read(&heard))?;
        Ok(Reply { step, elapsed: heard.elapsed, score: None, depth: None })
    }

    fn show(&mut self, game: &Game) {
        self.process.send(&[State::write(game, Status::ToMove(game.side_to_move()))]);
        self.shown += 1;
    }
}

impl Player for BolognaPlayer<'_> {
    fn new_game(&mut self, number: u32) -> Result<(), Failure> {
        self.process.log_game(number);
        Ok(())
    }

    /// A player may follow the game move by move, so it is shown every position. It cannot be told that the
    /// opening's moves are given: it is left to answer them, and its answers are thrown away.
    fn choose(&mut self, game: &Game, _: [Option<GameClock>; 2]) -> Result<Reply, Failure> {
        let mut unseen = super::positions_since(game, self.shown);
        unseen.pop();
        for earlier in &unseen {
            self.show(earlier);
            if earlier.side_to_move() == self.side {
                self.await_move()?;
            }
        }
        self.show(game);
        self.await_move()
    }

    fn end_game(&mut self, game: &Game, winner: Option<Side>) {
        self.process.dismiss(&State::write(game, Status::Over(winner)));
    }

    fn blame(&mut self, fault: Fault, detail: String) -> Failure {
        self.process.fail(fault, detail)
    }
}

/// Without any placeholder, the competition's own three arguments are added.
fn arguments(templates: &[String], side: Side, milliseconds: u64, port: u16) -> Vec<String> {
    let role = if side == Side::Defenders { "White" } else { "Black" };
    let values =
        [role.to_owned(), (milliseconds as f64 / 1000.0).to_string(), HOST.to_string(), port.to_string()];
    let fill = |template: &String| {
        PLACEHOLDERS
            .iter()
            .zip(&values)
            .fold(template.clone(), |text, (name, value)| text.replace(name, value))
    };
    let filled: Vec<_> = templates.iter().map(fill).collect();
    if filled == templates { [templates, &values[..3]].concat() } else { filled }
}

/// A process that another court is starting holds the last listener for a moment, so one failure is not final.
fn listen(port: u16) -> io::Result<TcpListener> {
    TcpListener::bind((HOST, port)).or_else(|_| {
        thread::sleep(Duration::from_millis(500));
        TcpListener::bind((HOST, port))
    })
}

/// Gives `None` if the program does not connect in time.
fn accept(
    listener: &TcpListener,
    process: &mut Process<'_>,
    patience: Duration,
) -> Result<Option<TcpStream>> {
    listener.set_nonblocking(true)?;
    let started = Instant::now();
    while started.elapsed() < patience {
        match listener.accept() {
            Ok((socket, _)) => {
                // Some systems pass the listener's mode on.
                socket.set_nonblocking(false)?;
                socket.set_nodelay(true)?;
                return Ok(Some(socket));
            }
            // No message can come yet, but this notices a crash or a stopped match.
            Err(error) if error.kind() == ErrorKind::WouldBlock => {
                _ = process.receive(started.elapsed() + ACCEPT_POLL)?
            }
            Err(error) => bail!("cannot accept its connection: {error}"),
        }
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_competitions_arguments_are_added_unless_the_command_places_them() {
        let filled = |templates: &str, side| {
            let templates: Vec<_> = templates.split(' ').map(str::to_owned).collect();
            arguments(&templates, side, 60_000, 7).join(" ")
        };
        assert_eq!(filled("-jar x.jar", Side::Defenders), "-jar x.jar White 60 127.0.0.1");
        assert_eq!(filled("x {role} 2 {host}:{port}", Side::Attackers), "x Black 2 127.0.0.1:7");
    }
}
