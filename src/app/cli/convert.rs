//! `hnefi convert`: rewrites game records.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};

use super::destination::Destination;
use super::inputs::{Inputs, Reporter, tell};
use super::{Common, refuse};
use crate::records::{RecordFormat, RulesBasis};

/// Rewrite game records in another format
///
/// It reads OpenTafl's records, PGN, CSV, pasted lists of moves and its own output, and tells them apart by their
/// content. The rules of records that name none are inferred from the whole file, unless --variant gives them.
#[derive(Debug, Args)]
pub(super) struct Convert {
    /// The records; none, or -, for standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The format to write
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Option<ConvertFormat>,
    /// Write each game to a numbered file of its own in this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum ConvertFormat {
    /// OpenTafl's game records
    Otg,
    /// As on hnefatafl.org and playtafl.org
    Pgn,
    /// JSON Lines, a game a line
    Json,
    /// Every position, one a line
    Fen,
}

impl Convert {
    pub(super) fn run(self, common: &Common) -> Result<()> {
        let (format, extension) = match common.format(self.to, ConvertFormat::Json) {
            Some(ConvertFormat::Otg) => (RecordFormat::Otg, "otg"),
            Some(ConvertFormat::Pgn) => (RecordFormat::Pgn, "pgn"),
            Some(ConvertFormat::Json) => (RecordFormat::Json, "json"),
            Some(ConvertFormat::Fen) => (RecordFormat::Fen, "fen"),
            None => refuse("name the format to write: --to otg, pgn, json or fen"),
        };
        let inputs = Inputs::new(&self.files, common, true)?;
        let destination = Destination::new(self.out.as_deref(), extension)?;
        let (mut reporter, mut noted_file) = (Reporter::default(), None);
        for (number, found) in inputs.read() {
            if let Some((file, entry)) = reporter.screen(found) {
                let is_guess = matches!(entry.basis, RulesBasis::Inferred(_) | RulesBasis::Assumed(_));
                if is_guess && noted_file.replace(file.clone()).as_ref() != Some(&file) {
                    tell(&format!("note: {file}: the rules are {}\n", entry.rules_note()));
                }
                destination.write(number, &entry.record.write(format))?;
            }
        }
        reporter.finish()
    }
}
