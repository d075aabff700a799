use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use clap::builder::PossibleValue;
use clap::{Args, ValueEnum, value_parser};
use etcetera::BaseStrategy;

use super::network_choice::NetworkChoice;
use super::{Common, game_at};
use crate::app::play::{Console, Contest, Humans, Opponent, Saves, Sitting, offer};
use crate::engine::{Level, MAX_THREADS};

const MAX_MOVE_MILLISECONDS: u64 = 3_600_000;

/// Play a game in the terminal, against the engine or another person
#[derive(Debug, Args)]
pub(super) struct Play {
    /// The side that you play; both is for two people
    #[arg(long, default_value = "defenders", ignore_case = true)]
    side: Humans,
    /// How well the engine plays: easy, medium, hard or max
    #[arg(long, default_value_t = Level::Easy)]
    level: Level,
    /// Make a level below max answer the same moves in the same way; with 0 its games vary
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// The position to begin from [default: the start]
    #[arg(long)]
    fen: Option<String>,
    /// Begin a new game without offering an unfinished one
    #[arg(long)]
    new: bool,
    /// The engine's milliseconds for each move at level max
    #[arg(long, value_name = "MS", default_value_t = 2000, value_parser = value_parser!(u64).range(1..=MAX_MOVE_MILLISECONDS))]
    movetime: u64,
    /// The engine's threads at level max
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u16).range(1..=MAX_THREADS as i64))]
    threads: u16,
    #[command(flatten)]
    network: NetworkChoice,
    /// Where games are saved [default: hnefi/games in your data folder]
    #[arg(long, value_name = "DIR")]
    saves: Option<PathBuf>,
}

impl Play {
    pub(super) fn run(self, common: &Common) -> anyhow::Result<()> {
        let (rules, evaluation) = self.network.with_rules(common, None)?;
        let fresh = Contest {
            game: game_at(&rules, self.fen.as_deref())?,
            humans: self.side,
            level: self.level,
            seed: Some(self.seed).filter(|&seed| seed != 0),
            is_resigned: false,
        };
        let opponent = Opponent::new(Duration::from_millis(self.movetime), self.threads.into(), evaluation)
            .context("--threads")?;
        let saves = Saves::new(self.saves.map_or_else(default_saves, Ok)?);
        let screen: Box<dyn Write> =
            if common.json { Box::new(anstream::stderr()) } else { Box::new(anstream::stdout()) };
        let mut console = Console::new(screen).context("cannot use the terminal")?;

        let chosen = if self.new { Some((fresh, None)) } else { offer(&saves, fresh, &mut console)? };
        let Some(chosen) = chosen else { return Ok(()) };
        let contest = Sitting::new(chosen, opponent, console, saves).run()?;
        if common.json {
            writeln!(io::stdout(), "{}", contest.to_json()?)?;
        }
        Ok(())
    }
}

impl ValueEnum for Humans {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Attackers, Self::Defenders, Self::Both]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(match self {
            Self::Attackers => "attackers",
            Self::Defenders => "defenders",
            Self::Both => "both",
        }))
    }
}

fn default_saves() -> anyhow::Result<PathBuf> {
    let folders = etcetera::choose_base_strategy().context("give --saves, as there is no data folder")?;
    Ok(folders.data_dir().join("hnefi").join("games"))
}
