//! An analysis as a web page that needs nothing else, not even a script.
//!
//! Each position has a radio button and a frame, which the style sheet shows while the button is checked. So the
//! arrow keys step through a game, and any label for a button leads to its position.

use std::fmt::Write;

use super::Analysis;
use crate::app::html::{self, escape};
use crate::board::{Move, Side};
use crate::notation::prose::capitalised;
use crate::notation::svg;
use crate::notation::{Arrow, dashed};
use crate::records::tags::START_COMMENT;
use crate::review::{Stage, VERSION, Verdict, users_lines, wording};
use crate::rules::Game;
use crate::search::Line;

/// All that comes before the first analysis.
pub(crate) fn page_start() -> String {
    html::start("analysis", VERSION.into(), &[include_str!("style.css"), svg::STYLE].concat())
}

impl Analysis {
    /// Any number of these may stand between [`page_start`] and [`html::END`].
    pub(crate) fn to_html(&self) -> String {
        let (heading, graph) = (self.heading(), self.graph());
        let rules = self.record.game.rules();
        let squares = layer(rules.size(), &svg::squares(rules));
        let (mut plies, mut captures) = (String::new(), Vec::new());
        self.review.replay(|stage, game| {
            let pieces = layer(rules.size(), &svg::pieces(game, &captures, &arrows(stage)));
            plies += &self.ply(stage, game, &pieces);
            captures = stage.departure.and_then(|played| game.captures(played.step).ok()).unwrap_or_default();
        });
        format!(
            "<section>\n{heading}<div class=\"viewer\">\n{squares}\n{graph}\n\
             <div class=\"moves\" role=\"radiogroup\" aria-label=\"Moves\">\n{plies}</div>\n</div>\n</section>\n"
        )
    }

    fn heading(&self) -> String {
        let particulars =
            [self.particulars(), capitalised(&self.rules())].map(|text| escape(&text)).join("<br>");
        let particulars = format!("<p class=\"particulars\">{particulars}</p>\n");
        let Some(summaries) = self.review.summaries() else {
            return format!("<h2>Position {}</h2>\n{particulars}", self.origin.number);
        };
        let names = Side::ALL.map(|side| self.player(side));
        let players = match names.map(|name| escape(name.unwrap_or("?"))) {
            _ if names == [None; 2] => String::new(),
            [attackers, defenders] => format!(": {attackers} attacks, {defenders} defends"),
        };
        let summaries = summaries
            .map(|(side, summary)| format!("<p><b>{}:</b> {summary}</p>\n", capitalised(&side.to_string())));
        format!("<h2>Game {}{players}</h2>\n{particulars}{}", self.origin.number, summaries.concat())
    }

    /// The attackers' chance as a dark area, under a label for each position.
    fn graph(&self) -> String {
        let (mut outline, mut labels) = (String::new(), String::new());
        let height = |stage: Stage<'_>| 100.0 * stage.appraisal.chance_for(Side::Defenders);
        let heights: Vec<_> = self.review.stages().map(height).collect();
        for (index, (stage, height)) in self.review.stages().zip(&heights).enumerate() {
            _ = write!(outline, "L{index}.5 {height:.1}");
            let (id, class, name) = (self.id(stage.ply), class_of(stage), name_of(stage));
            let chance = wording::percent(stage.appraisal.chance_for(Side::Attackers));
            _ = write!(
                labels,
                r#"<label for="{id}" class="{class}" style="--height:{height:.1}%" title="{name}: {chance}"></label>"#
            );
        }
        let (width, first, last) = (heights.len(), heights[0], heights[heights.len() - 1]);
        format!(
            "<div class=\"graph\"><svg viewBox=\"0 0 {width} 100\" preserveAspectRatio=\"none\" role=\"img\" \
             aria-label=\"The attackers' winning chance\"><path d=\"M0 100V{first:.1}{outline}L{width} {last:.1}V100z\"/>\
             <line x2=\"{width}\" y1=\"50\" y2=\"50\"/></svg>{labels}</div>"
        )
    }

