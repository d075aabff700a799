//! `hnefi match`: plays a match, or reports on stored ones.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::process;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use indicatif::ProgressBar;

use super::match_arguments::Match;
use super::match_arrangement::{Arrangement, TWO_ENGINES, or_refuse};
use super::{Common, match_tables, print, progress};
use crate::app::arena::{
    self, Affinity, Book, Controls, Existing, GameResult, Openings, PgnFile, Progress, ResultsLine, Runner,
    Scoreboard, Standings, Store,
};
use crate::app::protocol::Log;

const MAX_BOOK_WARNINGS: usize = 5;

impl Match {
    pub(super) fn run(&self, common: &Common) -> Result<()> {
        if self.report.is_empty() {
            return play(Arrangement::new(self, common)?, self.existing(), common.json);
        }
        let sprt = or_refuse(self.sprt());
        let (terms, summary) = arena::merge(&self.report, sprt)?;
        ensure!(
            common.variant.is_none() || common.rules()?.is_same_game(&terms.parse_rules()?),
            "these games were played under other rules than --variant names"
        );
        ensure!(sprt.is_none() || summary.pairings.len() == 1, "{TWO_ENGINES}");
        print_summary(&summary, common.json)
    }
}

fn play(arrangement: Arrangement, existing: Existing, json: bool) -> Result<()> {
    let rounds = arrangement.rounds();
    let Arrangement { rules, terms, plan, openings } = arrangement;
    let (sprt, concurrency) = (plan.sprt, plan.concurrency.get().into());
    if let Openings::File(book) = &openings {
        warn_of_book(book, rounds);
    }
    let affinity = plan.cores.as_ref().map(|cores| Affinity::new(cores, &terms.engines, concurrency));
    let affinity = affinity.transpose().context("--affinity")?;
    let controls = Arc::new(Controls::new(plan.log.as_deref().map(Log::open).transpose()?));
    stop_on_ctrl_c(Arc::clone(&controls))?;
    let runner = Runner { terms: &terms, rules: &rules, controls: &controls, rounds, concurrency, affinity };
    runner.check_engines()?;
    let (mut store, mut standings, progress) = match &plan.out {
        Some(directory) => {
            let (store, standings, progress) = Store::open(directory, &terms, &plan, existing)?;
            if !store.knows_files {
                warn(
                    "these results do not say what the engines' files held, so a change in one goes unnoticed",
                );
            }
            (Some(store), standings, progress)
        }
        None => (None, Standings::new(&terms), Progress::default()),
    };
    let mut pgn = plan.pgnout.as_deref().map(PgnFile::open).transpose()?;
    if json {
        print(&ResultsLine::Match(&terms).to_json())?;
    }

    let mut summary = standings.summary(sprt);
    let total = summary.games + runner.games_left(&progress) as u64;
    let is_over = |summary: &Scoreboard| summary.games == total || summary.is_final();
    let mut outcome = Ok(());
    if !is_over(&summary) {
        let bar =
            progress::bar("games", summary.games, (sprt.is_none() || plan.games.is_some()).then_some(total));
        outcome = runner.run(openings, &progress, |result, mut record| {
            if let Some(store) = &mut store {
                store.add(&result, &mut record)?;
            }
            if let Some(pgn) = &mut pgn {
                pgn.add(&record)?;
            }
            standings.add(&result);
            summary = standings.summary(sprt);
            show_game(&result, &summary, &bar, json)?;
            Ok(if summary.is_final() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        });
    }
    // The games that were finished are shown however the run ended.
    let printed = print_summary(&summary, json);
    let hint = match (store, existing) {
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

/// A second Ctrl-C ends a run that is held up, as by a long screening or a blocked output. The results and
/// the engines' tethers are made to bear that.
fn stop_on_ctrl_c(controls: Arc<Controls>) -> Result<()> {
    let mut is_second = false;
    let handler = move || {
        if is_second {
            process::exit(1);
        }
        is_second = true;
        controls.stop();
    };
    ctrlc::set_handler(handler).context("cannot listen for Ctrl-C")
}

fn show_game(result: &GameResult, summary: &Scoreboard, bar: &ProgressBar, json: bool) -> Result<()> {
    if !bar.is_hidden() {
        bar.set_message(match_tables::render(summary));
        bar.inc(1);
    }
    if json {
        bar.suspend(|| print(&ResultsLine::Game(result).to_json()))
    } else if let Some(forfeit) = result.forfeit() {
        bar.suspend(|| print(&format!("Game {}, {}: {forfeit}\n", result.number, result.reason)))
    } else {
        Ok(())
    }
}

fn print_summary(summary: &Scoreboard, json: bool) -> Result<()> {
    if !json {
        return print(&match_tables::render(summary));
    }
    match_tables::caveats(summary).iter().for_each(|caveat| warn(caveat));
    print(&ResultsLine::Summary(summary).to_json())
}

fn warn_of_book(book: &Book, rounds: u32) {
    let (shown, others) = book.warnings.split_at(book.warnings.len().min(MAX_BOOK_WARNINGS));
    shown.iter().for_each(|warning| warn(&format!("openings, {warning}")));
    if !others.is_empty() {
        warn(&format!("openings: and {} more", others.len()));
    }
    if book.len() < rounds as usize {
        warn(&format!("the openings repeat after {} games of a pairing", 2 * book.len()));
    }
}

fn warn(message: &str) {
    _ = writeln!(io::stderr(), "warning: {message}");
}
