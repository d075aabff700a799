//! Turns a finished game into its record.

use std::iter;

use super::players::Contestant;
use super::referee::{Played, Turn};
use super::results::GameResult;
use crate::records::{Note, Record, tags};
use crate::search::Score;

/// The version of the tags and comments that a match adds to OpenTafl's format.
const VERSION: u32 = 1;
/// The first two tags of every record.
pub(super) const MATCH_TAG: &str = "hnefi-match";
pub(super) const ROUND_TAG: &str = "round";

/// The contestants are the attackers and the defenders.
pub(super) fn record(played: Played, result: &GameResult, contestants: [&Contestant; 2]) -> Record {
    let Played { game, turns, ruling } = played;
    let termination = match result.forfeit() {
        Some(forfeit) => format!("{}: {forfeit}", result.reason),
        None => result.reason.clone(),
    };
    let tags = [
        (MATCH_TAG, VERSION.to_string()),
        (ROUND_TAG, result.number.to_string()),
        ("attackers", contestants[0].name.clone()),
        ("defenders", contestants[1].name.clone()),
        ("attackers-limits", contestants[0].limits.settings()),
        ("defenders-limits", contestants[1].limits.settings()),
        (tags::RESULT, tags::result_of(ruling.winner).to_owned()),
        (tags::TERMINATION, termination),
    ];
    let opening = iter::repeat_n("opening".to_owned(), game.moves().len() - turns.len());
    Record {
        tags: tags.map(|(name, value)| (name.to_owned(), value)).into(),
        notes: opening.chain(turns.iter().map(comment)).map(Note::comment).collect(),
        game,
    }
}

fn comment(Turn { reply, left, .. }: &Turn) -> String {
    let parts = [
        // OpenTafl shows a leading number as the clock, in whole seconds.
        left.map(|left| format!("{0} clock={0}.{1:03}", left.as_secs(), left.subsec_millis())),
        Some(format!("time={:.3}", reply.elapsed.as_secs_f64())),
        reply.score.map(|score| match score {
            Score::Centipawns(centipawns) => format!("cp={centipawns}"),
            Score::Mate(moves) => format!("mate={moves}"),
        }),
        reply.depth.map(|depth| format!("depth={depth}")),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
