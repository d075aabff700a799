//! Works out which match to play, from the command line or from a directory that is to be resumed.

use std::env;
use std::fs;
use std::num::NonZeroU16;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::match_arguments::{MAX_CONCURRENCY, Match};
use super::{Common, refuse};
use crate::app::arena::{
    self, Book, BookChoice, Contestant, MAX_GAMES, MatchPlan, Openings, Recipe, Source, Terms, Tournament,
};
use crate::app::files::Shard;
use crate::rules::Rules;

const DEFAULT_GAMES: u32 = 100;
pub(super) const TWO_ENGINES: &str = "an SPRT compares exactly two engines";

pub(super) struct Arrangement {
    pub rules: Rules,
    pub terms: Terms,
    pub plan: MatchPlan,
    pub openings: Openings,
}

impl Arrangement {
    pub(super) fn new(arguments: &Match, common: &Common) -> Result<Self> {
        let typed = or_refuse(typed_plan(arguments));
        let mut arrangement = match &arguments.out {
            Some(out) if arguments.engines.0.is_empty() => Self::recalled(arguments, common, out, typed)?,
            _ => Self::typed(arguments, common, typed)?,
        };
        or_refuse(arrangement.check());
        arrangement.terms.engines.iter_mut().for_each(Contestant::note_files);
        Ok(arrangement)
    }

    /// Of the whole match, not of this shard.
    pub(super) fn rounds(&self) -> u32 {
        self.plan.games.unwrap_or(if self.plan.sprt.is_some() { MAX_GAMES } else { DEFAULT_GAMES }) / 2
    }

    fn typed(arguments: &Match, common: &Common, plan: MatchPlan) -> Result<Self> {
        let (rules, adjudication) = (common.rules()?, arguments.adjudication());
        let engines = arguments.engines.0.clone();
        // Before the book, whose moves the wrong rules would make illegal.
        or_refuse(check_rules(&engines, &rules));
        let openings = openings(plan.book.as_ref(), arguments.recipe(), &rules, adjudication.max_plies)?;
        let terms = Terms {
            rules: rules.to_string(),
            format: if arguments.gauntlet { Tournament::Gauntlet } else { Tournament::RoundRobin },
            engines,
            openings: openings.source(),
            adjudication,
            shard: arguments.shard.unwrap_or(Shard::WHOLE),
        };
        Ok(Self { rules, terms, plan, openings })
    }

    /// What is typed takes the place of what is stored. The store then refuses a change of terms.
    fn recalled(arguments: &Match, common: &Common, out: &Path, typed: MatchPlan) -> Result<Self> {
        let (stored, stored_plan) = arena::recall(out)?;
        let mut plan = match stored_plan {
            Some(stored_plan) => carry_on(arguments, out, stored_plan, typed)?,
            None if typed.games.is_some() || typed.sprt.is_some() => typed,
            None => refuse("these results do not say how long the match is: add --games or --sprt"),
        };
        let rules = if common.variant.is_some() { common.rules()? } else { stored.parse_rules()? };
        check_rules(&stored.engines, &rules)?;
        let recipe = match stored.openings {
            Source::Generated(recipe) => recipe,
            Source::File { .. } if plan.book.is_some() => arguments.recipe(),
            Source::File { .. } => refuse("these results do not say where the openings are: add --openings"),
        };
        let (seed, plies) = (arguments.seed, arguments.opening_plies);
        let recipe =
            Recipe { seed: seed.unwrap_or(recipe.seed), plies: plies.unwrap_or(recipe.plies), ..recipe };
        if let Some(book) = &mut plan.book {
            (book.seed, book.plies) = (seed.or(book.seed), plies.or(book.plies));
        }
        let openings = openings(plan.book.as_ref(), recipe, &rules, stored.adjudication.max_plies)?;
        let terms = Terms { rules: rules.to_string(), openings: openings.source(), ..stored };
        Ok(Self { rules, terms, plan, openings })
    }

    fn check(&self) -> Result<()> {
        let Self { terms, plan, .. } = self;
        ensure!(plan.sprt.is_none() || terms.engines.len() == 2, TWO_ENGINES);
        ensure!(
            plan.sprt.is_none() || terms.shard == Shard::WHOLE,
            "a shard cannot run an SPRT; give --sprt to --report"
        );
        ensure!(plan.concurrency.get() <= MAX_CONCURRENCY, "at most {MAX_CONCURRENCY} games run at once");
        ensure!(
            self.rounds().saturating_mul(terms.games_per_round()) <= MAX_GAMES,
            "a match has at most {MAX_GAMES} games over all its pairings"
        );
        Ok(())
    }
}

pub(super) fn or_refuse<T>(usage: Result<T>) -> T {
    usage.unwrap_or_else(|error| refuse(&format!("{error:#}")))
}

fn check_rules(engines: &[Contestant], rules: &Rules) -> Result<()> {
    engines.iter().try_for_each(|engine| engine.check_rules(rules))
}

fn typed_plan(arguments: &Match) -> Result<MatchPlan> {
    Ok(MatchPlan {
        id: None,
        games: arguments.games()?,
        sprt: arguments.sprt()?,
        concurrency: arguments.concurrency.and_then(NonZeroU16::new).unwrap_or(NonZeroU16::MIN),
        cores: arguments.affinity.clone().map(|cores| cores.unwrap_or_default().0),
        book: arguments.book()?,
        pgnout: arguments.pgnout()?,
        log: arguments.log.clone(),
        out: arguments.out.clone(),
        working_directory: env::current_dir().ok(),
    })
}

/// The stored plan with what is typed now. Unless the match has been moved, this goes back to where it was run,
/// since its relative paths start there.
fn carry_on(arguments: &Match, out: &Path, stored: MatchPlan, mut typed: MatchPlan) -> Result<MatchPlan> {
    let is_home = |directory: &&PathBuf| {
        let old_out = stored.out.as_ref().and_then(|old| fs::canonicalize(directory.join(old)).ok());
        old_out.is_some() && old_out == fs::canonicalize(out).ok()
    };
    if let Some(home) = stored.working_directory.as_ref().filter(is_home)
        && typed.working_directory.as_ref() != Some(home)
    {
        let book = typed.book.as_mut().map(|book| &mut book.path);
        for path in [book, typed.pgnout.as_mut(), typed.log.as_mut()].into_iter().flatten() {
            *path = path::absolute(&path)?;
        }
        env::set_current_dir(home).with_context(|| format!("cannot go back to {home:?}"))?;
        (typed.working_directory, typed.out) = (Some(home.clone()), stored.out);
    }
    let book = match (typed.book, stored.book) {
        (Some(new), Some(old)) => {
            Some(BookChoice { seed: new.seed.or(old.seed), plies: new.plies.or(old.plies), ..new })
        }
        (new, old) => new.or(old),
    };
    Ok(MatchPlan {
        games: typed.games.or(stored.games),
        sprt: typed.sprt.or(stored.sprt),
        concurrency: if arguments.concurrency.is_some() { typed.concurrency } else { stored.concurrency },
        cores: typed.cores.or(stored.cores),
        book,
        pgnout: typed.pgnout.or(stored.pgnout),
        log: typed.log.or(stored.log),
        ..typed
    })
}

fn openings(book: Option<&BookChoice>, recipe: Recipe, rules: &Rules, max_plies: u32) -> Result<Openings> {
    match book {
        Some(choice) => Ok(Openings::File(Book::read(choice, rules, max_plies)?)),
        None if recipe.plies >= max_plies => refuse("--opening-plies must be less than --max-plies"),
        None => Ok(Openings::generated(rules, recipe, max_plies)),
    }
}
