//! What the dialects' fuzzers share.

use std::cell::RefCell;

use super::Bot;
use crate::engine::Engine;
use crate::notation::line_reader::{InputLine, read_line};

pub(super) fn lines(mut bytes: &[u8]) -> impl Iterator<Item = InputLine> {
    std::iter::from_fn(move || read_line(&mut bytes))
}

/// Lends a bot that outlives the input, since making one takes longer than reading it.
pub(super) fn with_bot<R>(work: impl FnOnce(&mut Bot) -> R) -> R {
    thread_local! {
        static BOT: RefCell<Bot> = RefCell::new({
            let mut engine = Engine::new();
            engine.set_hash_size(1).expect("a megabyte can be had");
            Bot { engine, move_time: None, overhead: None }
        });
    }
    BOT.with_borrow_mut(work)
}
