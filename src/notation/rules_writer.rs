use std::fmt;

use super::rows::Alphabet;
use super::rules_keys::{self as keys, Choices};
use crate::board::{Piece, Role};
use crate::rules::{RoleSet, Rules, Spec};

/// Writes the full rules string: `dim`, each key that is not at its default, and `start`.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spec = self.spec();
        write!(f, "dim:{}", spec.size)?;
        let defaults = entries(&Spec { start: spec.start.clone(), ..keys::default_spec(spec.size) });
        for (key, value) in entries(spec).into_iter().filter(|entry| !defaults.contains(entry)) {
            write!(f, " {key}:{value}")?;
        }
        write!(f, " start:{}", spec.start_setup().opentafl_rows())
    }
}

/// Every entry but `dim` and `start`.
fn entries(spec: &Spec) -> Vec<(String, String)> {
    let repetition = match spell(keys::OWN_REPETITIONS, spec.repetition) {
        own if own.is_empty() => ("tfr", spell(keys::THIRD_OCCURRENCES, spec.repetition)),
        own => ("rep", own),
    };
    let (specials, letters) =
        (spec.specials.unwrap_or_default(), |roles| letters(roles, spec.has_officers()));
    let jump = |role: Role| spell(keys::JUMPS, specials.jumps[role as usize]);
    let general = [
        ("name", spec.name.clone()),
        ("esc", spell(keys::ESCAPES, spec.escape)),
        ("atkf", spell(keys::ATTACKERS_FIRST, spec.first_to_move)),
        ("surf", spell(keys::YES_NO, spec.encirclement_wins)),
        ("ks", spell(keys::KING_STRENGTHS, spec.king_strength)),
        ("ka", spell(keys::KING_ARMS, spec.king_arms)),
        ("sw", spell(keys::SHIELDWALLS, spec.shieldwalls)),
        ("swf", spell(keys::YES_NO, spec.shieldwall_needs_flank)),
        ("efe", spell(keys::YES_NO, spec.exit_forts)),
        ("linc", spell(keys::YES_NO, spec.linnaean_capture)),
        ("safe", spell(keys::YES_NO, spec.safe_entry)),
        ("camps", spell(keys::YES_NO, spec.separate_camps)),
        ("kj", jump(Role::King)),
        ("cj", jump(Role::Attacker)),
        ("nj", jump(Role::Defender)),
        ("ber", spell(keys::CHAINS, specials.chains)),
        ("spd", speeds(spec.reach, spec.has_officers())),
        repetition,
        ("plies", spec.move_limit.unwrap_or(0).to_string()),
        ("cenhe", letters(spec.empty_throne_hostile_to)),
    ];
    let terrains = keys::TERRAIN_KEYS.into_iter().flat_map(|(kind, key)| {
        let terrain = spec.terrain(kind);
        let values = [
            ("", terrain.squares.iter().map(ToString::to_string).collect::<Vec<_>>().join(",")),
            ("h", letters(terrain.hostile_to)),
            ("p", letters(terrain.may_cross)),
            ("s", letters(terrain.may_stop)),
            ("re", letters(terrain.may_reenter)),
        ];
        values.map(|(suffix, value)| (format!("{key}{suffix}"), value))
    });
    general.into_iter().map(|(key, value)| (key.to_owned(), value)).chain(terrains).collect()
}

/// Empty if the value is not among the choices.
fn spell<T: PartialEq>(choices: Choices<T>, value: T) -> String {
    choices.iter().find(|choice| choice.1 == value).map_or("", |choice| choice.0).to_owned()
}

/// To OpenTafl, a list that has the soldiers does not have their officers.
fn letters(roles: RoleSet, has_officers: bool) -> String {
    let is_listed = |piece: &Piece| roles.contains(piece.role()) && (has_officers || !piece.is_officer());
    Piece::ALL.into_iter().filter(is_listed).map(|piece| Alphabet::OpenTafl.letter(piece)).collect()
}

/// The shortest list that says it.
fn speeds(reach: [Option<u8>; 3], has_officers: bool) -> String {
    match reach.map(|squares| squares.map_or(-1, i32::from)) {
        [attacker, defender, king] if attacker == defender && defender == king => attacker.to_string(),
        [attacker, defender, king] if defender == king => format!("{attacker},{defender}"),
        [attacker, defender, king] => {
            let [commander, knight] = if has_officers { [attacker, defender] } else { [-1; 2] };
            format!("{attacker},{commander},-1,-1,-1,-1,{defender},-1,{knight},{king},-1,-1")
        }
    }
}
