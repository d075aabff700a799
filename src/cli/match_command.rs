//! `hnefi match`: plays a match, or reports on stored ones.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::process;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use indicatif::ProgressBar;

use super::match_arguments::Match;
use super::{Common, match_tables, print, progress, refuse};
use crate::arena::{
    self, Book, Existing, Format, GameResult, Line, MAX_GAMES, Openings, Progress, Runner, Session, Sprt,
    Standings, Store, Summary, Terms,
};
use crate::files::Shard;
use crate::protocol::Log;
use crate::rules::Rules;

const DEFAULT_GAMES: u32 = 100;
const TWO_ENGINES: &str = "an SPRT compares exactly two engines";

impl Match {
    pub(super) fn run(&self, common: &Common) -> Result<()> {
        let sprt = self.sprt.map(|bounds| Sprt::new(bounds, self.alpha, self.beta));
        let sprt = sprt.transpose().unwrap_or_else(|error| refuse(&error.to_string()));
        if self.report.is_empty() {
            return play(self, &common.rules()?, sprt, common.json);
        }
        let (terms, standings) = arena::merge(&self.report)?;
        ensure!(
            common.variant.is_none() || common.rules()?.is_same_game(&terms.rules.parse()?),
            "these games were played under other rules than --variant names"
        );
        let summary = standings.summary(sprt);
        ensure!(sprt.is_none() || summary.pairings.len() == 1, "{TWO_ENGINES}");
        print_summary(&summary, common.json)
    }
}

fn play(arguments: &Match, rules: &Rules, sprt: Option<Sprt>, json: bool) -> Result<()> {
    if sprt.is_some() && arguments.engines.0.len() != 2 {
        refuse(TWO_ENGINES);
    }
    let (openings, terms, rounds) = plan(arguments, rules)?;
    let session = Arc::new(Session::new(arguments.log.as_deref().map(Log::open).transpose()?));
    stop_on_ctrl_c(Arc::clone(&session))?;
    let runner =
        Runner { terms: &terms, rules, session: &session, rounds, concurrency: arguments.concurrency.into() };
    runner.check_engines()?;
    let (mut store, mut standings, progress) = match &arguments.out {
        Some(directory) => {
            let (store, standings, progress) = Store::open(directory, &terms, arguments.existing())?;
            (Some(store), standings, progress)
        }
        None => (None, Standings::new(&terms), Progress::default()),
    };
    if json {
        print(&Line::Match(&terms).to_json())?;
    }

    let mut summary = standings.summary(sprt);
    let total = summary.games + runner.games_left(&progress) as u64;
    let is_over = |summary: &Summary| summary.games == total || summary.is_decided();
    let mut outcome = Ok(());
    if !is_over(&summary) {
        let bar = progress::bar(
            "games",
            summary.games,
            (sprt.is_none() || arguments.games.is_some()).then_some(total),
        );
        outcome = runner.run(openings, &progress, |result, record| {
            if let Some(store) = &mut store {
                store.add(&result, &record)?;
            }
            standings.add(&result);
            summary = standings.summary(sprt);
            show_game(&result, &summary, &bar, json)?;
            Ok(if summary.is_decided() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        });
    }
    // The games that were finished are shown however the run ended.
    let printed = print_summary(&summary, json);
    let hint = match (store, arguments.existing()) {
        (None, _) => "",
        (_, Existing::Overwrite) => "; the same command with --resume in place of --overwrite goes on",
        _ => "; the same command with --resume goes on",
    };
    match outcome.and(printed) {
        // As text, so that not even a closed output lets an unfinished match pass for a success.
        Err(error) => bail!("{error:#}{hint}"),
        Ok(()) if is_over(&summary) => Ok(()),
        Ok(()) => bail!("interrupted after {} games{hint}", summary.games),
    }
}

/// The openings, the terms and the number of rounds.
fn plan(arguments: &Match, rules: &Rules) -> Result<(Openings, Terms, u32)> {
    let games = arguments.games.unwrap_or(if arguments.sprt.is_some() { MAX_GAMES } else { DEFAULT_GAMES });
    let rounds = games / 2;
    let (recipe, adjudication) = (arguments.recipe(), arguments.adjudication());
    let max_plies = adjudication.max_plies;
    let openings = match &arguments.openings {
        None if recipe.plies >= max_plies => refuse("--opening-plies must be less than --max-plies"),
        None => Openings::generated(rules, recipe, max_plies),
        Some(path) => {
            let mut book = Book::read(path, rules, max_plies)?;
            if let Some(seed) = arguments.seed {
                book.shuffle(seed);
            }
            if book.len() < rounds as usize {
                let enough = 2 * book.len();
                _ = writeln!(io::stderr(), "warning: the openings repeat after {enough} games of a pairing");
            }
            Openings::File(book)
        }
    };
    let terms = Terms {
        rules: rules.to_string(),
        format: if arguments.gauntlet { Format::Gauntlet } else { Format::RoundRobin },
        engines: arguments.engines.0.clone(),
        openings: openings.source(),
        adjudication,
        shard: arguments.shard.unwrap_or(Shard::WHOLE),
    };
    if rounds.saturating_mul(terms.games_per_round()) > MAX_GAMES {
        refuse(&format!("a match has at most {MAX_GAMES} games over all its pairings"));
    }
    Ok((openings, terms, rounds))
}

/// A second Ctrl-C ends a run that is held up, as by a long screening or a blocked output. The results and
/// the engines' tethers are made to bear that.
fn stop_on_ctrl_c(session: Arc<Session>) -> Result<()> {
    let mut is_second = false;
    let handler = move || {
        if is_second {
            process::exit(1);
        }
        is_second = true;
        session.stop();
    };
    ctrlc::set_handler(handler).context("cannot listen for Ctrl-C")
}

fn show_game(result: &GameResult, summary: &Summary, bar: &ProgressBar, json: bool) -> Result<()> {
    if !bar.is_hidden() {
        bar.set_message(match_tables::render(summary));
        bar.inc(1);
    }
    if json {
        bar.suspend(|| print(&Line::Game(result).to_json()))
    } else if let Some(forfeit) = result.forfeit() {
        bar.suspend(|| print(&format!("Game {}, {}: {forfeit}\n", result.number, result.reason)))
    } else {
        Ok(())
    }
}

fn print_summary(summary: &Summary, json: bool) -> Result<()> {
    print(&if json { Line::Summary(summary).to_json() } else { match_tables::render(summary) })
}
