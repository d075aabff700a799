use super::lobby::Lobby;
use super::message::{Message, without_chat};
use super::table::Table;
use crate::app::protocol::fuzz::lines;

pub(crate) fn messages(bytes: &[u8]) {
    let (mut lobby, mut table) = (Lobby::default(), None);
    for message in lines(bytes).filter_map(|line| Message::read(&without_chat(line)).ok()?) {
        match message {
            Message::Lobby(changes) => {
                lobby.apply(changes);
                lobby.pick(|listing| listing.open_side().is_some());
            }
            Message::Game(state) => {
                table = table.or_else(|| Table::new(&state, "bot", Some(141)).ok());
                if let Some(table) = &mut table {
                    _ = table.follow(&state);
                    table.clock();
                }
            }
            _ => {}
        }
    }
}
