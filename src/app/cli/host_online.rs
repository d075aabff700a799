//! `hnefi host hnefatafl-org`.

use std::env::{self, VarError};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, value_parser};

use super::values::{duration, side_parser};
use crate::app::files;
use crate::app::protocol::hnefatafl_org::{
    self, Account, MAX_SECONDS, OnlinePlan, Server, Source, Terms, VERSION_ID,
};
use crate::app::protocol::{Bot, Journal};
use crate::board::Side;
use crate::rules::Rules;

const PASSWORD_VARIABLE: &str = "HNEFI_PASSWORD";

/// Be a bot on a hnefatafl.org server
///
/// It finishes the account's games, then offers new ones to whoever comes, or with --accept takes other players'
/// offers. The password is read from the variable HNEFI_PASSWORD or from a file. The server's protocol sends it
/// unencrypted. The board is copenhagen, unless --variant names copenhagen-13.
#[derive(Debug, Args)]
pub(super) struct Online {
    /// The server's name or address, with :PORT if that is not 49152
    server: String,
    /// The account's name
    #[arg(long)]
    name: String,
    /// A file that holds the password
    #[arg(long, value_name = "FILE")]
    password_file: Option<PathBuf>,
    /// Create the account first
    #[arg(long)]
    create_account: bool,
    /// The version of the protocol that the server asks for
    #[arg(long, value_name = "ID", default_value = VERSION_ID, value_parser = version_id)]
    version_id: String,
    /// Ping a server that is silent for this long, and reconnect if it stays so
    #[arg(long, value_name = "SECONDS", default_value = "15", value_parser = duration)]
    timeout: Duration,
    /// Play this game, which someone else offers, and offer none
    #[arg(long, value_name = "GAME", conflicts_with_all = ["games", "side", "time", "increment", "rated"])]
    join: Option<u64>,
    /// Take other players' offers that agree with --side, --rated and --variant, and offer none
    #[arg(long, conflicts_with_all = ["join", "time", "increment"])]
    accept: bool,
    /// With --join or --accept, give up on an offer whose maker has not agreed after this long
    #[arg(long, value_name = "SECONDS", default_value = "300", value_parser = duration)]
    wait: Duration,
    /// How many new games to play [default: no end]
    #[arg(long, value_name = "N")]
    games: Option<u32>,
    /// The side to play in them [default: either]
    #[arg(long, value_parser = side_parser(["attackers", "defenders"]))]
    side: Option<Side>,
    /// Each side's time in the games that it offers
    #[arg(long, value_name = "SECONDS", default_value_t = 900, value_parser = value_parser!(u32).range(1..=i64::from(MAX_SECONDS)))]
    time: u32,
    /// What each move adds to it
    #[arg(long, value_name = "SECONDS", default_value_t = 10, value_parser = value_parser!(u32).range(..=i64::from(MAX_SECONDS)))]
    increment: u32,
    /// Play rated games instead of unrated ones
    #[arg(long)]
    rated: bool,
}

impl Online {
    pub(super) fn run(self, rules: &Rules, bot: Bot, journal: &Journal) -> Result<()> {
        let account = Account::new(&self.name, &self.password()?, self.create_account)?;
        let size = hnefatafl_org::board_size(rules).context("--variant")?;
        let (source, games) = match self.join {
            Some(id) => (Source::Join(id), Some(1)),
            None if self.accept => (Source::Accept, self.games),
            None => (Source::Offer { seconds: self.time, increment_seconds: self.increment }, self.games),
        };
        let plan = OnlinePlan {
            source,
            terms: Terms { side: self.side, size, is_rated: self.rated },
            games,
            wait: self.wait,
        };
        let server = Server { address: self.server, version_id: self.version_id, patience: self.timeout };
        hnefatafl_org::play(&server, &account, plan, bot, journal)
    }

    fn password(&self) -> Result<String> {
        if let Some(path) = &self.password_file {
            return files::read_utf8(path, 1);
        }
        // The variable's own error would quote its value.
        match env::var(PASSWORD_VARIABLE) {
            Ok(password) => Ok(password),
            Err(VarError::NotUnicode(_)) => bail!("{PASSWORD_VARIABLE} is not UTF-8 text"),
            Err(VarError::NotPresent) => {
                bail!("there is no password: set {PASSWORD_VARIABLE}, or give --password-file")
            }
        }
    }
}

fn version_id(text: &str) -> Result<String> {
    ensure!(!text.is_empty() && text.bytes().all(|byte| byte.is_ascii_graphic()), "it must be one word");
    Ok(text.to_owned())
}
