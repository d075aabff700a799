//! Records cross in the library's own JSON format.

use std::io::Cursor;

use hnefi::Rules;
use hnefi::records::{self, Entry, Reader, Record, RecordFormat};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use wasm_bindgen::prelude::*;

use crate::{Result, words};

#[derive(Default, Serialize)]
struct Contents {
    games: Vec<ReadGame>,
    errors: Vec<String>,
}

#[derive(Serialize)]
struct ReadGame {
    record: Box<RawValue>,
    warnings: Vec<String>,
}

#[derive(Deserialize)]
struct Header {
    rules: String,
}

#[wasm_bindgen(js_name = readRecords)]
pub fn read_records(bytes: Vec<u8>, rules: Option<String>) -> Result<String> {
    let rules = rules.map(|rules| rules.parse()).transpose()?;
    let mut contents = Contents::default();
    for entry in Reader::games(Cursor::new(bytes), rules)?.naming_option("the choice of rules") {
        match entry {
            Ok(Entry { record, warnings, .. }) => contents.games.push(ReadGame {
                record: RawValue::from_string(record.write(RecordFormat::Json))?,
                warnings: words(warnings),
            }),
            Err(problem) => contents.errors.push(problem.to_string()),
        }
    }
    Ok(serde_json::to_string(&contents)?)
}

#[wasm_bindgen(js_name = writeRecord)]
pub fn write_record(record: &str, format: &str) -> Result<String> {
    let format = match format {
        "pgn" => RecordFormat::Pgn,
        "otg" => RecordFormat::Otg,
        "json" => RecordFormat::Json,
        "fen" => RecordFormat::Fen,
        _ => return Err(JsError::new(&format!("{format:?} is not a format: choose pgn, otg, json or fen"))),
    };
    let mut record = read_record(record)?;
    // The reader leaves it to a record whether a repetition has ended its game.
    if let (None, Some(outcome)) = (record.winner(), record.game().outcome()) {
        record.set_winner(outcome.winner);
    }
    Ok(record.write(format))
}

/// Rules that were a guess are still noted as one, unless the game on its own would now lead to another.
fn read_record(json: &str) -> Result<Record> {
    let rules: Rules = serde_json::from_str::<Header>(json)?.rules.parse()?;
    let read = |rules| records::read(json, rules).map(|mut entries| entries.swap_remove(0).record);
    match read(None) {
        Ok(record) if *record.game().rules() == rules => Ok(record),
        _ => read(Some(rules)).map_err(|problem| JsError::new(&problem.message)),
    }
}
