//! Where games start.

mod book;
mod generator;
mod screen;

use anyhow::{Context, Result, ensure};
use rand::Rng;
use rand::rngs::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};

pub(crate) use book::{Book, BookChoice};
use generator::Generator;
pub(crate) use generator::Recipe;
pub(super) use screen::Screen;

use crate::board::Move;
use crate::rules::{Game, Rules};

/// A first position and some moves from it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Opening {
    /// `None` for the rules' own start.
    fen: Option<String>,
    /// Separated by spaces.
    moves: String,
}

impl Opening {
    fn new(fen: Option<String>, moves: &[Move]) -> Self {
        Self { fen, moves: moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ") }
    }

    pub(super) fn plies(&self) -> usize {
        self.moves.split_whitespace().count()
    }

    /// The game that the engines take over.
    pub(super) fn game(&self, rules: &Rules) -> Result<Game> {
        let mut game = match &self.fen {
            Some(fen) => Game::from_fen(rules, fen)?,
            None => Game::new(rules),
        };
        for word in self.moves.split_whitespace() {
            let step: Move = word.parse()?;
            game.play(step).with_context(|| format!("{step} cannot be played"))?;
        }
        ensure!(game.outcome().is_none(), "the game is already over");
        Ok(game)
    }
}

/// Tells one supply of openings from another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "source", rename_all = "lowercase")]
pub(crate) enum Source {
    Generated(Recipe),
    /// The digest is of the openings in playing order, so it survives moving or reformatting the file.
    File {
        count: usize,
        digest: String,
    },
}

/// A supply of openings, one for each round.
pub(crate) enum Openings {
    Generated(Box<Generator>),
    File(Book),
}

impl Openings {
    /// Each is shorter than `max_plies`.
    pub(crate) fn generated(rules: &Rules, recipe: Recipe, max_plies: u32) -> Self {
        Self::Generated(Box::new(Generator::new(rules, recipe, max_plies)))
    }

    pub(crate) fn source(&self) -> Source {
        match self {
            Self::Generated(generator) => Source::Generated(generator.recipe()),
            Self::File(book) => Source::File { count: book.len(), digest: book.digest() },
        }
    }

    /// The candidates for a round's opening, of which there is at least one. Rounds must come in order.
    pub(super) fn candidates(&mut self, round: u32) -> Result<Vec<Opening>> {
        match self {
            Self::Generated(generator) => generator.candidates(round),
            Self::File(book) => Ok(vec![book.opening(round).clone()]),
        }
    }
}

fn random_move(random: &mut Xoshiro256PlusPlus, mut moves: Vec<Move>) -> Option<Move> {
    // The order in which moves are generated is free to change; a seed's openings are not.
    moves.sort_unstable();
    moves.get(pick(random, moves.len().max(1))).copied()
}

/// A number below `count`. Across versions of `rand` the raw stream is fixed, but its ranges are not.
fn pick(random: &mut Xoshiro256PlusPlus, count: usize) -> usize {
    (random.next_u64() % count as u64) as usize
}
