//! The vocabulary of rules strings, shared by their reader and their writer.

use crate::board::{Role, Side, Square};
use crate::rules::{
    Chains, Escape, Jump, KingArms, KingStrength, Repetition, RoleSet, Shieldwalls, Spec, SquareKind, Terrain,
};

/// The spellings of a key's values. The first for each value is the one written.
pub(super) type Choices<T> = &'static [(&'static str, T)];

pub(super) const YES_NO: Choices<bool> = &[("y", true), ("n", false)];
pub(super) const ATTACKERS_FIRST: Choices<Side> = &[("y", Side::Attackers), ("n", Side::Defenders)];
pub(super) const ESCAPES: Choices<Escape> = &[("c", Escape::Corner), ("e", Escape::Edge)];
pub(super) const KING_STRENGTHS: Choices<KingStrength> = &[
    ("s", KingStrength::Strong),
    ("y", KingStrength::Strong),
    ("m", KingStrength::Surrounded),
    ("w", KingStrength::Weak),
    ("n", KingStrength::Weak),
    ("c", KingStrength::StrongNearThrone),
    ("t", KingStrength::StrongOnThrone),
];
pub(super) const KING_ARMS: Choices<KingArms> =
    &[("y", KingArms::Armed), ("n", KingArms::Unarmed), ("a", KingArms::Anvil), ("h", KingArms::Hammer)];
pub(super) const SHIELDWALLS: Choices<Shieldwalls> =
    &[("n", Shieldwalls::None), ("w", Shieldwalls::Weak), ("s", Shieldwalls::Strong)];
pub(super) const JUMPS: Choices<Jump> =
    &[("n", Jump::None), ("r", Jump::Restricted), ("j", Jump::Plain), ("c", Jump::Capturing)];
pub(super) const CHAINS: Choices<Chains> =
    &[("n", Chains::None), ("o", Chains::Optional), ("c", Chains::Compulsory)];
/// The values of `tfr`.
pub(super) const THIRD_OCCURRENCES: Choices<Repetition> = &[
    ("i", Repetition::Ignored),
    ("d", Repetition::Draw),
    ("w", Repetition::SideToMoveWins),
    ("l", Repetition::SideToMoveLoses),
];
/// The values of `rep`.
pub(super) const OWN_REPETITIONS: Choices<Repetition> =
    &[("attackers", Repetition::AttackersWin), ("draw2", Repetition::SecondDraws), ("ban", Repetition::Ban)];

/// For each kind of special square, the key that lists its squares and that begins its other keys.
pub(super) const TERRAIN_KEYS: [(SquareKind, &str); 4] = [
    (SquareKind::Throne, "cen"),
    (SquareKind::Corner, "cor"),
    (SquareKind::AttackerCamp, "afor"),
    (SquareKind::DefenderCamp, "dfor"),
];

/// The rules of a string that has nothing but its `dim`.
pub(super) fn default_spec(size: u8) -> Spec {
    let attackers = RoleSet::NONE.with(Role::Attacker);
    let king = RoleSet::NONE.with(Role::King);
    let defenders = king.with(Role::Defender);
    let all = RoleSet::ALL;
    let terrain = |squares, hostile_to, may_cross, may_stop| Terrain {
        squares,
        hostile_to,
        may_cross,
        may_stop,
        may_reenter: all,
    };
    let last = size - 1;
    let corners = [(0, 0), (0, last), (last, 0), (last, last)].map(|(file, rank)| Square::at(file, rank));
    Spec {
        name: String::new(),
        size,
        start: Vec::new(),
        first_to_move: Side::Attackers,
        escape: Escape::Corner,
        king_strength: KingStrength::Strong,
        king_arms: KingArms::Armed,
        encirclement_wins: true,
        shieldwalls: Shieldwalls::None,
        shieldwall_needs_flank: true,
        exit_forts: false,
        linnaean_capture: false,
        reach: [None; 3],
        terrains: [
            Terrain::PLAIN,
            terrain(vec![Square::at(size / 2, size / 2)], attackers, all, king),
            terrain(corners.to_vec(), all, king, king),
            terrain(Vec::new(), defenders, all, all),
            terrain(Vec::new(), attackers, defenders, defenders),
        ],
        empty_throne_hostile_to: all,
        repetition: Repetition::Draw,
        move_limit: None,
        safe_entry: true,
        separate_camps: false,
        specials: None,
    }
}
