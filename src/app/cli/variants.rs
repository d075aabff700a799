use std::io::{self, Write};

use clap::Args;
use serde_json::json;

use super::Common;
use crate::app::files::json_line;
use crate::engine::Evaluation;
use crate::rules::{Game, PRESETS, Rules};

/// List the presets, or explain one rule set in plain words
#[derive(Debug, Args)]
pub(super) struct Variants {
    /// The preset or rules string to explain
    #[arg(value_name = "NAME|RULES", conflicts_with = "variant")]
    rules: Vec<String>,
}

impl Variants {
    pub(super) fn run(self, common: &Common) -> anyhow::Result<()> {
        let mut stdout = io::stdout().lock();
        if !self.rules.is_empty() {
            explain(&mut stdout, &self.rules.join(" ").parse()?, common.json)?;
        } else if common.variant.is_some() {
            explain(&mut stdout, &common.rules()?, common.json)?;
        } else {
            list(&mut stdout, common.json)?;
        }
        Ok(())
    }
}

fn list(out: &mut impl Write, as_json: bool) -> io::Result<()> {
    for preset in PRESETS {
        let (name, summary, rules) = (preset.name, preset.summary, preset.load());
        let size = rules.size();
        if as_json {
            writeln!(
                out,
                "{}",
                json_line(
                    &json!({ "name": name, "size": size, "summary": summary, "rules": rules.to_string() })
                )
            )?;
        } else {
            writeln!(out, "{name:<15} {:<6} {summary}", format!("{size}x{size}"))?;
        }
    }
    Ok(())
}

fn explain(out: &mut impl Write, rules: &Rules, as_json: bool) -> io::Result<()> {
    let (start, explanation) = (Game::new(rules), rules.explanation_text());
    let evaluation = Evaluation::BuiltIn.description(rules);
    if as_json {
        let (name, size) = (&rules.spec().name, rules.size());
        let object = json_line(&json!({
            "name": name, "size": size, "rules": rules.to_string(), "fen": start.fen(), "explanation": explanation,
            "evaluation": evaluation,
        }));
        return writeln!(out, "{object}");
    }
    writeln!(
        out,
        "{}\n\n{}\n\nEvaluation: {evaluation}\nRules string: {rules}",
        start.diagram().trim_end(),
        explanation.trim_end()
    )
}
