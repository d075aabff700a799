//! Reviews a game, and tells of each position as soon as it has been searched.

use hnefi::review::{Appraisal, Judgement, Review, Reviewer, Scope, Verdict};
use hnefi::{Engine, Limits, Side};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::game::read_game;
use crate::session::Host;
use crate::{Result, words};

/// The table is cleared for each position, which for a larger one would take longer than it saves.
const HASH_MEGABYTES: usize = 4;

/// Any interruption ends it.
#[wasm_bindgen]
pub fn review(game: &str, nodes: f64, host: &Host) -> Result<()> {
    let (mut reviewer, mut engine) = (Reviewer::new(&read_game(game)?, Scope::WholeGame), Engine::new());
    engine.set_hash_size(HASH_MEGABYTES)?;
    let limits = Limits::default().nodes(nodes as u64);
    while let Some(appraisal) = reviewer.advance(&mut engine, &limits, || host.interruption().is_some()) {
        let chance = appraisal.chance_for(Side::Attackers);
        let review = reviewer.review();
        let last_move = review.judgements().iter().zip(review.appraisals()).next_back();
        let stage = json!({
            "attackersChance": chance,
            "fault": last_move.and_then(|(judgement, before)| describe_fault(judgement, before)),
            "summaries": {
                "attackers": describe_play(review, Side::Attackers),
                "defenders": describe_play(review, Side::Defenders),
            },
        });
        host.reply(&stage.to_string());
    }
    Ok(())
}

fn describe_fault(judgement: &Judgement, before: &Appraisal) -> Option<Value> {
    let better = before.lines.first().filter(|_| judgement.is_faulted())?;
    Some(json!({
        "verdict": judgement.verdict.map(Verdict::name),
        "mark": judgement.verdict.map(Verdict::mark),
        "explanation": judgement.fault(),
        "better": words(&better.moves),
    }))
}

fn describe_play(review: &Review, side: Side) -> Value {
    let summary = review.summary(side);
    json!({
        "accuracy": summary.accuracy,
        "inaccuracies": summary.inaccuracies,
        "mistakes": summary.mistakes,
        "blunders": summary.blunders,
        "missedWins": summary.missed_wins,
    })
}
