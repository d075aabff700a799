use std::fmt;
use std::sync::Arc;

use super::{Masks, Spec, SpecError, Switches};
use crate::board::{Bitboard, Medium, Narrow, Special, Wide};

/// A rule set: one of the presets, or any that a rules string describes. Cheap to clone.
///
/// It is read with [`str::parse`], and [`Display`](fmt::Display) writes its full rules string.
///
/// ```
/// use hnefi::Rules;
///
/// let house_rules: Rules = "brandubh ks:w".parse()?;
/// assert_eq!(house_rules.size(), 7);
/// assert_eq!(house_rules.to_string().parse::<Rules>()?, house_rules);
/// assert!("brandub-9".parse::<Rules>().is_err());
/// # Ok::<(), hnefi::RulesError>(())
/// ```
///
/// The name is part of the rules string, so two sets that differ only in it are not equal.
#[derive(Clone)]
pub struct Rules {
    spec: Arc<Spec>,
    pub(crate) masks: AnyMasks,
}

#[derive(Clone)]
pub(crate) enum AnyMasks {
    Narrow(Arc<Masks<Narrow>>),
    Special(Arc<Masks<Special>>),
    Medium(Arc<Masks<Medium>>),
    Wide(Arc<Masks<Wide>>),
}

/// Evaluates an expression on the masks of some [`Rules`], whichever their bitboard.
macro_rules! with_masks {
    ($rules:expr, |$masks:ident| $body:expr) => {
        match &$rules.masks {
            $crate::rules::AnyMasks::Narrow($masks) => $body,
            $crate::rules::AnyMasks::Special($masks) => $body,
            $crate::rules::AnyMasks::Medium($masks) => $body,
            $crate::rules::AnyMasks::Wide($masks) => $body,
        }
    };
}
pub(crate) use with_masks;

impl Rules {
    pub(crate) fn new(mut spec: Spec) -> Result<Self, SpecError> {
        spec.settle_specials();
        spec.validate()?;
        spec.normalise();
        let masks = if spec.specials.is_some() {
            AnyMasks::Special(Masks::new(&spec))
        } else if u32::from(spec.size) <= <Narrow>::STRIDE {
            AnyMasks::Narrow(Masks::new(&spec))
        } else if u32::from(spec.size) <= Medium::STRIDE {
            AnyMasks::Medium(Masks::new(&spec))
        } else {
            AnyMasks::Wide(Masks::new(&spec))
        };
        Ok(Self { spec: Arc::new(spec), masks })
    }

    /// The number of squares along one side of the board.
    pub fn size(&self) -> u8 {
        self.spec.size
    }

    /// Whether nothing but their names can tell the two apart.
    pub(crate) fn is_same_game(&self, other: &Self) -> bool {
        Spec { name: other.spec.name.clone(), ..self.spec().clone() } == *other.spec
    }

    /// Whether both have the same board, and either both or neither have special pieces and moves.
    pub(crate) fn has_pieces_of(&self, other: &Self) -> bool {
        self.size() == other.size() && self.spec.specials.is_some() == other.spec.specials.is_some()
    }

    pub(crate) fn switches(&self) -> Switches {
        with_masks!(self, |masks| masks.switches)
    }

    pub(crate) fn spec(&self) -> &Spec {
        &self.spec
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        self.spec == other.spec
    }
}

impl Eq for Rules {}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.spec.fmt(f)
    }
}
