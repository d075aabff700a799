//! The presets by the names that people write: `Copenhagen Hnefatafl 11x11`, `Sea Battle`.

use crate::rules::Rules;

/// Each name, with the presets that it may mean, likeliest first. A name comes before any that is part of it.
const NAMES: [(&str, &[&str]); 16] = [
    ("tablut ashton", &["tablut-ashton"]),
    ("ashton tablut", &["tablut-ashton"]),
    ("tablut smith", &["tablut-smith"]),
    ("smith tablut", &["tablut-smith"]),
    ("tablut", &["tablut", "tablut-smith", "tablut-ashton"]),
    ("berserk", &["berserk"]),
    ("copenhagen", &["copenhagen", "copenhagen-13"]),
    ("fetlar", &["fetlar"]),
    ("brandubh", &["brandubh"]),
    ("brandub", &["brandubh"]),
    ("tawlbwrdd", &["tawlbwrdd"]),
    ("tawlbwrd", &["tawlbwrdd"]),
    ("sea battle", &["sea-battle"]),
    ("seabattle", &["sea-battle"]),
    ("alea evangelii", &["alea-evangelii"]),
    ("historical", &["tawlbwrdd", "tablut", "brandubh"]),
];
/// Names that are also places or everyday words.
const COMMON_WORDS: [&str; 4] = ["berserk", "copenhagen", "fetlar", "historical"];
/// Words that show a name to be a game's, and tell no two games apart.
const GAME_WORDS: [&str; 4] = ["hnefatafl", "tafl", "rules", "variant"];
const FILLERS: [&str; 6] = ["x", "s", "saami", "sami", "irish", "welsh"];

/// What some text says of the rules.
struct Mention {
    /// Those of the size that it gives, if it gives one.
    presets: Vec<&'static Rules>,
    has_game_word: bool,
    has_rare_name: bool,
    has_other_words: bool,
}

/// The preset that the whole text names.
pub(crate) fn preset_named(text: &str) -> Option<&'static Rules> {
    let mention = Mention::of(text, &["hnefatafl"], |_| true);
    let is_name = !mention.has_other_words && (mention.has_game_word || text.contains(char::is_alphabetic));
    mention.presets.first().copied().filter(|_| is_name)
}

/// The presets that a title may mean, likeliest first. `Hnefatafl night in the library` and `Copenhagen Open`
/// mean none.
pub(crate) fn presets_in_title(title: &str) -> Vec<&'static Rules> {
    let plain = title.to_lowercase().replace(' ', "").replace('×', "x");
    let mention = Mention::of(title, &[], |size| plain.contains(&format!("{size}x{size}")));
    let is_of_rules = mention.has_game_word || mention.has_rare_name || !mention.has_other_words;
    if is_of_rules { mention.presets } else { Vec::new() }
}

impl Mention {
    /// The `generic` presets are meant by a game word alone.
    fn of(text: &str, generic: &[&'static str], is_size: impl Fn(u32) -> bool) -> Self {
        let text = text.to_lowercase();
        let numbers = text.split(|character: char| !character.is_ascii_digit());
        let sizes: Vec<u32> =
            numbers.filter_map(|number| number.parse().ok()).take(8).filter(|&size| is_size(size)).collect();
        let words = text.split(|character: char| !character.is_alphabetic());
        let (game_words, words): (Vec<_>, Vec<_>) = words
            .filter(|word| !word.is_empty() && !FILLERS.contains(word))
            .partition(|word| GAME_WORDS.contains(word));

        let (mut rest, mut has_rare_name) = (format!(" {} ", words.join(" ")), false);
        let mut meant: Vec<&str> = Vec::new();
        for (name, presets) in NAMES {
            let phrase = format!(" {name} ");
            if rest.contains(&phrase) {
                rest = rest.replace(&phrase, " ");
                meant.extend(presets);
                has_rare_name |= !COMMON_WORDS.contains(&name);
            }
        }
        if meant.is_empty() && game_words.contains(&"hnefatafl") {
            meant.extend(generic);
        }
        let presets =
            meant.iter().filter_map(|&name| Rules::presets().find(|rules| rules.spec().name == name));
        Self {
            presets: presets
                .filter(|rules| sizes.iter().all(|&size| size == u32::from(rules.size())))
                .collect(),
            has_game_word: !game_words.is_empty() || !sizes.is_empty(),
            has_rare_name,
            has_other_words: !rest.trim().is_empty(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_means_a_preset_only_if_it_speaks_of_the_game() {
        for (title, expected) in [
            ("Copenhagen Hnefatafl 11x11", "copenhagen"),
            ("Round 3 of 2024, Copenhagen 13 × 13", "copenhagen-13"),
            ("Rules: Fetlar", "fetlar"),
            ("# Fetlar", "fetlar"),
            ("Smith v. Jones, Tablut", "tablut tablut-smith tablut-ashton"),
            ("Our brandub evening", "brandubh"),
            ("Copenhagen Open", ""),
            ("Hnefatafl 11x11", ""),
            ("Fetlar 13x13", ""),
        ] {
            let names: Vec<_> =
                presets_in_title(title).iter().map(|rules| rules.spec().name.as_str()).collect();
            assert_eq!(names.join(" "), expected, "{title}");
        }
    }
}
