//! A rule set as answers to yes-or-no questions, which a network can take as inputs.

use std::ops::BitXor;

use serde::{Deserialize, Serialize};

use super::{
    Chains, Escape, Jump, KingArms, KingStrength, Repetition, RoleSet, Shieldwalls, Spec, SquareKind,
};
use crate::board::{Role, Side};

/// Network files depend on the order of the questions, so new ones go at the end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Switches(u64);

impl Switches {
    pub(crate) const COUNT: usize = u64::BITS as usize;

    pub(super) fn of(spec: &Spec) -> Self {
        let has = |kind| !spec.terrain(kind).squares.is_empty();
        let each = |kind, set: RoleSet| Role::ALL.map(|role| has(kind) && set.contains(role));
        let (throne, corner) = (spec.terrain(SquareKind::Throne), spec.terrain(SquareKind::Corner));
        let has_shieldwalls = spec.shieldwalls != Shieldwalls::None;
        let answers: [&[bool]; _] = [
            &[spec.escape == Escape::Edge, spec.encirclement_wins, spec.exit_forts],
            &[
                KingStrength::Surrounded,
                KingStrength::Weak,
                KingStrength::StrongNearThrone,
                KingStrength::StrongOnThrone,
            ]
            .map(|strength| spec.king_strength == strength),
            &[matches!(spec.king_strength, KingStrength::Strong | KingStrength::Surrounded)],
            &[KingArms::Hammer, KingArms::Anvil]
                .map(|arms| [arms, KingArms::Armed].contains(&spec.king_arms)),
            &[has_shieldwalls, spec.shieldwalls == Shieldwalls::Strong],
            &[has_shieldwalls && !spec.shieldwall_needs_flank, spec.linnaean_capture, spec.safe_entry],
            &spec.reach.map(|reach| reach.is_some()),
            &spec.reach.map(|reach| reach == Some(1)),
            &Side::ALL.map(|side| spec.repetition.winner(side) == Some(Side::Attackers)),
            &[spec.repetition == Repetition::Ignored, spec.move_limit.is_some()],
            &SquareKind::SPECIAL.map(has),
            &each(SquareKind::Throne, throne.hostile_to),
            &each(SquareKind::Throne, spec.empty_throne_hostile_to),
            &each(SquareKind::Throne, throne.may_cross),
            &each(SquareKind::Throne, throne.may_stop),
            &each(SquareKind::Throne, throne.may_reenter),
            &each(SquareKind::Corner, corner.hostile_to),
            &each(SquareKind::Corner, corner.may_stop),
            &[spec.chains() != Chains::None],
            &Role::ALL.map(|role| matches!(spec.jump_of(role.jumper()), Jump::Plain | Jump::Capturing)),
            &Role::ALL.map(|role| spec.jump_of(role.jumper()) == Jump::Capturing),
            &[spec.jump_of(Role::King.jumper()) != Jump::None],
        ];
        Self(answers.into_iter().flatten().rfold(0, |bits, &is_on| bits << 1 | u64::from(is_on)))
    }

    /// The numbers of those that are on.
    pub(crate) fn on(self) -> impl Iterator<Item = usize> {
        let lower = |&bits: &u64| Some(bits & bits.wrapping_sub(1));
        let rests = std::iter::successors(Some(self.0), lower).take_while(|&bits| bits != 0);
        rests.map(|bits| bits.trailing_zeros() as usize)
    }
}

/// The switches in which two rule sets differ.
impl BitXor for Switches {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::Rules;

    fn differences(left: &str, right: &str) -> Vec<usize> {
        let [left, right] = [left, right].map(|rules| rules.parse::<Rules>().unwrap().switches());
        (left ^ right).on().collect()
    }

    #[test]
    fn each_switch_keeps_the_number_that_network_files_know_it_by() {
        assert_eq!(differences("copenhagen", "fetlar"), [2, 10, 11, 21, 22]);
        assert_eq!(differences("tablut", "tablut ks:w safe:n"), [4, 5, 14]);
        assert_eq!(differences("brandubh", "brandubh corh:tT"), [46]);
    }

    #[test]
    fn a_rule_with_nothing_to_act_on_is_no_switch() {
        assert!(differences("sea-battle", "sea-battle cenp:K corh: swf:n atkf:n").is_empty());
    }
}
