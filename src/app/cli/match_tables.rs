//! A match's standings as text.

use std::fmt::Write;

use crate::app::arena::{Decision, Elo, EndedBy, Performance, Scoreboard, Tally};
use crate::notation::prose;

type Row = Vec<String>;

const MAX_NAMED_SHARDS: usize = 20;

pub(super) fn render(summary: &Scoreboard) -> String {
    let mut ranked: Vec<_> = summary.engines.iter().collect();
    let mut sections = vec![format!("Rules: {}\n", summary.rules)];
    if ranked.len() > 2 {
        let rank = |engine: &Performance| share(engine.total).unwrap_or(0.0);
        ranked.sort_by(|left, right| rank(right).total_cmp(&rank(left)));
        sections.extend([engines(&ranked), cross_table(&ranked, &summary.pairings)]);
    } else {
        sections.push(engines(&ranked));
    }
    if summary.games > 0 {
        sections.push(endings(summary));
    }
    if let [pairing] = summary.pairings.as_slice() {
        sections.push(head_to_head(pairing, summary));
    }
    let caveats = caveats(summary);
    if !caveats.is_empty() {
        sections.push(caveats.iter().map(|caveat| prose::capitalised(caveat) + ".\n").collect());
    }
    sections.join("\n")
}

/// What a reader of the figures has to know.
pub(super) fn caveats(summary: &Scoreboard) -> Vec<String> {
    let (gaps, mut caveats) = (&summary.gaps, Vec::new());
    if summary.repeated_pairs > 0 {
        let pairs = prose::count(summary.repeated_pairs as usize, "pair");
        caveats
            .push(format!("left out of Elo and the SPRT: {pairs} with a game that repeats an earlier one"));
    }
    if summary.only_repeats_left {
        let advice = "give more openings, or leave out --openings to have them generated";
        caveats.push(format!("stopped, since every opening is used and only repeats are left: {advice}"));
    }
    if !gaps.missing_shards.is_empty() {
        let mut shards: Vec<_> = gaps.missing_shards.iter().take(MAX_NAMED_SHARDS).cloned().collect();
        let more = gaps.missing_shards.len() - shards.len();
        shards.extend((more > 0).then(|| format!("{more} more")));
        let (noun, verb) = if shards.len() == 1 { ("shard", "is") } else { ("shards", "are") };
        caveats.push(format!("{noun} {} {verb} missing", prose::list(&shards)));
    }
    if gaps.missing_games > 0 {
        caveats.push(format!(
            "missing before the last that finished: {}",
            prose::count(gaps.missing_games, "game")
        ));
    }
    let changed = gaps.changed_engines.iter();
    caveats.extend(changed.map(|name| format!("engine {name} did not have the same files in every run")));
    caveats
}

fn engines(ranked: &[&Performance]) -> String {
    let heading =
        ["Engine", "Games", "Score", "Elo", "95% interval", "As attackers", "As defenders", "Forfeits"];
    let side =
        |tally: Tally| format!("+{} ={} -{} {:>6}", tally.wins, tally.draws, tally.losses, percentage(tally));
    let elo = |figure: Option<f64>| figure.map_or("?".to_owned(), |elo| format!("{elo:+.1}"));
    let rows = ranked.iter().map(|engine| {
        let Elo { estimate, low, high } = engine.elo;
        vec![
            engine.name.clone(),
            engine.total.games().to_string(),
            percentage(engine.total),
            elo(estimate),
            format!("{} to {}", elo(low), elo(high)),
            side(engine.as_attackers),
            side(engine.as_defenders),
            engine.forfeits.to_string(),
        ]
    });
    table(heading.map(str::to_owned).into(), rows)
}

fn cross_table(ranked: &[&Performance], pairings: &[Performance]) -> String {
    let tally = |name: &str, opponent: &str| {
        let is_wanted =
            |pairing: &&Performance| pairing.name == name && pairing.opponent.as_deref() == Some(opponent);
        pairings.iter().find(is_wanted).map(|pairing| pairing.total)
    };
    let cell = |name: &str, opponent: &str| match (tally(name, opponent), tally(opponent, name)) {
        (Some(own), _) => format!("{}/{}", own.points(), own.games()),
        (_, Some(theirs)) => format!("{}/{}", theirs.games() as f64 - theirs.points(), theirs.games()),
        _ => "-".to_owned(),
    };
    let names = || ranked.iter().map(|engine| engine.name.as_str());
    let row =
        |name: &str| [name.to_owned()].into_iter().chain(names().map(|other| cell(name, other))).collect();
    table(["Points against"].into_iter().chain(names()).map(str::to_owned).collect(), names().map(row))
}

fn endings(summary: &Scoreboard) -> String {
    let row = |label: String, counts: [u64; 3]| {
        [label].into_iter().chain(counts.map(|count| count.to_string())).collect()
    };
    let mut totals = [0; 3];
    let mut rows: Vec<Row> = Vec::new();
    for count in &summary.endings {
        let label = match count.ending {
            EndedBy::Rules | EndedBy::Repetition => count.reason.clone(),
            EndedBy::Adjudication => format!("adjudicated: {}", count.reason),
            EndedBy::Forfeit => format!("forfeit: {}", count.reason),
        };
        let counts = [count.attackers, count.defenders, count.draws];
        totals.iter_mut().zip(counts).for_each(|(total, count)| *total += count);
        rows.push(row(label, counts));
    }
    rows.push(row("all".to_owned(), totals));
    table(["Ending", "Attackers won", "Defenders won", "Drawn"].map(str::to_owned).into(), rows)
}

fn head_to_head(pairing: &Performance, summary: &Scoreboard) -> String {
    let mut text =
        format!("Pairs in which {} took 0, 0.5, 1, 1.5 and 2 points: {:?}\n", pairing.name, pairing.pairs);
    if let Some(state) = summary.sprt {
        let decision = match state.decision {
            Some(Decision::H0) => "H0 accepted",
            Some(Decision::H1) => "H1 accepted",
            None => "undecided",
        };
        _ = writeln!(
            text,
            "SPRT [{}, {}]: LLR {:.2} ({:.2}, {:.2}), {decision}",
            state.test.elo0, state.test.elo1, state.llr, state.lower, state.upper
        );
    }
    text
}

fn share(tally: Tally) -> Option<f64> {
    (tally.games() > 0).then(|| tally.points() / tally.games() as f64)
}

fn percentage(tally: Tally) -> String {
    share(tally).map_or("?".to_owned(), |share| format!("{:.1}%", 100.0 * share))
}

/// The first column is set to the left and the others to the right.
fn table(heading: Row, rows: impl IntoIterator<Item = Row>) -> String {
    let rows: Vec<_> = [heading].into_iter().chain(rows).collect();
    prose::table(&rows, |column| column > 0).join("\n") + "\n"
}
