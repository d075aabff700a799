//! What is legal and who has won.
//!
//! A [`Spec`] states a rule set. It is compiled once into [`Masks`], so that the code which moves a
//! [`Position`] tests bits and not rules. A [`Game`] adds the history, and hides the bitboard's width.

mod captures;
mod chains;
mod children;
mod endings;
mod finishes;
mod game;
mod jumps;
mod legality;
mod masks;
mod mobility;
mod movegen;
mod outcome;
mod paths;
mod perft;
mod position;
mod presets;
mod rule_set;
#[cfg(test)]
pub(crate) mod samples;
mod scene;
mod setup;
mod shieldwall;
#[cfg(test)]
mod shortcut_tests;
mod spec;
mod square_kind;
mod squares;
mod switches;
mod threats;
mod timeline;
mod trail;

pub use game::Game;
pub(crate) use game::{AnyTimeline, with_timeline};
pub use legality::MoveError;
pub(crate) use masks::Masks;
pub(crate) use mobility::Mobility;
pub(crate) use outcome::winner_word;
pub use outcome::{Call, Outcome, Reason};
pub use perft::PerftError;
pub(crate) use perft::{LeafMode, MAX_PERFT_DEPTH, Tally};
pub(crate) use position::Position;
pub(crate) use presets::{PRESETS, Preset};
pub use rule_set::Rules;
pub(crate) use rule_set::{AnyMasks, with_masks};
pub(crate) use setup::Setup;
pub use setup::SetupError;
pub(crate) use spec::{
    Chains, Escape, Jump, KingArms, KingStrength, Repetition, RoleSet, Shieldwalls, Spec, SpecError, Terrain,
};
pub use square_kind::SquareKind;
pub(crate) use switches::Switches;
pub(crate) use timeline::{FastMap, Timeline};
pub(crate) use trail::Trail;
