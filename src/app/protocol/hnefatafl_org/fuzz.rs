use super::bout::Bout;
use super::lobby::Lobby;
use super::message::{Message, without_chat};
use crate::app::protocol::fuzz::lines;

pub(crate) fn messages(bytes: &[u8]) {
    let (mut lobby, mut bout) = (Lobby::default(), None);
    for message in lines(bytes).filter_map(|line| Message::read(&without_chat(line)).ok()?) {
        match message {
            Message::Lobby(changes) => {
                lobby.apply(changes);
                lobby.pick(|listing| listing.open_side().is_some());
            }
            Message::Game(state) => {
                bout = bout.or_else(|| Bout::new(&state, "bot", Some(141)).ok());
                if let Some(bout) = &mut bout {
                    _ = bout.follow(&state);
                    bout.clock();
                }
            }
            _ => {}
        }
    }
}
