//! Whatever is read must read the same once it has been written.

use std::io::Cursor;

use super::{Reader, RecordFormat};
use crate::rules::Rules;

pub(crate) fn records(bytes: &[u8]) {
    let read = |bytes: Vec<u8>, rules: Option<Rules>| {
        Reader::new(Cursor::new(bytes), rules, true).expect("memory can be read")
    };
    let variants = [None, "brandubh".parse().ok()];
    for entry in variants.into_iter().flat_map(|variant| read(bytes.to_vec(), variant)).flatten() {
        let game = &entry.record.game;
        for format in [RecordFormat::Otg, RecordFormat::Pgn, RecordFormat::Json] {
            let text = entry.record.write(format);
            let again: Vec<_> = read(text.clone().into(), None).collect();
            let [Ok(again)] = &again[..] else { panic!("{text} does not read as one game") };
            assert_eq!((again.record.game.key(), again.record.game.moves()), (game.key(), game.moves()));
        }
    }
}
