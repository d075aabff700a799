use std::ops::ControlFlow;

use anyhow::Result;
use clap::Args;

use super::match_arguments::Match;
use super::match_arrangement::Arrangement;
use super::progress::LongJob;
use super::{Common, print, refuse};
use crate::app::arena::{Controls, Openings, Progress, Recipe, Runner, Source, Winner};
use crate::app::train::spsa::Spsa;
use crate::search::TUNABLES;

/// Tune the search's numbers by games between two engines of this build, and print them. It takes the flags of `match`
#[derive(Debug, Args)]
pub(super) struct Tuning {
    #[command(flatten)]
    arguments: Match,
}

impl Tuning {
    pub(super) fn run(self, common: &Common) -> Result<()> {
        let arrangement = Arrangement::new(&self.arguments, common)?;
        let (&Source::Generated(recipe), [first, _], None) =
            (&arrangement.terms.openings, &arrangement.terms.engines[..], &arrangement.plan.out)
        else {
            refuse("tuning takes two engines, and neither --openings nor --out")
        };
        let concurrency = arrangement.plan.concurrency.get();
        let (mut spsa, trials) = (Spsa::new(), arrangement.rounds().div_ceil(concurrency.into()));
        let mut bar = LongJob::new("trials", 0, trials.into());
        for number in 0..trials {
            let (trial, mut terms) = (spsa.trial(recipe.seed, number.into()), arrangement.terms.clone());
            for (engine, values) in terms.engines.iter_mut().zip(&trial.values) {
                TUNABLES
                    .iter()
                    .zip(values)
                    .for_each(|(tunable, value)| engine.add_option(tunable.name, value));
            }
            let recipe = Recipe { seed: recipe.seed.wrapping_add(number.into()), ..recipe };
            let openings = Openings::generated(&arrangement.rules, recipe, terms.adjudication.max_plies);
            let (rules, controls, mut lead) = (&arrangement.rules, &Controls::new(None), 0);
            let (rounds, concurrency) = (concurrency.into(), concurrency.into());
            let runner = Runner { terms: &terms, rules, controls, rounds, concurrency, affinity: None };
            runner.run(openings, &Progress::default(), |result, _| {
                let has_won = |name: &str| if name == first.name { 1 } else { -1 };
                lead += match result.winner {
                    Winner::Attackers => has_won(&result.attackers),
                    Winner::Defenders => has_won(&result.defenders),
                    Winner::Draw => 0,
                };
                Ok(ControlFlow::Continue(()))
            })?;
            spsa.learn(&trial, lead, f64::from(number) / f64::from(trials));
            let values: Vec<_> = spsa.values().map(|(_, value)| value.to_string()).collect();
            bar.show((number + 1).into(), values.join(" "));
        }
        drop(bar);
        print(&spsa.values().map(|(name, value)| format!("{name} = {value}\n")).collect::<String>())
    }
}
