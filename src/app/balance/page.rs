//! A study as a web page: one chart of all its subjects, and a table for each.

use std::fmt::Write;

use super::{Figures, Subject, Trend};
use crate::app::html::{self, escape};

/// The plot's size, within a margin for the labels.
const WIDTH: f64 = 600.0;
const HEIGHT: f64 = 300.0;
/// The style sheet has this many.
const COLOURS: usize = 6;

pub(super) fn write(subjects: &[Subject], version: u64) -> String {
    let sections: String =
        subjects.iter().enumerate().map(|(index, subject)| section(index, subject)).collect();
    format!(
        "{}<h1>Is the game fair?</h1>\n<p>The attackers' share of the points when the engine plays itself, with 95% \
         intervals. A drawn or a dead game gives each side half.</p>\n{}{sections}{}",
        html::start("balance", version, include_str!("style.css")),
        chart(subjects),
        html::END
    )
}

/// Each point has its subject's number, so that colour is not the only sign.
fn chart(subjects: &[Subject]) -> String {
    let strengths: Vec<_> = subjects[0].figures.iter().map(|figures| figures.nodes).collect();
    let across = |step: usize| WIDTH * (step as f64 + 0.5) / strengths.len() as f64;
    let down = |share: f64| HEIGHT * (1.0 - share);
    let mut svg = String::new();
    for percent in [0, 25, 50, 75, 100] {
        let (y, class) = (down(f64::from(percent) / 100.0), if percent == 50 { "even" } else { "grid" });
        _ = write!(
            svg,
            r#"<path class="{class}" d="M0 {y}H{WIDTH}"/><text x="-24" y="{y}">{percent}%</text>"#
        );
    }
    for (step, nodes) in strengths.iter().enumerate() {
        _ = write!(svg, r#"<text x="{:.1}" y="{}">{nodes} nodes</text>"#, across(step), HEIGHT + 20.0);
    }
    for (index, subject) in subjects.iter().enumerate() {
        // The subjects stand side by side, or their intervals would hide each other.
        let shift =
            0.5 * WIDTH / strengths.len() as f64 * ((index as f64 + 0.5) / subjects.len() as f64 - 0.5);
        let (mut line, mut marks) = (String::new(), String::new());
        for (step, Figures { points, .. }) in subject.figures.iter().enumerate() {
            let (x, [y, low, high]) =
                (across(step) + shift, [points.share, points.low, points.high].map(down));
            _ = write!(line, "{x:.1},{y:.1} ");
            _ = write!(
                marks,
                r#"<path d="M{x:.1} {low:.1}V{high:.1}"/><circle cx="{x:.1}" cy="{y:.1}" r="8"><title>{}: {points}</title></circle><text x="{x:.1}" y="{y:.1}">{}</text>"#,
                escape(&subject.label),
                index + 1
            );
        }
        _ = write!(svg, r#"<g class="subject{}"><polyline points="{line}"/>{marks}</g>"#, index % COLOURS);
    }
    format!(
        "<svg viewBox=\"-48 -14 {} {}\" role=\"img\" aria-label=\"The attackers' share of the points at each strength\">{svg}</svg>\n",
        WIDTH + 52.0,
        HEIGHT + 46.0
    )
}

fn section(index: usize, Subject { label, rules, evaluation, figures }: &Subject) -> String {
    let Some(trend) = Trend::of(figures) else { return String::new() };
    let row = |figures: &Figures| {
        let Figures { nodes, games, attackers, defenders, drawn, dead, median_plies, .. } = figures;
        format!(
            "<tr><td>{nodes}<td>{games}<td>{attackers}<td>{defenders}<td>{drawn}<td>{dead}<td>{median_plies}<td>{}\n",
            escape(&figures.endings_in_words())
        )
    };
    format!(
        "<h2><span class=\"subject{}\">{}</span> {}</h2>\n<p>{trend} It is played with {}.</p>\n<div><table>\n<tr><th>Nodes\
         <th>Games<th>Attackers<th>Defenders<th>Drawn<th>Dead<th>Plies<th>Endings\n{}</table></div>\n<p class=\"rules\">{}</p>\n",
        index % COLOURS,
        index + 1,
        escape(label),
        escape(&evaluation.description(rules)),
        figures.iter().map(row).collect::<String>(),
        escape(&rules.to_string()),
    )
}
