//! `hnefi host`, against scripted hosts that do what the real ones have been seen to do.

mod bologna;
mod hnefatafl_org;
mod opentafl;

use std::collections::BTreeSet;
use std::io::{ErrorKind, Write};
use std::net::{TcpListener, TcpStream};
use std::thread;
use std::time::{Duration, Instant};

use hnefi::{Game, Move};

use crate::patience::PATIENCE;

/// A free port on the loopback interface.
struct Port(TcpListener);

impl Port {
    fn new() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        Self(listener)
    }

    fn address(&self) -> String {
        self.0.local_addr().unwrap().to_string()
    }

    #[track_caller]
    fn accept(&self) -> TcpStream {
        let started = Instant::now();
        loop {
            match self.0.accept() {
                Ok((stream, _)) => {
                    stream.set_nonblocking(false).unwrap();
                    stream.set_nodelay(true).unwrap();
                    stream.set_read_timeout(Some(PATIENCE)).unwrap();
                    stream.set_write_timeout(Some(PATIENCE)).unwrap();
                    return stream;
                }
                Err(error) => assert!(error.kind() == ErrorKind::WouldBlock && started.elapsed() < PATIENCE),
            }
            thread::sleep(Duration::from_millis(2));
        }
    }
}

/// Writes in three pieces, of which the first is too short to mean anything.
fn write_in_pieces(stream: &mut TcpStream, bytes: &[u8]) {
    let middle = 2 + (bytes.len() - 2) / 2;
    for piece in [&bytes[..2], &bytes[2..middle], &bytes[middle..]] {
        stream.write_all(piece).unwrap();
        thread::sleep(Duration::from_millis(1));
    }
}

fn game_after(rules: &str, moves: &str) -> Game {
    let mut game = Game::new(&rules.parse().unwrap());
    moves.split_whitespace().for_each(|step| game.play(step.parse().unwrap()).unwrap());
    game
}

/// Refuses move after move. The engine must offer each legal move once, which shows that it has the right board,
/// and under a ban on repetition the right history too.
#[track_caller]
fn assert_offers_every_move(game: &Game, mut ask: impl FnMut() -> Move) {
    let legal = BTreeSet::from_iter(game.legal_moves());
    assert_eq!(legal.iter().map(|_| ask()).collect::<BTreeSet<_>>(), legal);
}
