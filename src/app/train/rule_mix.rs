//! Rule sets for one network to learn together: the presets for a board, and others a few switches away.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Random;
use crate::board::Square;
use crate::rules::{PRESETS, Rules};

/// How many a file of games has. Each takes memory while a network is fitted.
const COUNT: usize = 32;
/// So many of them are unchanged.
const UNCHANGED: usize = 16;
const MOST_CHANGES: usize = 3;

/// What players disagree on. `CORNERS` stands for the four squares.
const CHANGES: &str = "esc:e, esc:c cor:CORNERS, surf:y, surf:n, efe:y, efe:n, ks:s, ks:m, ks:w, ks:c, ks:t, \
    ka:y, ka:n, ka:h, ka:a, sw:n, sw:w, sw:s, sw:s swf:n, linc:y, safe:n, spd:1, spd:4, \
    spd:0,0,0,0,0,0,0,0,0,1,0,0, spd:0,0,0,0,0,0,0,0,0,4,0,0, tfr:i, tfr:d, tfr:w, tfr:l, rep:attackers, \
    plies:200, cen:, cenh:, cenh:tT, cenhe:, cenhe:tT, cenhe:tTK, cenp:K, cenp:tTK, cens:, cens:tTK, cenre:, \
    corh:, corh:tT";

/// These rules and the other presets for their board and pieces.
pub(crate) fn bases(rules: &Rules) -> Vec<Rules> {
    let presets = PRESETS.iter().filter_map(|preset| preset.name.parse::<Rules>().ok());
    let others =
        presets.filter(|preset| preset.has_pieces_of(rules) && !preset.spec().plays_like(rules.spec()));
    [rules.clone()].into_iter().chain(others).collect()
}

pub(super) fn draw(rules: &Rules, random: &mut Random) -> Vec<Rules> {
    let last = rules.size() - 1;
    let corners =
        [(0, 0), (0, last), (last, 0), (last, last)].map(|(file, rank)| Square::at(file, rank).to_string());
    let changes = CHANGES.replace("CORNERS", &corners.join(","));
    let changes: Vec<_> = changes.split(", ").collect();
    let vary = |(index, mut rules): (usize, Rules)| {
        let mut left = if index < UNCHANGED { 0 } else { random.random_range(1..=MOST_CHANGES) };
        while left > 0 {
            let change = changes.choose(random).expect("there are changes");
            let changed = format!("{rules} {change}").parse::<Rules>().ok();
            if let Some(changed) = changed.filter(|changed| changed.switches() != rules.switches()) {
                (rules, left) = (changed, left - 1);
            }
        }
        rules
    };
    bases(rules).into_iter().cycle().take(COUNT).enumerate().map(vary).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::train::random_for;

    #[test]
    fn every_change_is_a_switch_of_some_preset() {
        for change in CHANGES.replace("CORNERS", "a1,a9,i1,i9").split(", ") {
            let is_switch = |base: &str| {
                let changed = format!("{base} {change}").parse::<Rules>();
                changed.is_ok_and(|changed| changed.switches() != base.parse::<Rules>().unwrap().switches())
            };
            assert!(PRESETS.iter().any(|preset| is_switch(preset.name)), "{change}");
        }
    }

    #[test]
    fn the_presets_for_the_board_come_with_their_neighbours() {
        let drawn = draw(&"tablut ks:w".parse().unwrap(), &mut random_for(0, 0));
        let names: Vec<_> = drawn[..5].iter().map(|rules| rules.spec().name.as_str()).collect();
        assert_eq!(names[1..], ["tablut", "tablut-smith", "tablut-ashton", "sea-battle"]);
        assert!(drawn[UNCHANGED..].iter().filter(|rules| !drawn[..5].contains(rules)).count() > 12);
    }
}
