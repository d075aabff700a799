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
//!
//! | To | Use |
//! |---|---|
//! | Draw a board | [`Rules::squares`], [`Game::pieces`], [`Game::last_captures`], [`Game::escapes`], or [`Game::svg`] |
//! | Explain the rules | [`Rules::explanation`] |
//! | Play a weaker opponent | [`Engine::set_level`] |
//! | Stop a search | [`Signals`] from another thread, or [`Engine::search_until`] on its own |
//! | Use a network of your own | [`Network`] |
//! | Read and write games | `records` |
//! | Find a game's mistakes, or analyse many positions | [`review`] |
//! | Speak the protocol without a process | [`uci`] |
//!
//! # Features
//!
//! | Feature | Default | Adds |
//! |---|---|---|
//! | `networks` | Yes | The built-in networks. Without them, see [`Network::supply_built_in`]. |
//! | `records` | Yes | The module `records` |
//! | `cli` | Yes | The `hnefi` program, and both of the above |
//!
//! Without `cli` the crate also builds for `wasm32-unknown-unknown`. There it searches on the caller's thread
//! alone, and reads the clock through `wasm-bindgen`.

// Some crate-private items serve only the program. The build that has it finds those that nothing uses.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports, unused_macros))]

#[cfg(feature = "cli")]
mod app;
mod board;
mod cpu;
mod engine;
mod eval;
mod frames;
#[cfg(all(any(test, fuzzing), feature = "cli"))]
pub mod fuzzing;
mod notation;
#[cfg(feature = "records")]
pub mod records;
pub mod review;
mod rules;
mod search;
mod sync;
pub mod uci;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use app::cli::{run as run_command_line, run_as as run_command_line_as};
pub use board::{Move, Piece, Side, Square};
pub use engine::{Engine, EngineError, Evaluation, Level, ParseLevelError};
pub use eval::{Network, NetworkError};
pub use frames::FrameError;
pub use notation::{Arrow, FenError, ParseMoveError, ParseSquareError, RulesError, Section};
pub use rules::{Call, Game, MoveError, Outcome, PerftError, Reason, Rules, SetupError, SquareKind};
pub use search::{Clock, Limits, Line, Report, Score, Signals};

/// Tests the README's example.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
