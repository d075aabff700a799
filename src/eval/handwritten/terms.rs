//! What the evaluation counts.

/// Declares the terms once, each with the number of weights that it has.
macro_rules! terms {
    ($($term:ident[$weights:expr] $description:literal,)+) => {
        /// A term with one weight is multiplied by its count; one with several looks the count up.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Term {
            $(#[doc = $description] $term,)+
        }

        impl Term {
            pub(crate) const ALL: &[Self] = &[$(Self::$term,)+];

            #[inline(always)]
            pub(crate) const fn weight_count(self) -> usize {
                match self {
                    $(Self::$term => $weights,)+
                }
            }

            pub(crate) fn description(self) -> &'static str {
                match self {
                    $(Self::$term => $description,)+
                }
            }
        }
    };
}

/// How far from an edge the placement terms still tell squares apart.
pub(super) const FARTHEST_RING: usize = 5;
/// Squares are classed by their distances to the nearest and the next nearest edge.
const SQUARE_CLASSES: usize = (FARTHEST_RING + 1) * (FARTHEST_RING + 2) / 2;

terms! {
    Attackers[SQUARE_CLASSES] "attackers and their squares",
    Defenders[SQUARE_CLASSES] "defenders and their squares",
    King[SQUARE_CLASSES] "the king's square",
    Tempo[1] "the move",
    KingRange[1] "squares within two king moves",
    KingEdges[8] "edge squares within two king moves",
    Routes[3] "routes out in two moves",
    FarRoutes[8] "routes out in three moves",
    Launches[1] "squares with a clear path out",
    Approaches[1] "open approaches to the winning squares",
    Gates[1] "unguarded squares by the winning squares",
    StrongKingSiege[4] "attackers beside a strong king",
    WeakKingSiege[4] "attackers beside a weak king",
    NearAttackers[1] "attackers near the king",
    Fort[8] "defenders near a king who could make a fort",
    FortIntruders[6] "attackers near a king who could make a fort",
    Ring[1] "attackers linked diagonally",
    AttackerRange[1] "squares that attackers can reach",
    FreeKingRange[1] "king range out of the attackers' reach",
    DefenderRange[1] "squares that defenders can reach",
    DefenderEdges[12] "edge squares that defenders can reach",
    Threats[4] "captures open to the defenders",
    Cordon[1] "squares shut off from the king by a closed cordon",
}

/// The length of a table of weights.
pub(crate) const WEIGHT_COUNT: usize = offset_of(Term::ALL.len());

const fn offset_of(term: usize) -> usize {
    if term == 0 { 0 } else { offset_of(term - 1) + Term::ALL[term - 1].weight_count() }
}

const OFFSETS: [usize; Term::ALL.len()] = {
    let mut offsets = [0; Term::ALL.len()];
    let mut term = 0;
    while term < offsets.len() {
        offsets[term] = offset_of(term);
        term += 1;
    }
    offsets
};

impl Term {
    /// Its places in a table of weights.
    #[inline(always)]
    pub(crate) fn weights(self) -> std::ops::Range<usize> {
        OFFSETS[self as usize]..OFFSETS[self as usize] + self.weight_count()
    }

    /// Which weight a count selects, and how many times it applies.
    #[inline(always)]
    pub(crate) fn select(self, count: u32) -> (usize, i32) {
        let offset = self.weights().start;
        match self.weight_count() {
            1 => (offset, count as i32),
            weights => (offset + (count as usize).min(weights - 1), 1),
        }
    }
}
