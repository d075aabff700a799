//! Reads commands as a session does, but opens no file, sizes no table and prints nothing.

use std::cell::RefCell;

use super::command::Command;
use super::options::Setting;
use super::position;
use crate::engine::Engine;
use crate::notation::line_reader::read_line;
use crate::rules::{Game, Rules};

thread_local! {
    /// It outlives the input, since making one takes longer than reading that.
    static ENGINE: RefCell<Engine> = RefCell::new(Engine::for_short_searches(&crate::Evaluation::BuiltIn, 1).expect("a megabyte can be had"));
}

pub(crate) fn commands(mut bytes: &[u8]) {
    let mut game = Game::new(&Rules::default());
    while let Some(line) = read_line(&mut bytes) {
        match Command::parse(&line) {
            Command::SetOption(text) => {
                if let Ok(Setting::Variant(rules) | Setting::Rules(Some(rules))) = Setting::parse(&text) {
                    game = Game::new(&rules);
                }
            }
            Command::Position(Ok(text)) => game = position::parse(game.rules(), &text).unwrap_or(game),
            Command::Go(Ok(go)) => {
                let Ok(limits) = go.limits(&game) else { continue };
                let best =
                    ENGINE.with_borrow_mut(|engine| engine.search(&game, &limits.nodes(4)).best_move());
                assert_eq!(best.is_some(), game.outcome().is_none());
                assert!(best.is_none_or(|step| game.legal_moves().contains(&step)));
            }
            Command::Query(Ok(query)) => _ = query.answer(&game),
            Command::Undo => _ = game.undo(),
            Command::Refused(error) | Command::Go(Err(error)) | Command::Query(Err(error)) => {
                assert!(!error.to_string().contains(char::is_control))
            }
            _ => {}
        }
    }
}
