use super::wire::{self, State, Status};
use crate::app::protocol::fuzz::lines;
use crate::app::protocol::mirror::Mirror;

/// Each line is taken for a message, since a fuzzer seldom gets a frame's length right.
pub(crate) fn messages(bytes: &[u8]) {
    _ = wire::read_frame(&mut &*bytes);
    let mut mirror = None;
    for line in lines(bytes) {
        wire::read_action(&line.text);
        if let Ok(state) = State::read(&line.text)
            && let Status::ToMove(side) = state.status()
            && let Ok(setup) = state.setup(side)
        {
            let new = || Mirror::new(&"tablut-ashton".parse().expect("it is a preset"));
            _ = mirror.get_or_insert_with(new).follow(setup, &[]);
        }
    }
}
