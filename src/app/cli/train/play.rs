use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, value_parser};
use serde_json::json;

use super::games_choice::GamesChoice;
use super::{Common, NODES, conclude};
use crate::app::cli::progress::LongJob;
use crate::app::files::Shard;
use crate::app::train::{SelfPlay, Totals};

/// Write games of self-play to a file; the same command again goes on where it stopped
#[derive(Debug, Args)]
pub(super) struct Play {
    /// The file of games
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// How many games to play, over all shards
    #[arg(long, default_value_t = 10_000)]
    games: u32,
    /// About how many nodes a move gets
    #[arg(long, default_value_t = 1500, value_parser = value_parser!(u64).range(NODES))]
    nodes: u64,
    #[command(flatten)]
    choice: GamesChoice,
    /// Make no random move after the opening, as `train calibrate` needs
    #[arg(long)]
    no_random_moves: bool,
    /// Another seed gives other games
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Play only the Ith of N equal parts of the games
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
}

impl Play {
    pub(super) fn run(self, common: &Common) -> Result<()> {
        let ((rules, evaluation), shard) =
            (self.choice.network.with_rules(common, None)?, self.shard.unwrap_or(Shard::WHOLE));
        let (starts, random_moves) = (self.choice.read_starts(&rules)?, !self.no_random_moves);
        let self_play = SelfPlay {
            rules,
            is_varied: self.choice.vary,
            evaluation,
            starts,
            nodes: self.nodes,
            random_moves,
            seed: self.seed,
            shard,
        };
        let mut bar = None;
        let totals = self_play.fill(&self.out, self.games, |totals| {
            let total = || (0..self.games).filter(|&number| shard.holds(number.into())).count() as u64;
            bar.get_or_insert_with(|| LongJob::new("games", totals.games, total()))
                .show(totals.games, String::new());
            Ok(())
        })?;
        drop(bar);
        Ok(conclude(common, in_words(&totals), "self-play", json!(totals))?)
    }
}

pub(super) fn in_words(&Totals { games, positions, attacker_wins, defender_wins, draws }: &Totals) -> String {
    format!(
        "{games} games, {positions} positions: attackers {attacker_wins}, defenders {defender_wins}, drawn {draws}"
    )
}
