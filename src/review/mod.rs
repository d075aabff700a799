//! Finding the mistakes in a game, and analysing many positions. `docs/analysis.md` gives the method.
//!
//! A [`Review`] has an [`Appraisal`] of each position, and judges each move by those on either side of it. It is
//! made at once by [`Review::of`], a position at a time by a [`Reviewer`], or on many threads by [`Workers`].
//!
//! ```
//! use hnefi::review::Review;
//! use hnefi::{Engine, Game, Limits};
//!
//! let mut game = Game::from_fen(&"brandubh".parse()?, "7/7/7/k6/a6/7/1a5 a")?;
//! game.play("b1c1".parse()?)?;
//! let review = Review::of(&game, &mut Engine::new(), &Limits::default().depth(3))?;
//! assert_eq!(review.appraisals()[1].proven_winner(), Some(hnefi::Side::Defenders));
//! assert_eq!(review.judgements()[0].step, game.moves()[0]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "records")]
mod annotation;
mod appraisal;
mod judgement;
mod positions;
mod reviewer;
mod stages;
pub(crate) mod wording;
mod workers;

#[cfg(feature = "records")]
pub(crate) use annotation::users_lines;
pub use appraisal::Appraisal;
pub use judgement::{Judgement, Summary, Verdict};
pub use positions::Scope;
pub use reviewer::Reviewer;
pub use stages::Review;
pub(crate) use stages::Stage;
pub use workers::{Pending, Workers};

/// Of the comments in an annotated record, and of the program's JSON and page.
pub(crate) const VERSION: u32 = 1;
