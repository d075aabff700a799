//! An engine for Hnefatafl and the other tafl games.
//!
//! [`Rules`] says what is played. A [`Game`] holds the moves and referees them, and an [`Engine`] searches its
//! position within some [`Limits`] and gives a [`Report`].
//!
//! ```
//! use hnefi::{Engine, Game, Limits};
//!
//! let (mut game, mut engine) = (Game::new(&"brandubh".parse()?), Engine::new());
//! while let Some(step) = engine.search(&game, &Limits::default().nodes(500)).best_move() {
//!     game.play(step)?;
//! }
//! assert!(game.outcome().is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod app;
mod board;
mod cpu;
mod engine;
mod eval;
mod frames;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod notation;
mod records;
mod rules;
mod search;

#[doc(hidden)]
pub use app::cli::run as run_command_line;
pub use board::{Move, Piece, Side, Square};
pub use engine::{Engine, EngineError, Level, ParseLevelError};
pub use notation::{FenError, ParseMoveError, ParseSquareError, RulesError};
pub use rules::{Call, Game, MoveError, Outcome, Reason, Rules};
pub use search::{Clock, Limits, Line, Report, Score, Signals};

/// Tests the README's example.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
