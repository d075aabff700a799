use anyhow::Result;
use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::{Cli, Common, print, refuse};

/// Write a script that completes hnefi's arguments in a shell
#[derive(Debug, Args)]
pub(super) struct Completions {
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub(super) fn run(self, common: &Common) -> Result<()> {
        if common.json {
            refuse("a completion script has no JSON form");
        }
        // The generator panics if it cannot write, so it is given memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "hnefi", &mut script);
        print(&String::from_utf8_lossy(&script))
    }
}
