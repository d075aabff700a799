use std::collections::HashSet;

use crate::rules::{PRESETS, Rules};

/// The explanation on one line.
fn words(rules: &str) -> String {
    rules.parse::<Rules>().unwrap().explanation_text().split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn each_preset_has_its_own_text_that_fits_a_terminal() {
    let texts: HashSet<_> = PRESETS.iter().map(|preset| preset.load().explanation_text()).collect();
    assert_eq!(texts.len(), PRESETS.len());
    for line in texts.iter().flat_map(|text| text.lines()) {
        assert!(line.len() < 80 && line == line.trim_end(), "{line:?}");
    }
}

#[test]
fn a_change_to_any_key_changes_the_text() {
    let entries = "atkf:y atkf:n esc:e ks:m ks:w ks:c ks:t ka:n ka:a ka:h surf:n sw:n sw:w swf:n efe:n \
                   linc:y spd:1 spd:2 spd:1,0 spd:0,1 cor:a1 cen: afor:c3 dfor:c3 corh:t cenh: cenhe:K \
                   corp:tK cenp:K cens:tK cenre:tT tfr:i tfr:d tfr:w tfr:l rep:draw2 rep:ban \
                   plies:9 plies:10 safe:n";
    let mut seen = HashSet::new();
    for entry in entries.split_whitespace() {
        assert!(seen.insert(words(&format!("copenhagen {entry}"))), "{entry}");
    }
}

#[test]
fn rules_in_force_are_stated() {
    for (rules, sentence) in [
        (
            "hnefatafl",
            "11x11, with 24 attackers against the king and 12 defenders. The attackers move first.",
        ),
        ("hnefatafl", "Throne: f6. The king may stop there. Attackers and defenders may not enter it."),
        (
            "hnefatafl",
            "While empty, it is hostile to all pieces. While occupied, it is hostile to attackers.",
        ),
        ("hnefatafl", "Corner squares: a1, a11, k1 and k11."),
        ("hnefatafl", "drawn after 150 moves by each side."),
        ("hnefatafl plies:1", "drawn after 1 move in all."),
        ("copenhagen", "Attackers and defenders may cross it but not stop."),
        ("copenhagen", "A corner square may close an end."),
        ("copenhagen", "for the third time with the same side to move, the attackers win."),
        ("copenhagen tfr:w", "the side whose move brought it about loses."),
        ("copenhagen cenre:tT", "The king may not enter it."),
        ("brandubh spd:1,0,0,0,2,0,0,1", "at most 1 square long for attackers and the king."),
        ("brandubh spd:1,0,0,0,2,0,0,1", "at most 2 squares long for defenders."),
        ("brandubh ks:c cen:b4", "which an edge square never allows"),
        ("brandubh cen:", "The king falls when two opposite sides of him are closed."),
        ("tablut", "The defenders move first."),
        ("tablut", "reaches any edge square."),
        ("tablut-ashton", "Throne: e5. No piece may enter it."),
        ("tablut-ashton", "a move onto them must begin in the same connected group."),
        ("tablut-ashton", "nothing to fear from a5, e1, e9 and i5."),
        ("tablut-ashton", "any edge square that he may move to."),
        ("sea-battle", "The king takes no part in captures."),
        ("berserk plies:100", "drawn after 100 moves in all."),
        ("berserk ka:n kj:c", "the king still takes a piece that he jumps."),
    ] {
        assert!(words(rules).contains(sentence), "{rules}: no {sentence:?} in {}", words(rules));
    }
}

#[test]
fn rules_without_effect_are_left_out() {
    for (rules, word) in [
        ("hnefatafl", "Shieldwall"),
        ("hnefatafl", "position occurs"),
        ("hnefatafl spd:2", "as far as it likes"),
        ("sea-battle", "Special squares"),
        ("sea-battle", "hostile"),
        ("sea-battle linc:y ks:c", "throne"),
        ("sea-battle sw:s", "corner"),
        ("sea-battle efe:y", "fort"),
        ("berserk kj:c", "As an exception"),
        ("brandubh ks:t cen:b4", "never allows"),
    ] {
        assert!(!words(rules).contains(word), "{rules}: {word:?} in {}", words(rules));
    }
}