    /// An entry in the list of moves, and the frame that goes with it.
    fn ply(&self, stage: Stage<'_>, game: &Game, pieces: &str) -> String {
        let plies = self.review.scope().plies(&self.record.game);
        let (first, last, ply) = (*plies.start(), *plies.end(), stage.ply);
        let (id, group, class, name) = (self.id(ply), self.origin.number, class_of(stage), name_of(stage));
        let state = if ply == first { " checked autofocus" } else { "" };
        let cursor = 100.0 * ((ply - first) as f64 + 0.5) / self.review.appraisals().len() as f64;
        let steps = [
            ("First", first),
            ("&larr; Back", ply.saturating_sub(1).max(first)),
            ("Next &rarr;", (ply + 1).min(last)),
            ("Last", last),
        ];
        let steps =
            steps.map(|(name, ply)| format!(r#"<label for="{}">{name}</label>"#, self.id(ply))).concat();
        let (details, half) =
            (self.details(stage, game), if stage.place.is_reply() { "reply" } else { "lead" });
        format!(
            r#"<div class="{half}"><input type="radio" name="game{group}" id="{id}"{state}><label for="{id}" class="{class}">{name}</label>
<div class="frame">{pieces}
<div class="cursor" style="--place:{cursor:.2}%"></div><div class="steps">{steps}</div>
<div class="details">{details}</div></div></div>
"#
        )
    }

    fn details(&self, stage: Stage<'_>, game: &Game) -> String {
        let Stage { ply, appraisal, arrival, .. } = stage;
        let mut html = String::new();
        if let Some((judgement, before)) = arrival.filter(|(judgement, _)| judgement.is_faulted()) {
            let (class, name, fault) = (class_of(stage), name_of(stage), judgement.fault());
            let better = moves(&before.lines[0]);
            _ = write!(
                html,
                r#"<p class="{class}"><b>{name}</b> {fault}</p><p class="better">Better was {better}</p>"#
            );
        }
        _ = write!(html, "<p><b>{}</b></p>", capitalised(&wording::state(appraisal)));
        if !appraisal.lines.is_empty() {
            html += "<table><tr><th colspan=\"2\">Attackers</th><th>Best line</th></tr>";
            for line in &appraisal.lines {
                let (score, chance) = (wording::score(appraisal, line), wording::chance(appraisal, line));
                let moves = moves(line);
                _ = write!(
                    html,
                    r#"<tr><td>{score}</td><td>{chance}</td><td class="best">{moves}</td></tr>"#
                );
            }
            html += "</table>";
        }
        let comment = match ply.checked_sub(1) {
            Some(index) => self.record.notes.get(index).map(|note| note.comment.as_str()),
            None => self.record.tag(START_COMMENT),
        };
        let comment = escape(&users_lines(comment.unwrap_or("")).collect::<Vec<_>>().join("\n"));
        format!(r#"{html}<p class="comment">{comment}</p><p class="fen">{}</p>"#, game.fen())
    }

    fn id(&self, ply: usize) -> String {
        format!("game{}-{ply}", self.origin.number)
    }
}

fn layer(size: u8, content: &str) -> String {
    format!(
        r#"<svg class="board hnefi-board" viewBox="{}" aria-hidden="true">{content}</svg>"#,
        svg::view_box(size)
    )
}

/// The better move if the last was at fault, and over it the best moves.
fn arrows(Stage { appraisal, arrival, .. }: Stage<'_>) -> Vec<(Move, Arrow)> {
    let faulted = arrival.filter(|(judgement, _)| judgement.is_faulted());
    let better = faulted.map(|(_, before)| (before.lines[0].moves[0], Arrow::Better));
    let best = appraisal.lines.iter().enumerate().rev();
    let best = best.map(|(rank, line)| (line.moves[0], if rank == 0 { Arrow::Best } else { Arrow::Lesser }));
    better.into_iter().chain(best).collect()
}

/// A position is named for the move that led to it.
fn name_of(Stage { place, arrival, .. }: Stage<'_>) -> String {
    let Some((judgement, _)) = arrival else { return "Start".to_owned() };
    format!("{place} {}{}", dashed(judgement.step), judgement.mark())
}

/// A span keeps a move from breaking at its hyphen.
fn moves(line: &Line) -> String {
    format!("<span>{}</span>", wording::moves(line).replace(' ', "</span> <span>"))
}

fn class_of(stage: Stage<'_>) -> &'static str {
    let fault = stage.arrival.map(|(judgement, _)| judgement).filter(|judgement| judgement.is_faulted());
    fault.map_or("sound", |judgement| judgement.verdict.map_or("missed-win", Verdict::name))
}
