//! Plays the games of a match, several at once.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Mutex, PoisonError};
use std::thread;

use anyhow::Result;

use super::affinity::Affinity;
use super::court::Court;
use super::openings::{Opening, Openings, Screen};
use super::players::{self, Controls};
use super::results::GameResult;
use super::schedule::{Progress, games_of};
use super::terms::Terms;
use crate::board::Side;
use crate::records::Record;
use crate::rules::Rules;

type Finished = Result<(GameResult, Record)>;

pub(crate) struct Runner<'a> {
    pub terms: &'a Terms,
    pub rules: &'a Rules,
    pub controls: &'a Controls,
    /// Of the whole match, not of this shard.
    pub rounds: u32,
    pub concurrency: usize,
    pub affinity: Option<Affinity>,
}

/// The pairs that no court has taken yet, and their openings.
struct Deck<Pairs> {
    pairs: Pairs,
    openings: Openings,
}

impl Runner<'_> {
    /// Starts each engine once, so that one that cannot start is found before anything is written.
    pub(crate) fn check_engines(&self) -> Result<()> {
        let start =
            |contestant| players::start(contestant, self.rules, Side::Defenders, self.controls, 0).map(drop);
        self.terms.engines.iter().try_for_each(start)
    }

    /// The number of games that are still to be played.
    pub(crate) fn games_left(&self, progress: &Progress) -> usize {
        self.pairs_left(progress).flat_map(games_of).filter(|&game| !progress.has(game)).count()
    }

    /// Plays until no game is left, the match is stopped, or `receive` breaks off or fails. It gets each
    /// game as it finishes, on the calling thread.
    pub(crate) fn run(
        &self,
        openings: Openings,
        progress: &Progress,
        mut receive: impl FnMut(GameResult, Record) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let deck = &Mutex::new(Deck { pairs: self.pairs_left(progress), openings });
        // Bounded, so that a slow disk holds up the courts and does not fill the memory.
        let (sender, finished) = mpsc::sync_channel(self.concurrency);
        thread::scope(|scope| {
            let outcome = (|| {
                for number in 1..=self.concurrency {
                    let sender = sender.clone();
                    thread::Builder::new().spawn_scoped(scope, move || {
                        // Stopping cuts an engine's start short, which is no fault of the engine's.
                        if let Err(error) = self.serve(number, deck, progress, &sender)
                            && !self.controls.is_stopped()
                        {
                            _ = sender.send(Err(error));
                        }
                    })?;
                }
                drop(sender);
                for game in finished {
                    let (result, record) = game?;
                    if receive(result, record)?.is_break() {
                        break;
                    }
                    self.controls.check_log()?;
                }
                Ok(())
            })();
            self.controls.stop();
            outcome
        })
    }

    fn pairs_left(&self, progress: &Progress) -> impl Iterator<Item = u32> + Send {
        let schedule = self.terms.schedule();
        let pairs = 0..self.rounds * schedule.pairings().len() as u32;
        pairs
            .filter(move |&pair| self.terms.shard.holds(schedule.round_of(pair).into()))
            .filter(|&pair| !games_of(pair).into_iter().all(|game| progress.has(game)))
    }

    /// One court's work: a pair at a time.
    fn serve(
        &self,
        number: usize,
        deck: &Mutex<Deck<impl Iterator<Item = u32>>>,
        progress: &Progress,
        sender: &SyncSender<Finished>,
    ) -> Result<()> {
        if let Some(affinity) = &self.affinity {
            affinity.pin(number)?;
        }
        let mut court = Court::new(number, self.terms, self.rules, self.controls);
        let mut screen = Screen::new(&self.terms.openings, self.terms.adjudication.max_plies)?;
        while let Some((pair, candidates)) = self.deal(deck)? {
            let opening = match progress.opening_of(pair) {
                Some(opening) => opening.clone(),
                None => screen.choose(candidates, self.rules)?,
            };
            for game in games_of(pair).into_iter().filter(|&game| !progress.has(game)) {
                let finished = court.play(game, &opening)?;
                if finished.is_none_or(|finished| sender.send(Ok(finished)).is_err()) {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn deal(&self, deck: &Mutex<Deck<impl Iterator<Item = u32>>>) -> Result<Option<(u32, Vec<Opening>)>> {
        let mut deck = deck.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(pair) = deck.pairs.next() else { return Ok(None) };
        Ok(Some((pair, deck.openings.candidates(self.terms.schedule().round_of(pair))?)))
    }
}
