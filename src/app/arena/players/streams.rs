//! The threads that carry an engine's pipes and socket. Each ends with its stream or its channel.

use std::io::{self, BufReader, Read, Write};
use std::sync::mpsc::{self, Sender, SyncSender};
use std::thread;
use std::time::Instant;

use crate::app::protocol::bologna::wire::{self, WireError};
use crate::notation::line_reader::read_bytes;

const MAX_LINE_BYTES: usize = 64 << 10;

pub(super) enum StreamEvent {
    /// Timed as it comes, so that queueing costs the engine nothing.
    Output(String, Instant),
    Aside(Stream, String),
    /// With what it was, as in "a line of over 100 bytes".
    Overlong(String),
    OutputClosed,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stream {
    /// The protocol.
    Output,
    /// Standard output, where the protocol runs over a socket.
    Chatter,
    /// Standard error.
    Diagnostics,
}

/// Gives a channel to the stream. A failed write shows as a missing answer.
pub(super) fn write_to(mut stream: impl Write + Send + 'static) -> io::Result<Sender<Vec<u8>>> {
    let (sender, requests) = mpsc::channel::<Vec<u8>>();
    detach(move || _ = requests.iter().try_for_each(|bytes| stream.write_all(&bytes)))?;
    Ok(sender)
}

pub(super) fn read_lines(
    pipe: impl Read + Send + 'static,
    stream: Stream,
    events: SyncSender<StreamEvent>,
) -> io::Result<()> {
    let mut reader = BufReader::new(pipe);
    detach(move || {
        while let Some((bytes, _)) = read_bytes(&mut reader, MAX_LINE_BYTES) {
            let at = Instant::now();
            let text = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_owned();
            let event = match stream {
                Stream::Chatter | Stream::Diagnostics => StreamEvent::Aside(stream, text),
                Stream::Output if bytes.len() > MAX_LINE_BYTES => {
                    StreamEvent::Overlong(format!("a line of over {MAX_LINE_BYTES} bytes"))
                }
                Stream::Output => StreamEvent::Output(text, at),
            };
            if events.send(event).is_err() {
                return;
            }
        }
        if stream == Stream::Output {
            _ = events.send(StreamEvent::OutputClosed);
        }
    })
}

pub(super) fn read_frames(
    mut socket: impl Read + Send + 'static,
    events: SyncSender<StreamEvent>,
) -> io::Result<()> {
    detach(move || {
        let last = loop {
            match wire::read_frame(&mut socket) {
                Ok(text) => {
                    if events.send(StreamEvent::Output(text, Instant::now())).is_err() {
                        return;
                    }
                }
                Err(WireError::Ended(_)) => break StreamEvent::OutputClosed,
                Err(error) => break StreamEvent::Overlong(error.to_string()),
            }
        };
        _ = events.send(last);
    })
}

fn detach(work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    thread::Builder::new().spawn(work).map(drop)
}
