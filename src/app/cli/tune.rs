use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, ensure};
use clap::Args;

use crate::app::train::games;
use crate::app::train::tune::{Samples, weights_source};
use crate::eval::Term;

/// Fit the hand-written evaluation's weights to self-play, and print them as Rust
#[derive(Debug, Args)]
pub(super) struct Tune {
    /// Files that `train play` wrote
    #[arg(required = true, value_name = "GAMES")]
    files: Vec<PathBuf>,
    /// Leave a term out, to see what the error gains
    #[arg(long, value_name = "TERM", value_delimiter = ',')]
    without: Vec<String>,
}

impl Tune {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let mut samples = Samples::default();
        for name in &self.without {
            let term = Term::ALL.iter().find(|term| format!("{term:?}") == *name);
            samples.left_out.push(*term.with_context(|| format!("there is no term {name:?}"))?);
        }
        games::read_all(&self.files, |_, rules, game| samples.add(rules, game))?;
        ensure!(samples.len() > 0, "the games hold no quiet position");
        let (weights, error) = samples.fit();
        writeln!(io::stderr(), "{} positions, mean squared error {error:.6}", samples.len())?;
        Ok(write!(io::stdout(), "{}", weights_source(&weights))?)
    }
}
