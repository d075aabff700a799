use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, value_parser};
use serde_json::json;

use super::inputs::tell;
use super::network_choice::NetworkChoice;
use super::progress::LongJob;
use super::threads::Threads;
use super::{Common, print};
use crate::app::arena::MAX_PLIES;
use crate::app::balance::{Figures, Share, Study, StudyPlan, Subject, Trend};
use crate::app::files::json_line;
use crate::notation::Excerpt;
use crate::rules::Rules;

const MAX_SUBJECTS: usize = 64;
/// Longer rules are called by their number.
const MAX_LABEL: usize = 40;

/// Find out whether rules are fair: play each set against itself at rising strengths
#[derive(Debug, Args)]
pub(super) struct Balance {
    /// Presets or rules strings, each as one argument, to compare side by side
    #[arg(value_name = "NAME|RULES", conflicts_with = "variant", num_args = 0..=MAX_SUBJECTS)]
    rules: Vec<String>,
    /// The games for each rule set at each strength
    #[arg(long, default_value_t = 200, value_parser = value_parser!(u32).range(1..=100_000))]
    games: u32,
    /// The strengths, as nodes for each move
    #[arg(long, value_name = "N,...", value_delimiter = ',', default_value = "1000,10000,100000", value_parser = value_parser!(u64).range(100..=1_000_000_000))]
    nodes: Vec<u64>,
    /// A game of this length is dead [default: 400, and more above 11x11]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_PLIES)))]
    max_plies: Option<u32>,
    /// Another seed gives other openings
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Keep the games in DIR/balance.json and a page in DIR/balance.html; no game that is there is played again
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    network: NetworkChoice,
    #[command(flatten)]
    threads: Threads,
}

impl Balance {
    pub(super) fn run(mut self, common: &Common) -> Result<()> {
        self.nodes.sort_unstable();
        self.nodes.dedup();
        let plan = StudyPlan { games: self.games as usize, max_plies: self.max_plies, seed: self.seed };
        let mut study = Study::open(self.subjects(common)?, plan, self.out.as_deref())?;
        let width = study
            .subjects
            .iter()
            .map(|subject| subject.label.chars().count())
            .fold("Rules".len(), usize::max);
        if !common.json {
            print(&row(
                width,
                ["Rules", "Nodes", "Games", "Attackers", "Defenders", "Drawn", "Dead", "Plies"]
                    .map(String::from),
            ))?;
        }
        // Every rule set has its weakest play first, so that a first answer comes soon.
        for &nodes in &self.nodes {
            for index in 0..study.subjects.len() {
                let message = format!("of {} at {nodes} nodes", study.subjects[index].label);
                let mut bar = None;
                let show = |done: usize| {
                    let bar =
                        bar.get_or_insert_with(|| LongJob::new("games", done as u64, self.games.into()));
                    bar.show(done as u64, message.clone());
                };
                self.threads.install(|| study.measure(index, nodes, show))?;
                drop(bar);
                print(&latest_figures(&study.subjects[index], width, common.json))?;
            }
        }
        study.subjects.iter().try_for_each(|subject| print(&self.conclusion(subject, common.json)))
    }

    fn subjects(&self, common: &Common) -> Result<Vec<Subject>> {
        let subject = |label: String, rules: Rules| {
            let evaluation = self.network.evaluation(Some(&rules))?;
            if evaluation.network_for(&rules).is_none() {
                tell(&format!(
                    "warning: {label} is played with only the hand-written formula, which says less of good play\n"
                ));
            }
            Ok(Subject { label, rules, evaluation, figures: Vec::new() })
        };
        let read = |(number, text): (usize, &String)| {
            let rules = text.parse().with_context(|| Excerpt::of(text))?;
            let label = text.split_whitespace().collect::<Vec<_>>().join(" ");
            subject(if label.chars().count() <= MAX_LABEL { label } else { format!("rules {number}") }, rules)
        };
        let default = [common.variant.clone().unwrap_or_else(|| Rules::default().name_or_string())];
        (1..).zip(if self.rules.is_empty() { &default[..] } else { &self.rules }).map(read).collect()
    }

    fn conclusion(&self, Subject { label, rules, evaluation, figures }: &Subject, as_json: bool) -> String {
        let (Some(trend), Some(strongest)) = (Trend::of(figures), figures.last()) else {
            return String::new();
        };
        if as_json {
            let [leader, gainer] = [trend.leader, trend.gainer].map(|side| side.map(|side| side.to_string()));
            let fields = json!({
                "type": "trend", "name": label, "rules": rules.to_string(), "leader": leader, "gainer": gainer,
                "evaluation": evaluation.description(rules),
            });
            return json_line(&fields) + "\n";
        }
        let few = if strongest.games < self.games as usize {
            "  These rules have no more sound openings than games above.\n"
        } else {
            ""
        };
        format!(
            "\n{label}, with {}\n  {trend}\n  Endings at {} nodes: {}.\n{few}",
            evaluation.description(rules),
            strongest.nodes,
            strongest.endings_in_words()
        )
    }
}

fn latest_figures(
    Subject { label, rules, evaluation, figures }: &Subject,
    width: usize,
    as_json: bool,
) -> String {
    let Some(figures @ Figures { nodes, games, attackers, defenders, drawn, dead, median_plies, .. }) =
        figures.last()
    else {
        return String::new();
    };
    if as_json {
        let mut fields = json!(figures);
        (fields["type"], fields["name"], fields["rules"]) =
            ("balance".into(), json!(label), rules.to_string().into());
        fields["has_network"] = evaluation.network_for(rules).is_some().into();
        return json_line(&fields) + "\n";
    }
    let [attackers, defenders, drawn, dead] = [attackers, defenders, drawn, dead].map(Share::to_string);
    row(
        width,
        [
            label.clone(),
            nodes.to_string(),
            games.to_string(),
            attackers,
            defenders,
            drawn,
            dead,
            median_plies.to_string(),
        ],
    )
}

/// The rows come one at a time, so the columns have fixed widths.
fn row(width: usize, [label, nodes, games, attackers, defenders, drawn, dead, plies]: [String; 8]) -> String {
    format!(
        "{label:<width$}  {nodes:>7}  {games:>5}  {attackers:>13}  {defenders:>13}  {drawn:>13}  {dead:>13}  {plies:>5}\n"
    )
}
