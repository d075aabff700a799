//! Counts games as they come.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Pentanomial;
use super::elo::Elo;
use super::repeats::{Evidence, Identity, Supply};
use super::sprt::{Sprt, SprtState};
use crate::app::arena::results::{EndedBy, GameResult, Gaps, Winner};
use crate::app::arena::schedule::{Schedule, pair_of};
use crate::app::arena::terms::Terms;
use crate::rules::FastMap;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Tally {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

/// An engine's results against one opponent, or against all.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Performance {
    pub name: String,
    /// `None` for all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opponent: Option<String>,
    pub total: Tally,
    pub as_attackers: Tally,
    pub as_defenders: Tally,
    /// The losses that were forfeits.
    pub forfeits: u64,
    /// Without repeats.
    pub pairs: Pentanomial,
    pub elo: Elo,
}

/// How many games ended for one reason, by who won them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct EndingCount {
    pub ending: EndedBy,
    pub reason: String,
    pub attackers: u64,
    pub defenders: u64,
    pub draws: u64,
}

/// The standings at one moment, with every figure worked out.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Scoreboard {
    /// A preset's name, or a rules string.
    pub rules: String,
    pub games: u64,
    /// The pairs that are left out of every estimate, for having a game that was counted before.
    pub repeated_pairs: u64,
    pub only_repeats_left: bool,
    pub engines: Vec<Performance>,
    /// Each from the view of the engine that is listed first.
    pub pairings: Vec<Performance>,
    pub endings: Vec<EndingCount>,
    pub sprt: Option<SprtState>,
    #[serde(flatten)]
    pub gaps: Gaps,
}

#[derive(Debug)]
pub(crate) struct Standings {
    rules: String,
    schedule: Schedule,
    engines: Vec<Performance>,
    pairings: Vec<Performance>,
    /// From the attackers' view.
    endings: BTreeMap<(EndedBy, String), Tally>,
    /// By series and pair: the only game so far, and the half points that the pairing's first engine has from it.
    unpaired: FastMap<(usize, u32), (Identity, usize)>,
    evidence: Evidence,
    repeated_pairs: u64,
    supply: Option<Supply>,
}

impl Tally {
    pub(crate) fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    pub(crate) fn points(self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    fn add(&mut self, half_points: usize) {
        *[&mut self.losses, &mut self.draws, &mut self.wins][half_points] += 1;
    }
}

impl Performance {
    fn add(&mut self, attacked: bool, half_points: usize, pair_half_points: Option<usize>, ending: EndedBy) {
        self.total.add(half_points);
        if attacked { &mut self.as_attackers } else { &mut self.as_defenders }.add(half_points);
        self.forfeits += u64::from(ending == EndedBy::Forfeit && half_points == 0);
        if let Some(half_points) = pair_half_points {
            self.pairs[half_points] += 1;
            self.elo = Elo::of(&self.pairs);
        }
    }
}

impl Scoreboard {
    /// Whether more games would add nothing: a test has ended, or they would all be repeats.
    pub(crate) fn is_final(&self) -> bool {
        self.only_repeats_left || self.sprt.is_some_and(|state| state.decision.is_some())
    }
}

impl Standings {
    pub(crate) fn new(terms: &Terms) -> Self {
        let schedule = terms.schedule();
        let name = |engine: usize| terms.engines[engine].name.clone();
        let performance =
            |engine, opponent| Performance { name: name(engine), opponent, ..Performance::default() };
        Self {
            engines: (0..terms.engines.len()).map(|engine| performance(engine, None)).collect(),
            pairings: schedule
                .pairings()
                .iter()
                .map(|&[one, other]| performance(one, Some(name(other))))
                .collect(),
            rules: terms.parse_rules().map_or_else(|_| terms.rules.clone(), |rules| rules.name_or_string()),
            schedule,
            endings: BTreeMap::new(),
            unpaired: FastMap::default(),
            evidence: Evidence::default(),
            repeated_pairs: 0,
            supply: Supply::new(terms),
        }
    }

    pub(crate) fn add(&mut self, game: &GameResult) {
        self.add_to_series(0, game);
    }

    /// Games pair up only within a series.
    pub(crate) fn add_to_series(&mut self, series: usize, game: &GameResult) {
        let attackers_share = match game.winner {
            Winner::Attackers => 2,
            Winner::Draw => 1,
            Winner::Defenders => 0,
        };
        self.endings.entry((game.ending, game.reason.clone())).or_default().add(attackers_share);
        let pairing = self.schedule.pairing_of(game.number);
        let [first, second] = self.schedule.pairings()[pairing];
        let attacked = self.schedule.seating(game.number)[0] == first;
        let share = if attacked { attackers_share } else { 2 - attackers_share };
        let pair_share = self.pair_up(series, game, share);
        self.pairings[pairing].add(attacked, share, pair_share, game.ending);
        self.engines[first].add(attacked, share, pair_share, game.ending);
        self.engines[second].add(!attacked, 2 - share, pair_share.map(|share| 4 - share), game.ending);
    }

    /// The half points of the pair that this game completes, if that pair counts.
    fn pair_up(&mut self, series: usize, game: &GameResult, share: usize) -> Option<usize> {
        let (pair, identity) = (pair_of(game.number), Identity::of(game));
        let Some((earlier, earlier_share)) = self.unpaired.remove(&(series, pair)) else {
            self.unpaired.insert((series, pair), (identity, share));
            return None;
        };
        let is_new = self.evidence.admit([earlier, identity]);
        self.repeated_pairs += u64::from(!is_new);
        match &mut self.supply {
            Some(supply) if series == 0 => {
                supply.add(self.schedule.pairing_of(game.number), self.schedule.round_of(pair), is_new)
            }
            // Runs from several supplies have no one book to use up.
            supply => *supply = None,
        }
        is_new.then_some(earlier_share + share)
    }

    /// A test is of the first pairing.
    pub(crate) fn summary(&self, sprt: Option<Sprt>) -> Scoreboard {
        let endings = self.endings.iter().map(|((ending, reason), tally)| EndingCount {
            ending: *ending,
            reason: reason.clone(),
            attackers: tally.wins,
            defenders: tally.losses,
            draws: tally.draws,
        });
        Scoreboard {
            rules: self.rules.clone(),
            games: self.endings.values().map(|tally| tally.games()).sum(),
            repeated_pairs: self.repeated_pairs,
            only_repeats_left: self.supply.as_ref().is_some_and(Supply::is_used_up),
            engines: self.engines.clone(),
            pairings: self.pairings.clone(),
            endings: endings.collect(),
            sprt: sprt.map(|test| test.state(&self.pairings[0].pairs)),
            gaps: Gaps::default(),
        }
    }
}
